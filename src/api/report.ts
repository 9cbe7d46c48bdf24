import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.js';
import { readText, writeFile } from '../base/files.js';
import { requireFolderName } from '../base/options.js';
import { digestOf, suiteOf, verdictOfAll, type Digest } from '../report/digest.js';
import { reportHtml } from '../report/html/page.js';
import { junitXml } from '../report/junit.js';
import { reportMarkdown } from '../report/markdown.js';
import { readResult, resultFromData, type StoredResult } from '../report/results/read.js';
import { mergeChecks } from '../verify/check/merge.js';
import type { CheckResult } from '../verify/check/result.js';
import type { Verdict } from '../verify/verdict.js';

export interface ReportOptions {
  /** The folder for report.html, report.md and report.xml. Without it, nothing is written. */
  readonly out?: string;
}

interface Report {
  /** The worst of all the results, not only of the check. */
  readonly verdict: Verdict;
  readonly sections: readonly Digest[];
  readonly files: readonly string[];
}

type NoCheck = { readonly command: 'report'; readonly seed: null; readonly claims: readonly [] };

/** The merged check, if one was given, and what was reported. */
export type ReportResult = (CheckResult | NoCheck) & { readonly report: Report };

const FORMS: Record<string, (results: readonly StoredResult[]) => string> = {
  'report.html': reportHtml,
  'report.md': reportMarkdown,
  'report.xml': (results) => junitXml(results.map(suiteOf)),
};

/** A comment in all three forms. Only a file that ends in it is replaced. */
const SIGNATURE = '<!-- Written by wpg report. -->';

function write(results: readonly StoredResult[], folder: string): string[] {
  const texts = Object.entries(FORMS).map(([name, render]) => [join(folder, name), render(results)]);
  for (const [path] of texts) {
    if (existsSync(path) && !readText(path).trimEnd().endsWith(SIGNATURE))
      throw new InputError(
        `${path} exists, and wpg report did not write it. Choose another --out, or move it.`,
      );
  }
  for (const [path, text] of texts) writeFile(path, `${text}\n${SIGNATURE}\n`);
  return texts.map(([path]) => path);
}

/**
 * Merges the shards among some results, and reports on them all. A result is what another function of this package
 * returned, or the path of a file that holds it as JSON.
 */
export function report(sources: readonly (string | object)[], { out }: ReportOptions = {}): ReportResult {
  if (!Array.isArray(sources) || sources.length === 0)
    throw new InputError('Give a list of one result or more.');
  requireFolderName(out);
  const given = sources.map((source, i) =>
    typeof source === 'string' ? readResult(source) : resultFromData(source, `Result ${i + 1}`),
  );
  const checks = given.filter((result) => result.command === 'check');
  const merged = checks.length > 0 ? [mergeChecks(checks)] : [];
  const results = [...merged, ...given.filter(({ command }) => command !== 'check')];
  const sections = results.map(digestOf);
  const files = out === undefined ? [] : write(results, out);
  return {
    ...(merged[0] ?? { command: 'report', seed: null, claims: [] }),
    report: { verdict: verdictOfAll(sections), sections, files },
  };
}
