import { largest, scale } from '../base/arrays.js';
import type { Accuracy } from './accuracy.js';
import { Bell } from './bell.js';
import { Canvas } from './canvas.js';
import { evenFilter, type Filter } from './filter.js';
import type { Box, Grid } from './grid.js';
import type { Law } from './law.js';

/** A' = A + eta * drift(A) + sqrt(variance) * xi, with the drift given at the nodes of the law's grid. */
export interface Move {
  readonly drift: readonly Float64Array[];
  readonly eta: number;
  readonly variance: number;
  /** Asks for a result that is an analytic function of eta, to round-off, as extrapolation needs. */
  readonly smooth?: boolean;
}

/** How a variance is added on the way from one grid to another: sampled Gaussians, then filters for the difference. */
interface Kernel {
  readonly source: Grid;
  readonly variance: number;
  readonly smooth?: boolean;
  readonly canvas: Canvas;
  readonly filters: readonly Filter[];
}

/** A filter that removes variance amplifies what the cut leaves out, by up to this. */
const FILTER_GAIN = 1e3;
const SMOOTH_CUT = 1e-16;

const lastKernel = new WeakMap<Grid, Kernel>();

/**
 * The masses of A' on a grid, by 8.2(v), or undefined if too much of it falls outside. The cost does not depend
 * on the variance: a kernel too narrow for the grid, or wastefully wide, is replaced by one that suits the
 * grid, and the difference in variance is then removed or added in Fourier space.
 */
export function transport(
  { grid, mass }: Law,
  move: Move,
  target: Grid,
  accuracy: Accuracy,
): Float64Array | undefined {
  if (target.axes.length === 0) return mass;
  let kernel = lastKernel.get(target);
  if (kernel?.source !== grid || kernel.variance !== move.variance || kernel.smooth !== move.smooth) {
    kernel = kernelFor(grid, target, move, accuracy);
    if (grid === target) lastKernel.set(target, kernel);
  }
  const moved = kernel.canvas.paint(
    { mass, points: grid.points, drift: move.drift, eta: move.eta },
    kernel.filters,
  );
  return Math.abs(moved.outside) < accuracy.tail ? scale(moved.mass, 1 / moved.total) : undefined;
}

/** The variance, in cells squared, at which the trapezoid rule integrates a Gaussian to exp(-depth). */
const resolvedVariance = (depth: number): number => depth / (2 * Math.PI ** 2);

function kernelFor(source: Grid, target: Grid, { variance, smooth }: Move, { depth, cut }: Accuracy): Kernel {
  // The axes' filters multiply each other's round-off, so more axes get a narrower carrier.
  const carrierDepth = Math.min(depth + 8 - 1.5 * target.axes.length, 37 - 2 * target.axes.length);
  const plans = target.axes.map(({ spacing }, axis) => {
    const coarseness = Math.max(1, source.axes[axis].spacing / spacing);
    const [wanted, least] = [variance / spacing ** 2, resolvedVariance(depth) * coarseness ** 2];
    // A filter is exact if the law, or else the true kernel, leaves nothing beyond pi radians a node.
    const direct = !smooth && wanted >= least && wanted <= 5 * least;
    const carrier = direct ? wanted : resolvedVariance(carrierDepth) * coarseness ** 2;
    return { direct, wanted, carrier, coarseness };
  });
  const sharpens = plans.some(({ wanted, carrier }) => wanted < carrier);
  const leastTap = (smooth ? SMOOTH_CUT : sharpens ? cut / FILTER_GAIN : cut) / source.size;
  const canvas = new Canvas(
    target.axes,
    plans.map(({ carrier }) => new Bell(carrier, leastTap)),
  );
  const filters = plans.flatMap(({ direct, wanted, carrier, coarseness }, axis) =>
    direct
      ? []
      : [evenFilter(canvas.axes[axis], (frequency) => gainAt(frequency, wanted, carrier, coarseness))],
  );
  return { source, variance, smooth, canvas, filters };
}

/** Replaces the variance `carrier` by `wanted`. Each spectrum includes its nearest alias, which keeps the filter local. */
function gainAt(frequency: number, wanted: number, carrier: number, coarseness: number): number {
  const spectrum = (variance: number, at: number): number => Math.exp((-variance * at * at) / 2);
  const aliasShare = 1 / (1 + Math.exp(2 * Math.PI * carrier * (Math.PI - frequency)));
  const added =
    (1 - aliasShare) * spectrum(wanted, frequency) + aliasShare * spectrum(wanted, 2 * Math.PI - frequency);
  const period = (2 * Math.PI) / coarseness;
  return added / (spectrum(carrier, frequency % period) + spectrum(carrier, period - (frequency % period)));
}

/** The box that holds all but a negligible share of A'. */
export function reachOf({ grid, mass, logMass }: Law, move: Move, accuracy: Accuracy): Box {
  const floor = Math.log((accuracy.tail * largest(mass)) / 2);
  // Negative masses show the level of the error, which is no reason to widen a grid.
  let mostNegative = 0;
  for (let i = 0; i < mass.length; i++) mostNegative = Math.max(mostNegative, -mass[i]);
  const significant = Math.max(floor, Math.log(2 * mostNegative));
  return grid.axes.map(({ spacing }, axis) => {
    const [a, b] = [grid.points[axis], move.drift[axis]];
    let [lo, hi] = [Infinity, -Infinity];
    for (let i = 0; i < a.length; i++) {
      if (logMass[i] <= significant) continue;
      const radius = Math.max(spacing, Math.sqrt(2 * move.variance * (logMass[i] - floor)));
      lo = Math.min(lo, a[i] + move.eta * b[i] - radius);
      hi = Math.max(hi, a[i] + move.eta * b[i] + radius);
    }
    return { lo, hi };
  });
}
