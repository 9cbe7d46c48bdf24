import { VERSION } from '../base/version.js';
import type { CheckResult } from '../verify/check/result.js';
import { closenessOf, failuresOf, reasonsFor } from './check.js';
import { refutationCommand, replayCommand } from './commands.js';
import { ERRATA_NOTE, ERRATA_TITLE, remarksFor } from './errata.js';
import { overviewOf } from './overview.js';
import type { StoredResult } from './read.js';
import { sweepTable, sweepTitle } from './sweep.js';
import { markdownTable } from './text.js';

/** Text that no Markdown reader takes for a tag, a link, mathematics or the end of a cell. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~$&!#@]|:(?=\S)|(?<=www)\./gi, '\\$&');
}

/** An indented block has no fence that its text could close. */
const codeBlock = (text: string): string => text.replace(/^/gm, '    ');

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return markdownTable(
    head,
    rows.map((row) => row.map(plain)),
  );
}

function checkParts(result: CheckResult): string[] {
  const failures = failuresOf(result).flatMap((claim) => {
    const command = refutationCommand(claim, result);
    return [
      `### ${plain(claim.id)}: ${claim.verdict}`,
      `Why: ${plain(reasonsFor(claim, result).join(' '))}`,
      ...(command ? [codeBlock(command)] : []),
    ];
  });
  const rows = result.claims.map((claim) => [
    claim.id,
    claim.equation,
    claim.verdict,
    `${claim.decisive}/${claim.cases}`,
    closenessOf(claim),
  ]);
  return [
    ...failures,
    '<details><summary>Every claim</summary>',
    table(['claim', 'equation', 'verdict', 'decisive', 'closest'], rows),
    '</details>',
  ];
}

function partsOf(result: StoredResult): string[] {
  if (result.command === 'check') return checkParts(result);
  if (result.command === 'sweep') {
    const [head, ...rows] = sweepTable(result);
    return [`### ${plain(sweepTitle(result))}`, table(head.map(plain), rows)];
  }
  if (!('file' in result) || result.file === undefined) return [];
  return [`### ${plain(overviewOf(result).title)}`, codeBlock(replayCommand(result.file))];
}

function errataParts(results: readonly StoredResult[]): string[] {
  const items = remarksFor(results).map(({ subject, text }) => `- **${plain(subject)}.** ${plain(text)}`);
  return items.length === 0 ? [] : [`### ${ERRATA_TITLE}`, ERRATA_NOTE, items.join('\n')];
}

/** A summary for a CI job's page. */
export function reportMarkdown(results: readonly StoredResult[]): string {
  const rows = results.map(overviewOf).map(({ word, title, headline }) => [word, title, headline]);
  return `${['## wpg-verify', table(['verdict', 'subject', 'finding'], rows), ...results.flatMap(partsOf), ...errataParts(results), `Made by wpg-verify ${VERSION}.`].join('\n\n')}\n`;
}
