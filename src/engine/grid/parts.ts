/**
 * The parts of a state's formulas that decide how fine a grid must be. A sum is as smooth as its summands, whatever their
 * weights, so the states of most models have the same parts.
 */
import { areEqual } from '../../base/arrays.js';
import { isSame } from '../../formula/fold.js';
import { splitConstant, sumOf } from '../../formula/intervals/summands.js';
import type { Term } from '../../formula/term.js';
import { isLikeRow } from '../../problem/likeness.js';
import { criticsReward, type Row, type State, termsOf } from '../../problem/mdp.js';

export interface Parts {
  /** The summands of all formulas that depend on the action. */
  readonly summands: readonly Term[];
  /** A softmax, or bins with their mean less its constant. These make probabilities by a function that is tested too. */
  readonly row?: Exclude<Row, { kind: 'probabilities' }>;
}

export function partsOf(state: State): Parts {
  const { row } = state;
  const sums = [criticsReward(state), ...termsOf(row)].map((term) => splitConstant(term).varying);
  const summands = sums.flatMap((sum) => sum.map(({ term }) => term));
  if (row.kind === 'probabilities') return { summands };
  return { summands, row: row.kind === 'binned' ? { ...row, mean: sumOf(sums[1]) } : row };
}

export function areSameParts(x: Parts, y: Parts): boolean {
  return (
    areEqual(x.summands, y.summands, isSame) && (x.row && y.row ? isLikeRow(x.row, y.row) : x.row === y.row)
  );
}
