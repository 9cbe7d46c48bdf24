import type { Accuracy } from '../accuracy.js';
import type { Axis } from '../grid/axis.js';
import { Bell } from './bell.js';

/**
 * How a variance is added along one axis. A kernel that suits the grid is sampled directly. One that is too
 * narrow for it, or wastefully wide, is replaced by a carrier that does suit it, and a filter then removes or
 * adds the difference in variance. So the cost of a step does not depend on its size.
 */
export interface Plan {
  /** The variance asked for and that of the sampled Gaussian, in cells of the target, squared. */
  readonly wanted: number;
  readonly carrier: number;
  /** The source's spacing over the target's, or 1 if that is more. */
  readonly coarseness: number;
  readonly direct: boolean;
  /** Whether the filter relies on the grid resolving the law, and not the kernel. */
  readonly interpolates: boolean;
}

/**
 * Asks for a result that is an analytic function of eta, to round-off, as extrapolation needs. For the `flow` it need
 * only agree with the step to first order, since it will be read off at eta = 0.
 */
export type Smooth = 'step' | 'flow';

/** A filter that removes variance amplifies what the cut leaves out, by up to this. */
const FILTER_GAIN = 1e3;
const SMOOTH_CUT = 1e-16;

/** The variance, in cells squared, at which the trapezoid rule integrates a Gaussian to exp(-depth). */
const resolvedVariance = (depth: number): number => depth / (2 * Math.PI ** 2);

export function planFor(
  from: number,
  to: number,
  variance: number,
  smooth: Smooth | undefined,
  { depth }: Accuracy,
): Plan {
  const coarseness = Math.max(1, from / to);
  const [wanted, least] = [variance / to ** 2, resolvedVariance(depth) * coarseness ** 2];
  const interpolates = smooth !== undefined || wanted < least;
  // Past five times the least, the true kernel leaves nothing beyond pi radians a node, so a filter is exact.
  const direct = !interpolates && wanted <= 5 * least;
  const carrier = direct ? wanted : resolvedVariance(Math.min(depth + 6.5, 35)) * coarseness ** 2;
  return { wanted, carrier, coarseness, direct, interpolates };
}

/** The sampled Gaussian of each plan, for a law with `size` nodes. */
export function bellsFor(
  plans: readonly Plan[],
  target: readonly Axis[],
  size: number,
  smooth: Smooth | undefined,
  { cut }: Accuracy,
): Bell[] {
  const least = smooth
    ? SMOOTH_CUT
    : plans.some(({ interpolates }) => interpolates)
      ? cut / FILTER_GAIN
      : cut;
  return plans.map(({ carrier }, axis) => new Bell(carrier, least / size, target[axis].count));
}

const spectrum = (variance: number, frequency: number): number =>
  Math.exp((-variance * frequency * frequency) / 2);

/** The gain that adds the wanted variance to a law. Including the nearest alias keeps it smooth, and so the filter local. */
export function heatGain({ wanted, carrier }: Plan, frequency: number): number {
  const aliasShare = 1 / (1 + Math.exp(2 * Math.PI * carrier * (Math.PI - frequency)));
  return (
    (1 - aliasShare) * spectrum(wanted, frequency) + aliasShare * spectrum(wanted, 2 * Math.PI - frequency)
  );
}

/** The gain that undoes the carrier. */
export function carrierGain({ carrier, coarseness }: Plan, frequency: number): number {
  const period = (2 * Math.PI) / coarseness;
  return 1 / (spectrum(carrier, frequency % period) + spectrum(carrier, period - (frequency % period)));
}
