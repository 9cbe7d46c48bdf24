import { addScaled, dot, scale, sum } from '../../base/arrays.js';
import { projected, leastGaussianDirection } from './pursuit.js';
import { type Random, rankIn } from './random.js';

/** The entropy of N(0, 1). */
const UNIT_ENTROPY = Math.log(2 * Math.PI * Math.E) / 2;
const EULER = 0.5772156649015329;

/** Shifts and scales a sample to mean 0 and mean square 1, in place; returns the logarithm of its old spread. */
function standardise(y: Float64Array): number {
  const mean = sum(y) / y.length;
  for (let i = 0; i < y.length; i++) y[i] -= mean;
  const spread = Math.sqrt(dot(y, y) / y.length);
  scale(y, 1 / spread);
  return Math.log(spread);
}

/** Gram-Schmidt, in place; returns the entropy that it takes away. */
function whiten(columns: readonly Float64Array[]): number {
  return columns.reduce((total, y, j) => {
    for (const earlier of columns.slice(0, j)) addScaled(y, -dot(y, earlier) / y.length, earlier);
    return total + standardise(y);
  }, 0);
}

/**
 * How far a standardised sample's entropy is below a Gaussian's. The mass between a draw's two neighbours is
 * Beta(2, N - 1), so their distance measures the density there: at any scale, and with no bandwidth to choose.
 */
function negentropy(ascending: Float64Array): number {
  const n = ascending.length;
  // The extreme draws have one neighbour. Their constant is the one that is exact for an exponential tail.
  let total =
    Math.log(ascending[1] - ascending[0]) + Math.log(ascending[n - 1] - ascending[n - 2]) + 4 * EULER;
  for (let i = 2; i < n; i++) total += Math.log(ascending[i] - ascending[i - 2]) - (1 - EULER);
  return UNIT_ENTROPY - Math.log(n + 0.5) - total / n;
}

/** Makes a whitened sample Gaussian along a direction, by a monotone map; returns the negentropy that was there. */
function gaussianise(columns: readonly Float64Array[], direction: Float64Array, random: Random): number {
  const along = projected(columns, direction);
  const ascending = along.slice().sort();
  // Random scores, not quantiles: evenly spaced draws would bias the spacings that are measured later.
  const scores = random.normals(along.length).sort();
  standardise(scores);
  const shift = along.map((y) => scores[rankIn(ascending, y)] - y);
  columns.forEach((y, j) => addScaled(y, direction[j], shift));
  return negentropy(ascending);
}

/** The entropy of a coordinate that is known to be Gaussian, unbiased to order 1/N^2. */
export function gaussianEntropy(draws: Float64Array): number {
  const n = draws.length;
  return UNIT_ENTROPY + standardise(draws.slice()) + Math.log(n / (n - 2)) / 2;
}

/**
 * An upper bound on the entropy of a law on R^m, by projection pursuit on N draws. Invertible maps, whose effect on
 * the entropy is measured, take the sample toward N(0, I); the entropies of its coordinates are then added. That
 * leaves out any dependence that remains, so beyond terms of order m/N the estimate can only be too high.
 */
export function entropyAbove(draws: readonly Float64Array[], random: Random): number {
  const columns = draws.map((column) => column.slice());
  const [m, n] = [columns.length, columns[0]?.length];
  let entropy = m * UNIT_ENTROPY + whiten(columns);
  for (let round = 0; m > 1 && round < 3 * m; round++) {
    const direction = leastGaussianDirection(columns, random);
    if (!direction) break;
    // Each of the m - 1 numbers that were fitted to the sample biases it by 1/(2N).
    entropy += (m - 1) / (2 * n) - gaussianise(columns, direction, random) + whiten(columns);
  }
  // Coordinate j lost j degrees of freedom to the correlations that whitening fitted.
  return columns.reduce(
    (total, y, j) => total - negentropy(y.sort()) + Math.log((n - 2) / (n - 2 - j)) / 2,
    entropy,
  );
}
