/** The rounding in a formula's own evaluation. Every grid shares it, so comparing two resolutions does not show it. */
import { largest, sum } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { roundingAt } from '../../formula/intervals/rounding.js';
import { termsOf } from '../../problem/mdp.js';
import type { Law } from '../law.js';
import { modelOf } from './grid.js';

export interface Rounding {
  readonly reward: number;
  /** In the transition probabilities, as a total variation distance. */
  readonly row: number;
}

const QUANTILES = [0.05, 0.5, 0.95];

/** How far a state's formulas, in doubles, can be from their exact values at some typical actions of a law. */
export function roundingUnder({ grid, mass }: Law): Rounding {
  const { state, coordinates } = grid;
  const { reward, row } = modelOf(grid);
  const terms = [reward, ...termsOf(row)];
  const errors = new Float64Array(terms.length);
  for (const node of quantileNodes(mass)) {
    const action: number[] = [];
    coordinates.forEach((c, axis) => (action[c] = grid.points[axis][node]));
    roundingAt(terms, action).forEach((error, j) => (errors[j] = Math.max(errors[j], error)));
  }
  if (!(errors[0] < Infinity)) {
    throw new UnresolvedError(
      `in state "${state.name}" the reward is lost in rounding. Write it so that no part overflows, underflows or cancels.`,
    );
  }
  const inTerms = errors.subarray(1);
  const inRow =
    row.kind === 'probabilities' ? sum(inTerms) : largest(inTerms) / (row.kind === 'binned' ? row.std : 1);
  return { reward: errors[0], row: inRow < 1 ? inRow : 1 };
}

/** The distinct nodes at which the cumulative mass passes a quantile. */
function quantileNodes(mass: Float64Array): number[] {
  const nodes: number[] = [];
  for (let node = 0, total = 0, next = 0; node < mass.length; node++) {
    total += mass[node];
    if (total >= QUANTILES[next]) nodes.push(node);
    while (total >= QUANTILES[next]) next++;
  }
  return nodes;
}
