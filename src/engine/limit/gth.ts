import { scale, sum } from '../../base/arrays.js';
import { type Budget, PRODUCT_WORK } from '../budget.js';

/**
 * The stationary law of a Markov chain, by the elimination of Grassmann, Taksar and Heyman. It never subtracts,
 * so the tiny probabilities that connect two wells keep their relative accuracy. States are eliminated from
 * both ends toward `root`, so a banded matrix stays banded. Overwrites `rows`; undefined if some state cannot reach the root.
 */
export function stationaryVector(
  rows: readonly Float64Array[],
  root: number,
  budget: Budget,
): Float64Array | undefined {
  const order = rows.map((_, i) => i).sort((i, j) => Math.abs(j - root) - Math.abs(i - root));
  const exits = new Float64Array(rows.length);
  // The states that remain are those from `first` to `last`.
  let [first, last] = [0, rows.length - 1];
  for (const state of order.slice(0, -1)) {
    if (state === first) first++;
    else last--;
    const row = rows[state];
    let [from, to] = [first, last];
    while (from <= to && row[from] === 0) from++;
    while (from <= to && row[to] === 0) to--;
    for (let j = from; j <= to; j++) exits[state] += row[j];
    if (exits[state] < 1e-290) return undefined;
    const predecessors = rows.slice(first, last + 1).filter((other) => other[state] > 0);
    budget.spend(PRODUCT_WORK * predecessors.length * (to - from + 1));
    for (const other of predecessors) {
      const share = other[state] / exits[state];
      for (let j = from; j <= to; j++) other[j] += share * row[j];
    }
  }
  const law = new Float64Array(rows.length);
  law[root] = 1;
  for (let done = order.length - 2; done >= 0; done--) {
    const state = order[done];
    for (let later = done + 1; later < order.length; later++)
      law[state] += law[order[later]] * rows[order[later]][state];
    law[state] /= exits[state];
  }
  return scale(law, 1 / sum(law));
}
