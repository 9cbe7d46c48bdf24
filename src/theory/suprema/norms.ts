import { abs, max, mul, point, power, sum, type Interval } from '../../formula/intervals/interval.js';

type Matrix = readonly (readonly Interval[])[];

/** The Euclidean norm. */
export function norm(vector: readonly Interval[]): Interval {
  const entries = vector.filter((x) => x.lo !== 0 || x.hi !== 0);
  if (entries.length <= 1) return abs(entries[0] ?? point(0));
  return power(sum(entries.map((x) => power(x, 2))), 0.5);
}

/** The operator norm of a symmetric matrix: at least a row's length, at most the Frobenius norm or a row's sum. */
export function operatorNorm(matrix: Matrix): Interval {
  if (matrix.length <= 1) return norm(matrix[0] ?? []);
  const lengths = matrix.map(norm);
  const rowSum = matrix.map((row) => sum(row.map(abs))).reduce(max);
  return { lo: lengths.reduce(max).lo, hi: Math.min(norm(lengths).hi, rowSum.hi) };
}

export function outerSquare(vector: readonly Interval[]): Matrix {
  return vector.map((x, i) => vector.map((y, j) => (i === j ? power(x, 2) : mul(x, y))));
}
