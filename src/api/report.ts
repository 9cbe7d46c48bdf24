import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { requireFolderName } from '../base/options.js';
import { requireWritable, writeFile, type FileKind } from '../base/write.js';
import { overviewOf, suiteOf, verdictOfAll, type Overview } from '../report/overview.js';
import { reportHtml } from '../report/html/page.js';
import { JUNIT_FILE, junitXml } from '../report/junit.js';
import { reportMarkdown } from '../report/markdown.js';
import { readResult, resultFromData, type StoredResult } from '../report/read.js';
import { mergeChecks } from '../verify/check/merge.js';
import type { CheckResult } from '../verify/check/result.js';
import type { Verdict } from '../verify/verdict.js';

export interface ReportOptions {
  /** The folder for report.html, report.md and report.xml. Without it, nothing is written. */
  readonly out?: string;
  /** Replace files there that wpg did not write. */
  readonly force?: boolean;
}

interface Report {
  /** The worst of all the results, not only of the check. */
  readonly verdict: Verdict;
  readonly sections: readonly Overview[];
  readonly files: readonly string[];
}

type NoCheck = { readonly command: 'report'; readonly seed: null; readonly claims: readonly [] };

/** The merged check, if one was given, and what was reported. */
export type ReportResult = (CheckResult | NoCheck) & { readonly report: Report };

/** A comment that ends all three forms. */
const SIGNATURE = '<!-- Written by wpg report. -->';
const REPORT_FILE: FileKind = { name: 'a report', isOurs: (text) => text.trimEnd().endsWith(SIGNATURE) };

const FORMS: [string, FileKind, (results: readonly StoredResult[]) => string][] = [
  ['report.html', REPORT_FILE, reportHtml],
  ['report.md', REPORT_FILE, reportMarkdown],
  ['report.xml', JUNIT_FILE, (results) => junitXml(results.map(suiteOf))],
];

function write(results: readonly StoredResult[], folder: string, force?: boolean): string[] {
  const outputs = FORMS.map(([name, kind, render]) => ({ path: join(folder, name), kind, force, render }));
  outputs.forEach(requireWritable);
  for (const output of outputs) writeFile(output, `${output.render(results)}\n${SIGNATURE}\n`);
  return outputs.map(({ path }) => path);
}

/**
 * Merges the shards among some results, and reports on them all. A result is what another function of this package
 * returned, or the path of a file that holds it as JSON.
 */
export function report(
  sources: readonly (string | object)[],
  { out, force }: ReportOptions = {},
): ReportResult {
  if (!Array.isArray(sources) || sources.length === 0)
    throw new InputError('Give a list of one result or more.');
  requireFolderName(out);
  const given = sources
    .map((source, i) =>
      typeof source === 'string' ? readResult(source) : resultFromData(source, `Result ${i + 1}`),
    )
    .flatMap((result): readonly StoredResult[] => ('conjectures' in result ? result.conjectures : [result]));
  const checks = given.filter((result) => result.command === 'check');
  const merged = checks.length > 0 ? [mergeChecks(checks)] : [];
  const results = [...merged, ...given.filter(({ command }) => command !== 'check')];
  const sections = results.map(overviewOf);
  const files = out === undefined ? [] : write(results, out, force);
  return {
    ...(merged[0] ?? { command: 'report', seed: null, claims: [] }),
    report: { verdict: verdictOfAll(sections), sections, files },
  };
}
