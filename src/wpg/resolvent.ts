import { LuDecomposition, Matrix } from 'ml-matrix';
import { addScaled, dot, scale, supNorm, zeros } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';

/** One row of a transition matrix. A target may appear more than once; its shares add. */
export interface SparseRow {
  readonly targets: readonly number[];
  readonly probabilities: Float64Array;
}

const MOST_DENSE_STATES = 24;
const KRYLOV_DIMENSION = 40;
const MOST_RESTARTS = 500;

/** P x. */
export function applyRows(rows: readonly SparseRow[], x: Float64Array): Float64Array {
  const result = zeros(rows.length);
  for (let s = 0; s < rows.length; s++) result[s] = applyRow(rows[s], x);
  return result;
}

function applyRow({ targets, probabilities }: SparseRow, x: Float64Array): number {
  let total = 0;
  for (let j = 0; j < targets.length; j++) total += probabilities[j] * x[targets[j]];
  return total;
}

/** (I - gamma P)^-1 rhs, to round-off. A `guess` only saves time. */
export function solveResolvent(
  rows: readonly SparseRow[],
  gamma: number,
  rhs: Float64Array,
  guess?: Float64Array,
): Float64Array {
  if (rows.length <= MOST_DENSE_STATES) return solveDense(rows, gamma, rhs);
  const x = guess?.slice() ?? zeros(rows.length);
  for (let restart = 0; restart < MOST_RESTARTS; restart++) {
    const residual = addScaled(rhs.slice(), -1, applyOperator(rows, gamma, x));
    const tolerance = 16 * Number.EPSILON * Math.max(supNorm(x), supNorm(rhs));
    if (!(supNorm(residual) > tolerance)) return x;
    reduceResidual(rows, gamma, x, residual, tolerance);
  }
  throw new UnresolvedError('the linear system for the values did not converge; gamma is too close to 1.');
}

function solveDense(rows: readonly SparseRow[], gamma: number, rhs: Float64Array): Float64Array {
  const size = rows.length;
  const [matrix, column, x] = [Matrix.eye(size), new Matrix(size, 1), zeros(size)];
  for (let s = 0; s < size; s++) {
    const { targets, probabilities } = rows[s];
    for (let j = 0; j < targets.length; j++)
      matrix.set(s, targets[j], matrix.get(s, targets[j]) - gamma * probabilities[j]);
    column.set(s, 0, rhs[s]);
  }
  const solution = new LuDecomposition(matrix).solve(column);
  for (let s = 0; s < size; s++) x[s] = solution.get(s, 0);
  return x;
}

function applyOperator(rows: readonly SparseRow[], gamma: number, x: Float64Array): Float64Array {
  return addScaled(scale(applyRows(rows, x), -gamma), 1, x);
}

/** One cycle of generalised conjugate residuals, preconditioned by a Gauss-Seidel sweep each way. Updates x in place. */
function reduceResidual(
  rows: readonly SparseRow[],
  gamma: number,
  x: Float64Array,
  residual: Float64Array,
  tolerance: number,
): void {
  const basis: { direction: Float64Array; image: Float64Array }[] = [];
  while (basis.length < KRYLOV_DIMENSION && supNorm(residual) > tolerance / 2) {
    const direction = zeros(rows.length);
    for (let s = 0; s < rows.length; s++) direction[s] = residual[s] + gamma * applyRow(rows[s], direction);
    for (let s = rows.length - 1; s >= 0; s--)
      direction[s] = residual[s] + gamma * applyRow(rows[s], direction);
    scale(direction, 1 / supNorm(direction));
    const image = applyOperator(rows, gamma, direction);
    for (const earlier of basis) {
      const overlap = dot(image, earlier.image);
      addScaled(image, -overlap, earlier.image);
      addScaled(direction, -overlap, earlier.direction);
    }
    const length = Math.sqrt(dot(image, image));
    if (!(length > 0)) return;
    basis.push({ direction: scale(direction, 1 / length), image: scale(image, 1 / length) });
    const stride = dot(residual, image);
    addScaled(x, stride, direction);
    addScaled(residual, -stride, image);
  }
}
