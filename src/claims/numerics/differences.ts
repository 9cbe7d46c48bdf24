/** Derivatives by central differences: a route to them that knows nothing of the formulas under test. */
import { supNorm } from '../../base/arrays.js';

/** The weights of the rule of order 8, for the samples 1 to 4 steps to either side. */
const WEIGHTS = [4 / 5, -1 / 5, 4 / 105, -1 / 280];

/** f'(0), where `sample(j)` is f(j * step). */
export function slopeOf(sample: (j: number) => number, step: number): number {
  return WEIGHTS.reduce((total, weight, j) => total + weight * (sample(j + 1) - sample(-j - 1)), 0) / step;
}

/** Samples to either side that are enough for a derivative of a derivative, and for `noiseIn`. */
export const STENCIL_RADIUS = 2 * WEIGHTS.length;

/** The most by which `slopeOf` magnifies an error in the samples. */
export function magnification(step: number): number {
  return (2 * WEIGHTS.reduce((total, weight) => total + Math.abs(weight), 0)) / step;
}

/** Each level cuts the truncation error by a factor of six, so that comparing two levels reveals it. */
export function stepAt(level: number, coarsest: number): number {
  return coarsest * 0.8 ** level;
}

/** The relative round-off of a sample, which has been through some tens of operations. */
export const SAMPLE_ROUND_OFF = 32 * Number.EPSILON;

/** `noiseIn` takes differences of this order, and so needs more samples than this. */
const NOISE_ORDER = 12;
/** sqrt(binomial(24, 12)): the factor by which those differences magnify independent errors. */
const NOISE_GAIN = 1644;
/** The largest of a few errors may be well below the largest that occurs. */
const NOISE_MARGIN = 3;

/**
 * The error in evenly spaced samples of a smooth function, from their differences of high order (Hamming's method).
 * A formula that cancels, such as sin(a + 1e6), has far more round-off than the size of its value suggests. A function
 * that the samples do not resolve also shows as noise.
 */
export function noiseIn(samples: Float64Array): number {
  const differences = samples.slice();
  for (let left = samples.length - 1; left >= samples.length - NOISE_ORDER; left--)
    for (let j = 0; j < left; j++) differences[j] = differences[j + 1] - differences[j];
  return (NOISE_MARGIN * supNorm(differences.subarray(0, -NOISE_ORDER))) / NOISE_GAIN;
}
