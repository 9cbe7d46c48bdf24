// Distances between two laws. Those with kinks or jumps in their integrands are summed on a far finer grid.
import { UnresolvedError } from '../base/errors.js';
import { integral } from './grid.js';
import type { Law } from './law.js';

/** Each cell is cut into this many. */
export const SUBDIVISION = 500;

/** The masses of the fine cells, in one coordinate. Between nodes, log p is the cubic that matches it and its slope. */
function fineMasses({ grid, logDensity: f, score }: Law): Float64Array {
  if (grid.a.length > 1) throw new UnresolvedError('it measures TV_star and W2_star in one coordinate only');
  const slope = score()[0].map((x) => x * grid.spacing);
  const masses = new Float64Array((grid.size - 1) * SUBDIVISION).map((_, j) => {
    const [i, t] = [Math.floor(j / SUBDIVISION), ((j % SUBDIVISION) + 1 / 2) / SUBDIVISION];
    const rise = f[i + 1] - f[i];
    const bend = (1 - t) * (slope[i] - rise) - t * (slope[i + 1] - rise);
    return Number.isFinite(bend) ? Math.exp(f[i] + t * rise + t * (1 - t) * bend) : 0;
  });
  const total = masses.reduce((sum, mass) => sum + mass);
  return masses.map((mass) => mass / total);
}

/** int |p - q| / 2. */
export function totalVariation(p: Law, q: Law): number {
  const [from, to] = [fineMasses(p), fineMasses(q)];
  return from.reduce((sum, mass, j) => sum + Math.abs(mass - to[j]), 0) / 2;
}

/** int p^2/q - 1. */
export function chiSquare(p: Law, q: Law): number {
  return integral(p.grid, (i) => Math.exp(2 * p.logDensity[i] - q.logDensity[i])) - 1;
}

/** The root mean square distance between equal quantiles. Within a fine cell, q counts as uniform. */
export function wasserstein(p: Law, q: Law): number {
  const [from, to] = [fineMasses(p), fineMasses(q)];
  let [cost, F, G, k] = [0, 0, 0, 0];
  from.forEach((mass, j) => {
    const level = F + mass / 2;
    for (; k < to.length - 1 && G + to[k] <= level; k++) G += to[k];
    const quantile = k + (level < G + to[k] ? (level - G) / to[k] : 1);
    cost += mass * (j + 1 / 2 - quantile) ** 2;
    F += mass;
  });
  return (Math.sqrt(cost) * p.grid.spacing) / SUBDIVISION;
}
