/** The rounding in a formula's own evaluation. Every grid shares it, so comparing two resolutions does not show it. */
import { largest, sum } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { magnitude, point, sub } from '../../formula/intervals/interval.js';
import { tabulate } from '../../formula/tabulate.js';
import { termsOf } from '../../problem/mdp.js';
import type { Law } from '../law.js';
import { rangesOver, tapeOf } from './analytic.js';

export interface Rounding {
  readonly reward: number;
  /** In the transition probabilities, as a total variation distance. */
  readonly row: number;
}

const QUANTILES = [0.05, 0.5, 0.95];

/** How far a state's formulas, in doubles, can be from their exact values at some typical actions of a law. */
export function roundingUnder({ grid, mass }: Law): Rounding {
  const { state, coordinates } = grid;
  const { reward, row } = state;
  const nodes = quantileNodes(mass);
  const points = grid.points.map((values) => Float64Array.from(nodes, (node) => values[node]));
  const computed = tabulate([reward, ...termsOf(row)], coordinates, points, []);
  const exact = nodes.map((node) =>
    rangesOver(
      grid,
      grid.points.map((values) => point(values[node])),
    ),
  );
  const errors = Float64Array.from(tapeOf(state).slots, (slot, j) =>
    largest(exact.map((ranges, i) => magnitude(sub(ranges[slot], point(computed[j].value[i]))))),
  );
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
