import { scale, sum } from '../../base/arrays.js';
import { type Budget, PRODUCT_WORK } from '../budget.js';
import type { Band } from '../linear/band.js';

/** Smaller products would be subnormal numbers, which are a hundred times slower. */
const LEAST_CHANCE = 1e-305;

/**
 * The stationary law of a Markov chain, by the elimination of Grassmann, Taksar and Heyman. It never subtracts,
 * so the tiny probabilities that connect two wells keep their relative accuracy. States are eliminated from
 * both ends toward `root`, so the band does not widen. Overwrites it; undefined if some state cannot reach the root.
 */
export function stationaryVector(band: Band, root: number, budget: Budget): Float64Array | undefined {
  const { size, reach, rates } = band;
  const order = Array.from({ length: size - 1 }, (_, i) => (i < root ? i : size - 1 + root - i));
  /** The first and the last state that are in reach of one, and still there when it is eliminated. */
  const remaining = (state: number): [number, number] =>
    state < root
      ? [state + 1, Math.min(size - 1, state + reach)]
      : [Math.max(root, state - reach), state - 1];
  const exits = new Float64Array(size);
  for (const state of order) {
    const row = band.row(state);
    const [first, last] = remaining(state);
    let [from, to] = [first, last];
    while (from <= to && rates[row + from] === 0) from++;
    while (from <= to && rates[row + to] === 0) to--;
    for (let j = from; j <= to; j++) exits[state] += rates[row + j];
    if (exits[state] < 1e-290) return undefined;
    const predecessors: number[] = [];
    for (let i = first; i <= last; i++) if (rates[band.row(i) + state] > 0) predecessors.push(band.row(i));
    budget.spend(PRODUCT_WORK * predecessors.length * (to - from + 1));
    for (const other of predecessors) {
      const share = rates[other + state] / exits[state];
      const least = LEAST_CHANCE / share;
      let j = from,
        end = to;
      while (j <= end && rates[row + j] < least) j++;
      while (j <= end && rates[row + end] < least) end--;
      for (; j <= end; j++) rates[(other + j) | 0] += share * rates[(row + j) | 0];
    }
  }
  const law = new Float64Array(size);
  law[root] = 1;
  for (const state of order.reverse()) {
    const [first, last] = remaining(state);
    for (let i = first; i <= last; i++) law[state] += law[i] * rates[band.row(i) + state];
    law[state] /= exits[state];
  }
  return scale(law, 1 / sum(law));
}
