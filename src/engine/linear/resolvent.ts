import { LuDecomposition, Matrix } from 'ml-matrix';
import { Arena } from '../../base/arena.js';
import { addConstant, addScaled, dot, largest, scale, smallest, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { applyRows, incompleteLu, type SparseRow } from './sparse.js';

const MOST_DENSE_STATES = 16;
const KRYLOV_DIMENSION = 40;
const MOST_RESTARTS = 200;
/** In iterations, factoring costs about this, and a third of a row's length. */
const FACTORING_COST = 10;

interface Factors {
  readonly solve: (residual: Float64Array) => Float64Array;
  /** The iterations of their first solve, and what the later ones have needed beyond that. */
  freshIterations?: number;
  wasted: number;
}

/** (I - gamma P)^-1 rhs, to round-off. */
export function solveResolvent(rows: readonly SparseRow[], gamma: number, rhs: Float64Array): Float64Array {
  return new Resolvent(gamma).solve(rows, rhs);
}

/** Solves (I - gamma P) x = rhs for a slowly changing P, reusing the factors of an earlier one. */
export class Resolvent {
  private factors?: Factors;

  /** Residuals below `negligible` are not pursued. */
  constructor(
    private readonly gamma: number,
    private readonly negligible = 0,
    private readonly arena = new Arena(0),
  ) {}

  /**
   * For a P whose rows sum to 1. A constant that all rewards share is worth 1/(1 - gamma) times itself exactly, so it is
   * kept out of the solve, which would amplify its round-off by that factor again.
   */
  values(rows: readonly SparseRow[], rewards: Float64Array, guess?: Float64Array): Float64Array {
    const shared = Math.max(0, smallest(rewards)) + Math.min(0, largest(rewards));
    const worth = shared / (1 - this.gamma);
    const less = (x: Float64Array, amount: number): Float64Array => addConstant(this.arena.copy(x), -amount);
    return addConstant(this.solve(rows, less(rewards, shared), guess && less(guess, worth)), worth);
  }

  /** A `guess` only saves time. */
  solve(rows: readonly SparseRow[], rhs: Float64Array, guess?: Float64Array): Float64Array {
    if (rows.length <= MOST_DENSE_STATES) return solveDense(rows, this.gamma, rhs);
    const { arena } = this;
    const cost =
      FACTORING_COST + rows.reduce((total, { targets }) => total + targets.length, 0) / (3 * rows.length);
    const operator = (x: Float64Array): Float64Array =>
      addScaled(scale(applyRows(rows, x, arena), -this.gamma), 1, x);
    const x = (guess ?? rhs).slice();
    for (let restart = 0, iterations = 0; restart < MOST_RESTARTS; restart++) {
      const residual = addScaled(arena.copy(rhs), -1, operator(x));
      const tolerance = Math.max(this.negligible, 32 * Number.EPSILON * Math.max(supNorm(x), supNorm(rhs)));
      if (supNorm(residual) <= tolerance) {
        if (this.factors) this.dropIfStale(this.factors, iterations, cost);
        return x;
      }
      // Long rows are costly to factor, and their chain mixes so fast that it seldom needs a preconditioner.
      if (!this.factors && cost <= iterations + KRYLOV_DIMENSION)
        [this.factors, iterations] = [{ solve: incompleteLu(rows, this.gamma), wasted: 0 }, 0];
      iterations += reduceResidual(
        operator,
        (r) => this.factors?.solve(arena.copy(r)) ?? arena.copy(r),
        x,
        residual,
        tolerance / 2,
      );
    }
    throw new UnresolvedError('the linear system for the values did not converge; gamma is too close to 1.');
  }

  /** Stale factors are dropped once they have caused as many extra iterations as new ones would cost. */
  private dropIfStale(factors: Factors, iterations: number, cost: number): void {
    factors.wasted += iterations - (factors.freshIterations ??= iterations);
    if (factors.wasted > cost) this.factors = undefined;
  }
}

function solveDense(rows: readonly SparseRow[], gamma: number, rhs: Float64Array): Float64Array {
  const size = rows.length;
  const [matrix, column, x] = [Matrix.eye(size), new Matrix(size, 1), new Float64Array(size)];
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

/** One cycle of generalised conjugate residuals. Updates x and its residual in place, and counts the iterations. */
function reduceResidual(
  operator: (x: Float64Array) => Float64Array,
  precondition: (x: Float64Array) => Float64Array,
  x: Float64Array,
  residual: Float64Array,
  tolerance: number,
): number {
  const basis: { direction: Float64Array; image: Float64Array }[] = [];
  while (basis.length < KRYLOV_DIMENSION && supNorm(residual) > tolerance) {
    const direction = precondition(residual);
    const image = operator(scale(direction, 1 / supNorm(direction)));
    for (const earlier of basis) {
      const overlap = dot(image, earlier.image);
      addScaled(image, -overlap, earlier.image);
      addScaled(direction, -overlap, earlier.direction);
    }
    const length = Math.sqrt(dot(image, image));
    if (!(length > 0)) break;
    basis.push({ direction: scale(direction, 1 / length), image: scale(image, 1 / length) });
    const stride = dot(residual, image);
    addScaled(x, stride, direction);
    addScaled(residual, -stride, image);
  }
  return basis.length;
}
