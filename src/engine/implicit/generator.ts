// One step of (16) on a line of nodes is a matrix K. These are its generator A = (K - I)/eta, which at eta = 0 is
// that of the flow (15).
import { supNorm } from '../../base/arrays.js';
import { exp } from '../../base/exp.js';
import type { Axis } from '../grid/axis.js';
import { Band } from '../linear/band.js';
import { lagrangeCoefficients } from '../linear/interpolate.js';
import type { Move } from '../move.js';

/** Finite differences reach this many nodes either way, so their order is twice this. */
export const STENCIL = 10;

const TERMS = 2 * STENCIL + 1;

/** The Lagrange polynomial of each node of the stencil that lies right of its centre. Those on the left mirror them. */
const BASIS = lagrangeCoefficients(Array.from({ length: TERMS }, (_, j) => j - STENCIL)).slice(STENCIL + 1);

/**
 * The coefficients of E L(x + noise) in x, for each polynomial L of the basis in turn. This is exp(variance D^2 / 2) L,
 * with the variance in cells squared.
 */
export function smoothedBasis(move: Move, { spacing }: Axis): Float64Array {
  const variance = move.variance / spacing ** 2;
  const smoothed = new Float64Array(STENCIL * TERMS);
  BASIS.forEach((coefficients, j) => {
    for (let n = 0; n < TERMS; n++)
      for (let m = n, weight = 1; m < TERMS; m += 2, weight *= (variance * m * (m - 1)) / (m - n))
        smoothed[j * TERMS + n] += weight * coefficients[m];
  });
  return smoothed;
}

/**
 * For a kernel narrower than a cell. The chance of landing on a node is the mean of that node's Lagrange polynomial,
 * so the step has the Gaussian's moments up to the order of the stencil. Some of these chances are negative.
 * The ends of the grid reflect. `basis` is the move's `smoothedBasis`.
 */
export function differenceGenerator(
  { drift: [b], eta, variance }: Move,
  { spacing, count }: Axis,
  basis: Float64Array,
  old?: Band,
): Band {
  const band = Band.empty(count, STENCIL, old);
  const { rates } = band;
  const spread = variance / spacing ** 2;
  // The powers of the shift, in cells, over eta.
  const powers = new Float64Array(TERMS);
  powers[0] = 1 / eta;
  for (let i = 0; i < count; i++) {
    const shift = (eta * b[i]) / spacing;
    const row = band.row(i);
    // As for sin(pi x)/(pi x), the coefficient of x^n is below pi^n/n!.
    let degree = 0;
    for (let term = 1; degree < 2 * STENCIL && term > Number.EPSILON * spread; degree += 2) {
      powers[degree + 1] = shift * powers[degree];
      powers[degree + 2] = shift * powers[degree + 1];
      term *= (Math.PI * Math.PI * shift * shift) / ((degree + 1) * (degree + 2));
    }
    for (let j = 1, at = 0; j <= STENCIL; j++, at += TERMS) {
      let odd = 0,
        even = basis[at] * powers[0];
      for (let n = 2; n <= degree; n += 2) {
        odd += basis[at + n - 1] * powers[n - 1];
        even += basis[at + n] * powers[n];
      }
      rates[row + (i + j < count ? i + j : 2 * count - 1 - i - j)] += even + odd;
      rates[row + (i >= j ? i - j : j - i - 1)] += even - odd;
    }
    band.rates[row + i] = 0;
  }
  return band;
}

/**
 * How many nodes a sampled kernel must reach, either way. The jumps that climb a slope are rare, but they set the rate
 * of crossing. They are descents in reverse, and so no longer than those.
 */
export function kernelReach(
  { drift: [b], eta, variance }: Move,
  { spacing, count }: Axis,
  depth: number,
): number {
  return Math.min(count - 1, Math.ceil((eta * supNorm(b) + Math.sqrt(2 * depth * variance)) / spacing));
}

/** For a kernel that the grid resolves: the Gaussian of 8.2(v) at the nodes. What would leave the grid stays put. */
export function kernelGenerator(move: Move, axis: Axis, depth: number, old?: Band): Band {
  const {
    drift: [b],
    eta,
    variance,
  } = move;
  const { spacing, count } = axis;
  const band = Band.empty(count, kernelReach(move, axis, depth), old);
  const spread = variance / spacing ** 2;
  const [height, decay] = [1 / (eta * Math.sqrt(2 * Math.PI * spread)), Math.exp(-1 / spread)];
  for (let i = 0; i < count; i++) {
    const [row, shift] = [band.row(i), (eta * b[i]) / spacing];
    const [first, last] = [Math.max(0, i - band.reach), Math.min(count - 1, i + band.reach)];
    const nearest = Math.max(first, Math.min(last, i + Math.round(shift)));
    // Adding i to the shift would round it differently for each V, and that noise would hold back the steps.
    const offset = nearest - i - shift;
    const peak = height * exp((-offset * offset) / (2 * spread));
    // Outward from the peak, the ratio of neighbouring taps is a geometric sequence.
    for (let way = -1; way <= 1; way += 2) {
      let ratio = exp(-(way * offset + 0.5) / spread);
      for (let j = nearest, tap = peak; j >= first && j <= last && tap > 1e-300; j += way) {
        band.rates[row + j] = tap;
        tap *= ratio;
        ratio *= decay;
      }
    }
    band.rates[row + i] = 0;
  }
  return band;
}
