// Distances between two laws. Those with kinks or jumps in their integrands are summed on a far finer grid.
import { scale, sum } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { integral } from './grid.js';
import type { Law } from './law.js';

/** Each cell is cut into this many. */
export const SUBDIVISION = 500;
const MOST_CELLS = 1e4;

/** The masses of the fine cells, in one coordinate. Between nodes, log p is the cubic that matches it and its slope. */
const fineMasses = memoised(({ grid, logDensity: f, score }: Law): Float64Array => {
  if (grid.a.length > 1 || grid.size > MOST_CELLS)
    throw new UnresolvedError(
      `it measures TV_star and W2_star in one coordinate, on at most ${MOST_CELLS} nodes`,
    );
  const slope = score()[0].map((x) => x * grid.spacing);
  const masses = new Float64Array(grid.size * SUBDIVISION);
  for (let i = 0; i + 1 < grid.size; i++) {
    const rise = f[i + 1] - f[i];
    if (!Number.isFinite(rise)) continue;
    for (let j = 0; j < SUBDIVISION; j++) {
      const t = (j + 1 / 2) / SUBDIVISION;
      const bend = (1 - t) * (slope[i] - rise) - t * (slope[i + 1] - rise);
      masses[i * SUBDIVISION + j] = Math.exp(f[i] + t * rise + t * (1 - t) * bend);
    }
  }
  return scale(masses, 1 / sum(masses));
});

/** int |p - q| / 2. */
export function totalVariation(p: Law, q: Law): number {
  const [from, to] = [fineMasses(p), fineMasses(q)];
  let total = 0;
  for (let j = 0; j < from.length; j++) total += Math.abs(from[j] - to[j]);
  return total / 2;
}

/** int p^2/q - 1. */
export function chiSquare(p: Law, q: Law): number {
  return integral(p.grid, (i) => Math.exp(2 * p.logDensity[i] - q.logDensity[i])) - 1;
}

/** The root mean square distance between equal quantiles. Within a fine cell, q counts as uniform. */
export function wasserstein(p: Law, q: Law): number {
  const [from, to] = [fineMasses(p), fineMasses(q)];
  let [cost, F, G, k] = [0, 0, 0, 0];
  for (let j = 0; j < from.length; j++) {
    const mass = from[j];
    const level = F + mass / 2;
    for (; k < to.length - 1 && G + to[k] <= level; k++) G += to[k];
    const quantile = k + (level < G + to[k] ? (level - G) / to[k] : 1);
    cost += mass * (j + 1 / 2 - quantile) ** 2;
    F += mass;
  }
  return (Math.sqrt(cost) * p.grid.spacing) / SUBDIVISION;
}
