import { solveResolvent } from './linear/resolvent.js';
import type { SparseRow } from './linear/sparse.js';

/** The discounted occupancy (3): (1 - gamma) rho_0 (I - gamma P)^-1. */
export function occupancy(rows: readonly SparseRow[], gamma: number, start: readonly number[]): Float64Array {
  const inflows = rows.map(() => ({ sources: [] as number[], shares: [] as number[] }));
  rows.forEach(({ targets, probabilities }, s) =>
    targets.forEach((target, j) => {
      inflows[target].sources.push(s);
      inflows[target].shares.push(probabilities[j]);
    }),
  );
  const transposed = inflows.map(({ sources, shares }) => ({
    targets: sources,
    probabilities: Float64Array.from(shares),
  }));
  return solveResolvent(
    transposed,
    gamma,
    Float64Array.from(start, (share) => (1 - gamma) * share),
  );
}
