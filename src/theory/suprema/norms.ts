import { abs, max, mul, point, power, sum, type Interval } from '../../formula/intervals/interval.js';

type Matrix = readonly (readonly Interval[])[];

/** The Euclidean norm. */
export function norm(vector: readonly Interval[]): Interval {
  const entries = vector.filter((x) => x.lo !== 0 || x.hi !== 0);
  if (entries.length <= 1) return abs(entries[0] ?? point(0));
  return power(sum(entries.map((x) => power(x, 2))), 0.5);
}

const POWER_STEPS = 30;

/** |H v|/|v|, for the v that the power method reaches from `start`. Any v gives a lower bound on the norm of H. */
function stretch(matrix: Matrix, start: readonly Interval[]): number {
  let v = start.map(({ lo }) => lo);
  for (let step = 0; step < POWER_STEPS; step++) {
    const length = Math.hypot(...v);
    v = matrix.map((row) => row.reduce((total, { lo }, j) => total + lo * (v[j] / length), 0));
  }
  if (!v.every(Number.isFinite)) return 0;
  const image = matrix.map((row) => sum(row.map((entry, j) => mul(entry, point(v[j])))));
  return mul(norm(image), power(norm(v.map(point)), -1)).lo || 0;
}

/**
 * The operator norm of a symmetric matrix: at least a row's length, at most the Frobenius norm or a row's sum.
 * At a single action, where the entries are narrow, the power method sharpens the lower end.
 */
export function operatorNorm(matrix: Matrix): Interval {
  if (matrix.length <= 1) return norm(matrix[0] ?? []);
  const lengths = matrix.map(norm);
  const rowSum = matrix.map((row) => sum(row.map(abs))).reduce(max);
  const longest = lengths.reduce(max);
  const isNarrow = longest.lo > (1 - 1e-9) * longest.hi;
  const stretched = isNarrow ? stretch(matrix, matrix[lengths.findIndex(({ lo }) => lo === longest.lo)]) : 0;
  return { lo: Math.max(longest.lo, stretched), hi: Math.min(norm(lengths).hi, rowSum.hi) };
}

export function outerSquare(vector: readonly Interval[]): Matrix {
  return vector.map((x, i) => vector.map((y, j) => (i === j ? power(x, 2) : mul(x, y))));
}
