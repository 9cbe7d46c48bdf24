/** The integral of 8.2(v), taken literally: a check on the solver's step that shares none of its code. */
import { largest, smallest, supNorm } from '../../base/arrays.js';
import { boxOf, coverBox, type Grid } from '../../engine/grid/grid.js';
import type { Law, Values } from '../../engine/law.js';
import { logDensityOn } from '../../engine/measures.js';
import type { Solver } from '../../engine/solver.js';

/** A share of pi_k, with the first coordinates of its action and of its drift. */
interface Source {
  readonly mass: number;
  readonly a: number;
  readonly b: number;
}

/** A factor under the integral. */
export type Weight = (source: Source) => number;

/** Sources that land more standard deviations than this from y are left out. */
const REACH = 11;

/** The largest difference between neighbouring nodes, along each axis. */
function jumpsOf(values: Float64Array, { axes }: Grid): number[] {
  return axes.map(({ stride, count }) =>
    supNorm(values.map((value, i) => (Math.floor(i / stride) % count > 0 ? value - values[i - stride] : 0))),
  );
}

/** A quadrature of the part of a law that can reach y in the time t, fine enough for the kernel. */
export function sourcesOf(solver: Solver, law: Law, V: Values, t: number, y: number): Source[] {
  const { mdp, accuracy } = solver;
  const std = Math.sqrt(2 * mdp.tau * t);
  const landingsOn = (grid: Grid): Float64Array =>
    solver.drift(grid, V)[0].map((b, i) => grid.points[0][i] + t * b);
  const landings = landingsOn(law.grid);
  const jumps = jumpsOf(landings, law.grid);
  const reach = REACH * std + jumps.reduce((total, jump) => total + jump);
  const near = law.grid.points[0].filter((_, i) => Math.abs(landings[i] - y) < reach);
  if (near.length === 0) return [];
  // The bandwidth of the law, plus that of the kernel as the drift stretches it.
  const spacings = law.grid.axes.map(
    ({ spacing }, axis) =>
      spacing / (1 + (Math.sqrt(2 * accuracy.depth) * jumps[axis]) / (2 * Math.PI * std)),
  );
  const window = { lo: smallest(near), hi: largest(near) };
  const grid = coverBox(law.grid, boxOf(law.grid).with(0, window), spacings, accuracy);
  const [logPi, [a], [b]] = [logDensityOn(solver, law, grid), grid.points, solver.drift(grid, V)];
  const sources: Source[] = [];
  for (let i = 0; i < grid.size; i++) {
    if (Math.abs(a[i] + t * b[i] - y) < REACH * std)
      sources.push({ mass: Math.exp(logPi[i] + solver.logCell(grid)), a: a[i], b: b[i] });
  }
  return sources;
}

/** int weight(a) phi_{2 tau t}(y - a - t b(a)) pi_k(a) da. */
export function convolve(
  sources: readonly Source[],
  tau: number,
  { t, y }: { readonly t: number; readonly y: number },
  weight: Weight,
): number {
  let total = 0;
  for (const source of sources)
    total += weight(source) * source.mass * Math.exp(-((y - source.a - t * source.b) ** 2) / (4 * tau * t));
  return total / Math.sqrt(4 * Math.PI * tau * t);
}
