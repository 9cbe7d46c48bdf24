// A distribution is accepted if it sums to 1 up to round-off. The claims need it to sum to 1.
import { largest, smallest, sum } from '../base/arrays.js';
import { binary, constant } from '../formula/fold.js';
import { coordinatesOf, type Term } from '../formula/term.js';
import { isNearOne } from './fault.js';
import type { Row } from './mdp.js';
import { sampleActions, valuesAt } from './sampled-actions.js';

/** Whether a difference exceeds the round-off in a sum of `count` probabilities. */
const exceedsRoundOff = (difference: number, count: number): boolean =>
  Math.abs(difference) > (count + 2) * Number.EPSILON;

/** The shares over their sum. Those that already sum to 1 keep their short decimals. */
export function normalised(shares: readonly number[]): readonly number[] {
  const total = sum(Float64Array.from(shares));
  return exceedsRoundOff(total - 1, shares.length) ? shares.map((share) => share / total) : shares;
}

/** The sum of some terms at sampled actions, where it is near 1. */
function sumsNearOne(terms: readonly Term[], sigma: number): Float64Array {
  const columns = terms.every((term) => term.kind === 'constant')
    ? terms.map(({ value }) => Float64Array.of(value))
    : valuesAt(terms, sampleActions(coordinatesOf(terms), sigma));
  return columns[0].map((_, i) => columns.reduce((total, column) => total + column[i], 0)).filter(isNearOne);
}

/**
 * The probabilities over their largest sum, so that `rest` is not negative. If there is no `rest` and the sum varies
 * with the action, one probability becomes the rest. `sigma` is the standard deviation of rho_beta.
 */
export function normalisedRow(row: Row, sigma: number): Row {
  if (row.kind !== 'probabilities' || row.terms.length === 0) return row;
  const sums = sumsNearOne(row.terms, sigma);
  if (sums.length === 0) return row;
  const hasRest = row.rest !== undefined;
  const most = hasRest ? Math.max(1, largest(sums)) : largest(sums);
  const terms = exceedsRoundOff(most - 1, row.terms.length)
    ? row.terms.map((term) => binary('/', term, constant(most)))
    : row.terms;
  if (hasRest || !exceedsRoundOff(most - smallest(sums), terms.length)) return { ...row, terms };
  const j = terms.findIndex(({ kind }) => kind !== 'constant');
  return { ...row, targets: row.targets.toSpliced(j, 1), terms: terms.toSpliced(j, 1), rest: row.targets[j] };
}
