import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import type { Command } from 'commander';
import { forceOption, LATEST, print, STATUS, subcommand } from './output.js';
import { withProgress } from './progress.js';

/** Windows' shells do not expand patterns. One that matches nothing is kept, and reported as a missing file. */
async function expanded(patterns: readonly string[]): Promise<string[]> {
  const { globSync } = await import('tinyglobby');
  return patterns.flatMap((pattern) => {
    if (existsSync(pattern)) return pattern;
    const matches = globSync(pattern.replaceAll(sep, '/'), { expandDirectories: false });
    return matches.length > 0 ? matches.sort() : pattern;
  });
}

export function registerReport(program: Command): void {
  subcommand(program, 'report', 'merge shards, and write results up as HTML, Markdown and JUnit', [
    'wpg report reports/latest/check.json',
    'wpg report check.json audit.json run.json --out review',
    'wpg report shards/check-*.json --json',
  ])
    .argument('<results...>', 'files that hold what other commands printed with --json, or patterns for them')
    .option('--out <dir>', 'where to write report.html, report.md and report.xml', LATEST)
    .addOption(forceOption())
    .action(async (files: string[], options: { json?: boolean; out: string; force?: boolean }) => {
      const [{ report }, { overviewText }] = await Promise.all([
        import('../api/report.js'),
        import('../report/overview.js'),
      ]);
      const result = await withProgress(async () => report(await expanded(files), options));
      print(result, options, ({ report: { sections, files: written } }) =>
        [...sections.map(overviewText), `Wrote ${written.join(', ')}`].join('\n\n'),
      );
      process.exitCode = STATUS[result.report.verdict];
    });
}
