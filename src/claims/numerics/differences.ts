/** Derivatives by central differences: a route to them that knows nothing of the formulas under test. */

/** The weights of the rule of order 8, for the samples 1 to 4 steps to either side. */
const WEIGHTS = [4 / 5, -1 / 5, 4 / 105, -1 / 280];

/** How many steps to either side a derivative looks. */
export const STENCIL_REACH = WEIGHTS.length;

/** f'(0), where `sample(j)` is f(j * step). */
export function slopeOf(sample: (j: number) => number, step: number): number {
  return WEIGHTS.reduce((total, weight, j) => total + weight * (sample(j + 1) - sample(-j - 1)), 0) / step;
}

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
