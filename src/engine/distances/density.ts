/** A law between the nodes of its grid. The solver must have a pointwise resolution. */
import type { Accuracy } from '../accuracy.js';
import type { Axis, Nodes } from '../grid/axis.js';
import { boxOf, coverBox } from '../grid/grid.js';
import { type Gaussians, type Law, type LogDensity, sampleLaw } from '../law.js';

/** Interpolation uses this many nodes on each side. It is then as accurate as the grid, and still local. */
const REACH = 64;

/** The barycentric weights of equally spaced nodes: binomial coefficients with alternating signs. */
const WEIGHTS = new Float64Array(2 * REACH).fill(1);
for (let j = 1; j < 2 * REACH; j++) WEIGHTS[j] = (-WEIGHTS[j - 1] * (2 * REACH - j)) / j;

/** Lagrange interpolation along the line of `values` that begins at `start`. It is constant beyond its ends. */
export function interpolate(values: Float64Array, axis: Axis, x: number, start = 0): number {
  const { first, spacing, count, stride } = axis;
  const position = Math.max(0, Math.min((x - first) / spacing, count - 1));
  const below = Math.floor(position) | 0;
  if (position - below < Number.EPSILON) return values[start + below * stride];
  let total = 0,
    totalWeight = 0;
  for (let j = 0; j < 2 * REACH; j++) {
    const node = below - REACH + 1 + j;
    const weight = WEIGHTS[j] / (position - node);
    total += weight * values[start + Math.max(0, Math.min(node, count - 1)) * stride];
    totalWeight += weight;
  }
  return total / totalWeight;
}

export const lastNode = ({ first, spacing, count }: Nodes): number => first + spacing * (count - 1);

/** Both ends of an axis, and points between them that are at most `nodes` spacings apart. */
export function breakpointsOf({ first, spacing, count }: Nodes, nodes: number): number[] {
  const panels = Math.ceil((count - 1) / nodes);
  return Array.from({ length: panels + 1 }, (_, i) => first + (spacing * (count - 1) * i) / panels);
}

/** A Gibbs law with the same coordinates on its grid as another law. A mixture may have more than the formulas use. */
export function withAxesOf(gibbs: Law, { grid }: Law, accuracy: Accuracy): Law {
  const own = gibbs.grid;
  if (own.axes.length === grid.axes.length) return gibbs;
  const std = Math.sqrt(grid.mdp.tau / grid.mdp.beta);
  // A Gaussian and its spectrum both fall to exp(-2 depth) at this many of their standard deviations.
  const reach = 2 * Math.sqrt(accuracy.depth);
  const axes = grid.coordinates.map((c) => own.coordinates.indexOf(c));
  const box = axes.map((axis) => boxOf(own)[axis] ?? { lo: -reach * std, hi: reach * std });
  const spacings = axes.map((axis) => own.axes[axis]?.spacing ?? (Math.PI * std) / reach);
  return sampleLaw(coverBox(grid, box, spacings, accuracy), gibbs.logDensity as LogDensity, []);
}

/** The coordinates in closed form, in units in which every Gibbs law is standard normal along them. */
export function standardGaussians({ gaussians, grid: { mdp } }: Law): Gaussians[] {
  const unit = mdp.tau / mdp.beta;
  return gaussians.map(({ coordinates, mean, variance }) => ({
    coordinates,
    mean: mean / Math.sqrt(unit),
    variance: variance / unit,
  }));
}
