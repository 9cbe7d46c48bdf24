import * as wide from '../base/wide.js';
import type { FileKind } from '../base/write.js';
import type { RelationTightness, TightenResult } from '../verify/tighten/result.js';
import { columns } from './columns.js';
import { counted, markdownTable, whereText } from './text.js';

export const LEGEND =
  'A ratio is the largest share of its allowance that a bound was seen to use; 1 is tight. Each bound is at least this tight: a search cannot give a supremum.';

/** Rounded down, so that "at least" stays true; but a ratio within round-off of a round figure is that figure. */
export function ratioText({ verdict, bestRatio }: Pick<RelationTightness, 'verdict' | 'bestRatio'>): string {
  if (verdict === 'vacuous') return 'no case';
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(bestRatio) || 1)) - 2);
  const ratio = wide.format(Math.floor(bestRatio / unit + 1e-4) * unit, 3);
  return verdict === 'refuted' ? `${ratio} REFUTED` : ratio;
}

/** One row for each inequality. A claim is named on its first. */
function rowsOf({ claims }: TightenResult, cells: (relation: RelationTightness) => string[]): string[][] {
  return claims.flatMap(({ id, equation, relations }) =>
    relations.map((relation, i) => [
      ...(i === 0 ? [id, equation] : ['', '']),
      ratioText(relation),
      ...cells(relation),
    ]),
  );
}

const WIDEST_RELATION = 64;

const clipped = (text: string): string =>
  text.length > WIDEST_RELATION ? `${text.slice(0, WIDEST_RELATION - 3)}...` : text;

export function tightenText(result: TightenResult): string {
  const relations = result.claims.flatMap((claim) => claim.relations);
  const witnesses = relations.flatMap(({ witness }) => witness ?? []);
  const refutations = relations.flatMap(({ verdict, witness }) =>
    verdict === 'refuted' && witness
      ? `${witness.relation} fails at ${whereText(witness)}. ${witness.file ?? ''}`.trim()
      : [],
  );
  const example = witnesses.at(0)?.file;
  return [
    columns([
      ['claim', 'equation', 'at least', 'inequality'],
      ...rowsOf(result, ({ relation }) => [clipped(relation)]),
    ]),
    LEGEND,
    ...refutations,
    [
      `${counted(relations.length, 'inequality', 'inequalities')}, seed ${result.seed}, ${result.seconds} s.`,
      ...(example ? [`Each witness is a file, as in: wpg replay ${example}`] : []),
    ].join('\n'),
  ].join('\n\n');
}

const OPENING = '# How tight each bound is\n\nWritten by `wpg tighten`';

export const TIGHTNESS_FILE: FileKind = {
  name: 'a table of tightness',
  isOurs: (text) => text.startsWith(OPENING) && text.endsWith('|\n'),
};

export function tightenMarkdown(result: TightenResult): string {
  const code = (text: string): string => `\`${text}\``;
  const rows = rowsOf(result, ({ relation, allowance }) => [
    code(relation),
    allowance ? code(allowance) : 'the larger side',
  ]);
  const head = ['claim', 'equation', 'at least', 'inequality', 'allowance'];
  const source = `${OPENING}, with seed ${result.seed} and effort ${result.effort}.`;
  return `${source} ${LEGEND}\n\n${markdownTable(head, rows)}\n`;
}
