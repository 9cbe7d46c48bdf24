import { scale, sum } from '../../base/arrays.js';

/**
 * The stationary law of a Markov chain, by the elimination of Grassmann, Taksar and Heyman. It never subtracts,
 * so the tiny probabilities that connect two wells keep their relative accuracy. States are eliminated from
 * both ends toward `root`, which keeps a band a band. Overwrites `rows`; undefined if some state cannot reach the root.
 */
export function stationaryVector(rows: readonly Float64Array[], root: number): Float64Array | undefined {
  const order = rows.map((_, i) => i).sort((i, j) => Math.abs(j - root) - Math.abs(i - root));
  const exits = new Float64Array(rows.length);
  for (let done = 0; done < order.length - 1; done++) {
    const [gone, remaining] = [order[done], order.slice(done + 1)];
    const row = rows[gone];
    const successors = remaining.filter((j) => row[j] > 0);
    for (const j of successors) exits[gone] += row[j];
    if (exits[gone] < 1e-290) return undefined;
    for (const i of remaining) {
      const [other, share] = [rows[i], rows[i][gone] / exits[gone]];
      if (share > 0) for (const j of successors) other[j] += share * row[j];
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
