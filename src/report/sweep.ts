import * as wide from '../base/wide.js';
import { mainQuantity } from '../engine/sweep/orders.js';
import type { Row, SweepResult } from '../engine/sweep/result.js';
import { algorithmText } from './algorithm.js';
import { columns } from './columns.js';
import { shownCell, shownHead } from './run.js';
import { capitalised, shown } from './text.js';

export function sweepTitle({ mode, varied, algorithm, until }: SweepResult): string {
  const end =
    until !== null
      ? `, until the gap is ${shown(until)}`
      : mode === 'limit'
        ? ', as k tends to infinity'
        : '';
  const method = algorithmText(
    varied.includes('update') ? { ...algorithm, update: 'any' } : (algorithm ?? {}),
  );
  const names = varied.filter((name) => name !== 'update');
  return `${mode === 'flow' ? 'The WPG flow' : capitalised(method)}${names.length > 0 ? ` over ${names.join(' and ')}` : ''}${end}`;
}

const valueText = (row: Row, name: string): string =>
  name === 'update' ? String(row.update) : shown(row[name], 7);

function lengthCell(row: Row, mode: SweepResult['mode']): string {
  const { steps, time, timeError, unreached } = row;
  if (unreached) return 'not reached';
  const length = mode === 'flow' ? time : steps;
  if (!timeError || length === null) return shown(length, 7);
  return `${shown(length, 7)} ± ${wide.format(wide.mul(wide.fromJson(length), timeError / Number(time)), 1)}`;
}

/** The head, and then a line for each row. */
export function sweepTable({ mode, varied, show, rows }: SweepResult): string[][] {
  const length = { steps: ['steps'], flow: ['time'], limit: [] }[mode];
  const lines = rows.map((row) => [
    ...varied.map((name) => valueText(row, name)),
    ...length.map(() => lengthCell(row, mode)),
    row.unresolved
      ? 'no answer'
      : row.gap === null
        ? '-'
        : `${shown(row.gap, 6)} ± ${shown(row.gapError, 1)}`,
    ...show.map((formula) => shownCell(row, formula)),
  ]);
  return [[...varied, ...length, 'gap', ...show.map((formula) => shownHead(rows, formula))], ...lines];
}

/** A sentence on the order of each quantity. */
export function orderLines(result: SweepResult): string[] {
  const { abscissa, fits, rows, show } = result;
  if (abscissa === null) return [];
  return [mainQuantity(result), ...show].map((quantity) => {
    if (!Object.hasOwn(fits, quantity))
      return `No order for ${quantity}: a fit needs two values of one sign, clear of their errors, at a positive ${abscissa}.`;
    const { order, slopes, points } = fits[quantity];
    const between =
      points > 2 ? `; between neighbours, ${slopes.map((slope) => slope.toFixed(2)).join(' to ')}` : '';
    return `Order of ${quantity} in ${abscissa}: ${order.toFixed(2)} (the log-log slope through ${points} of ${rows.length} rows${between}).`;
  });
}

/** Why each row that lacks an answer does, and what the theorem does not cover. */
export function missingLines({ rows, varied }: SweepResult): string[] {
  const missing = rows.flatMap((row) => {
    const why = row.unresolved ?? row.unreached;
    return why === undefined
      ? []
      : `At ${varied.map((name) => `${name} = ${valueText(row, name)}`).join(', ')}: ${why}`;
  });
  return [...missing, ...new Set(rows.flatMap(({ outsideTheorem }) => outsideTheorem ?? []))];
}

export function sweepText(result: SweepResult): string {
  return [
    sweepTitle(result),
    columns(sweepTable(result)),
    orderLines(result).join('\n'),
    missingLines(result).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
