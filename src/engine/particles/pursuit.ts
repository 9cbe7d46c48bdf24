import { addScaled, dot, scale } from '../../base/arrays.js';
import type { Random } from './random.js';

// Negentropy is about ODD E[y g]^2 + EVEN (E[g] - sqrt(1/2))^2, for g = exp(-y^2/2) and y of variance 1.
const ODD = 36 / (8 * Math.sqrt(3) - 9);
const EVEN = 24 / (16 * Math.sqrt(3) - 27);

const RANDOM_STARTS = 2;
const MOST_ITERATIONS = 8;

/** The projection of each draw on a direction. */
export function projected(columns: readonly Float64Array[], direction: Float64Array): Float64Array {
  return columns.reduce(
    (total, y, j) => addScaled(total, direction[j], y),
    new Float64Array(columns[0].length),
  );
}

const unit = (w: Float64Array): Float64Array => scale(w, 1 / Math.sqrt(dot(w, w)));

/** A smooth approximation of a projection's negentropy, with its first derivative at each draw and its mean second. */
function contrastOf(y: Float64Array): { value: number; slopes: Float64Array; curvature: number } {
  const n = y.length;
  const slopes = new Float64Array(n);
  let [odd, even, curvature] = [0, -Math.SQRT1_2, 0];
  for (let i = 0; i < n; i++) {
    slopes[i] = Math.exp((-y[i] * y[i]) / 2) / n;
    odd += y[i] * slopes[i];
    even += slopes[i];
  }
  for (let i = 0; i < n; i++) {
    const square = y[i] * y[i];
    curvature += slopes[i] * (ODD * odd * y[i] * (square - 3) + EVEN * even * (square - 1));
    slopes[i] *= ODD * odd * (1 - square) - EVEN * even * y[i];
  }
  return { value: ODD * odd * odd + EVEN * even * even, slopes, curvature };
}

/** A direction in which a whitened sample is clearly not Gaussian, by the fixed-point iteration of FastICA. */
export function leastGaussianDirection(
  columns: readonly Float64Array[],
  random: Random,
): Float64Array | undefined {
  const [m, n] = [columns.length, columns[0].length];
  const byAxis = columns.map((y) => contrastOf(y).value);
  const bestAxis = Float64Array.from(byAxis, (_, j) => Number(j === byAxis.indexOf(Math.max(...byAxis))));
  // A Gaussian sample seldom has a direction with this much negentropy.
  let best: { value: number; direction?: Float64Array } = { value: (2 * m + 5) / n };
  for (let start = 0; start <= RANDOM_STARTS && !best.direction; start++) {
    let direction = start === 0 ? bestAxis : unit(random.normals(m));
    for (let iteration = 0, turn = 1; iteration < MOST_ITERATIONS && turn > 1e-5; iteration++) {
      const { value, slopes, curvature } = contrastOf(projected(columns, direction));
      if (value > best.value) best = { value, direction };
      const next = unit(direction.map((w, j) => dot(columns[j], slopes) - curvature * w));
      turn = 1 - Math.abs(dot(next, direction));
      direction = next;
    }
  }
  return best.direction;
}
