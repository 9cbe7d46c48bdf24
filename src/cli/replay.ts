import type { Command } from 'commander';
import { EXIT, print, STATUS, subcommand } from './output.js';
import { counting, secondsOption, withProgress } from './progress.js';

export function registerReplay(program: Command): void {
  subcommand(program, 'replay', 'check stored counterexamples again; exits 1 while a claim still fails', [
    'wpg replay counterexample.yaml',
    'wpg replay reports/counterexamples',
  ])
    .argument('<files...>', 'counterexample files, or folders of them')
    .addOption(secondsOption())
    .action(async (files: string[], options: { json?: boolean; seconds?: number }) => {
      const [{ replay }, { replayText }] = await Promise.all([
        import('../api/replay.js'),
        import('../report/falsify.js'),
      ]);
      const result = await withProgress((show) =>
        replay(files, { ...options, interruptible: true, onProgress: counting(show, 'files') }),
      );
      print(result, options, replayText);
      for (const { message } of result.skipped ?? []) console.error(`wpg: skipped: ${message}`);
      process.exitCode = result.skipped ? EXIT.badInput : STATUS[result.verdict];
    });
}
