import { largest, scale, sum, zeros } from '../base/arrays.js';
import type { Accuracy } from './accuracy.js';
import { Bell, deposit } from './deposit.js';
import { evenFilter, type Filter } from './filter.js';
import type { Axis, Box, Grid } from './grid.js';
import type { Law } from './law.js';

/** A' = A + eta * drift(A) + sqrt(variance) * xi, with the drift given at the nodes of the law's grid. */
export interface Move {
  readonly drift: readonly Float64Array[];
  readonly eta: number;
  readonly variance: number;
  /** Asks for a result that is an analytic function of eta, to round-off, as extrapolation needs. */
  readonly smooth?: boolean;
}

/** How one variance is added along one axis: a sampled Gaussian, then perhaps a filter for the difference. */
interface Kernel {
  readonly bell: Bell;
  readonly filter?: Filter;
}

const SMOOTH_CUT = 1e-15;
const MOST_KERNELS_KEPT = 16;
const kernels = new WeakMap<Axis, Map<number, Kernel>>();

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
  const parts = target.axes.map((axis, i) => {
    const make = (): Kernel => kernelFor(grid.axes[i].spacing, axis, move, accuracy, grid.size);
    if (grid !== target) return make();
    const known = kernels.get(axis) ?? new Map<number, Kernel>();
    const key = move.smooth ? -move.variance : move.variance;
    let kernel = known.get(key);
    if (kernel) return kernel;
    if (known.size >= MOST_KERNELS_KEPT) known.clear();
    kernels.set(axis, known.set(key, (kernel = make())));
    return kernel;
  });
  const moved = zeros(target.size);
  const cloud = { mass, points: grid.points, drift: move.drift, eta: move.eta };
  const escaped = deposit(
    cloud,
    parts.map(({ bell }) => bell),
    target,
    moved,
  );
  if (!(escaped < 4 * accuracy.tail)) return undefined;
  for (const { filter } of parts) filter?.(moved);
  return scale(moved, 1 / sum(moved));
}

/** The variance, in cells squared, at which the trapezoid rule integrates a Gaussian to exp(-depth). */
const resolvedVariance = (depth: number): number => depth / (2 * Math.PI ** 2);
const carrierVariance = ({ depth }: Accuracy): number => resolvedVariance(Math.min(depth + 6, 36));

function kernelFor(
  sourceSpacing: number,
  axis: Axis,
  move: Move,
  accuracy: Accuracy,
  sources: number,
): Kernel {
  const cut = (move.smooth ? SMOOTH_CUT : accuracy.cut) / sources;
  const coarseness = Math.max(1, sourceSpacing / axis.spacing);
  const variance = move.variance / axis.spacing ** 2;
  const least = resolvedVariance(accuracy.depth) * coarseness ** 2;
  // A filter is exact if the law, or else the true kernel, leaves nothing beyond pi radians a node.
  if (!move.smooth && variance >= least && variance <= 5 * least) return { bell: new Bell(variance, cut) };
  const carrier = carrierVariance(accuracy) * coarseness ** 2;
  const spectrum = (frequency: number): number => Math.exp((-carrier * frequency * frequency) / 2);
  const gain = (frequency: number): number => {
    // Both factors include their nearest alias, which keeps the gain smooth and so the filter local.
    const alias = 2 * Math.PI - frequency;
    const aliasShare = 1 / (1 + Math.exp(2 * Math.PI * carrier * (Math.PI - frequency)));
    const heat =
      (1 - aliasShare) * Math.exp((-variance * frequency * frequency) / 2) +
      aliasShare * Math.exp((-variance * alias * alias) / 2);
    const period = (2 * Math.PI) / coarseness;
    const folded = frequency % period;
    return heat / (spectrum(folded) + spectrum(period - folded));
  };
  return { bell: new Bell(carrier, cut), filter: evenFilter(axis, gain) };
}

/** The box that holds all but a negligible share of A', when it is computed at the given spacings. */
export function reachOf(
  { grid, mass, logMass }: Law,
  move: Move,
  spacings: readonly number[],
  accuracy: Accuracy,
): Box {
  const floor = Math.log(accuracy.tail * largest(mass));
  // Negative masses show the level of the error, which is no reason to widen a grid.
  const noise = Math.log(-3 * mass.reduce((least, m) => Math.min(least, m), -0));
  return grid.axes.map(({ spacing }, axis) => {
    const [a, b] = [grid.points[axis], move.drift[axis]];
    const variance = Math.max(
      move.variance,
      carrierVariance(accuracy) * Math.max(spacing, spacings[axis]) ** 2,
    );
    let [lo, hi] = [Infinity, -Infinity];
    for (let i = 0; i < a.length; i++) {
      if (logMass[i] <= floor || logMass[i] <= noise) continue;
      const radius = Math.sqrt(2 * variance * (logMass[i] - floor));
      lo = Math.min(lo, a[i] + move.eta * b[i] - radius);
      hi = Math.max(hi, a[i] + move.eta * b[i] + radius);
    }
    return { lo, hi };
  });
}
