import { exp } from '../../base/exp.js';
import type { Accuracy } from '../accuracy.js';
import type { Axis } from '../grid/axis.js';
import type { Smooth } from '../move.js';
import { GaussianKernel } from './gaussian.js';

/**
 * How a variance is added along one axis. A kernel that suits the grid is sampled directly. One that is too
 * narrow for it, or wastefully wide, is replaced by a Gaussian that does suit it, and an FFT filter then removes
 * or adds the difference in variance. So the cost of a step does not depend on its size.
 */
export interface Plan {
  /** The variance asked for and that of the sampled Gaussian, in cells of the target, squared. */
  readonly wanted: number;
  readonly sampled: number;
  /** The source's spacing over the target's, or 1 if that is more. */
  readonly coarseness: number;
  /** Whether the two variances are equal, so that no filter is needed. */
  readonly direct: boolean;
  /** Whether the filter relies on the grid resolving the law, and not the kernel. */
  readonly interpolates: boolean;
}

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
  const sampled = direct ? wanted : resolvedVariance(Math.min(depth + 6.5, 35)) * coarseness ** 2;
  return { wanted, sampled, coarseness, direct, interpolates };
}

/** The sampled Gaussian of each plan, for a law with `size` nodes. */
export function kernelsFor(
  plans: readonly Plan[],
  target: readonly Axis[],
  size: number,
  smooth: Smooth | undefined,
  { cut }: Accuracy,
): GaussianKernel[] {
  const least = smooth
    ? SMOOTH_CUT
    : plans.some(({ interpolates }) => interpolates)
      ? cut / FILTER_GAIN
      : cut;
  return plans.map(({ sampled }, axis) => new GaussianKernel(sampled, least / size, target[axis].count));
}

const spectrum = (variance: number, frequency: number): number =>
  exp((-variance * frequency * frequency) / 2);

/** The gain that adds the wanted variance to a law. The nearest alias is blended in, so that the gain is smooth at pi and the filter is local. */
export function heatGain({ wanted, sampled }: Plan, frequency: number): number {
  const aliasShare = 1 / (1 + exp(2 * Math.PI * sampled * (Math.PI - frequency)));
  return (
    (1 - aliasShare) * spectrum(wanted, frequency) + aliasShare * spectrum(wanted, 2 * Math.PI - frequency)
  );
}

/** The gain that undoes the convolution with the sampled Gaussian. */
export function deconvolutionGain({ sampled, coarseness }: Plan, frequency: number): number {
  const period = (2 * Math.PI) / coarseness;
  return 1 / (spectrum(sampled, frequency % period) + spectrum(sampled, period - (frequency % period)));
}
