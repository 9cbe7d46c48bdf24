import { Matrix, solve } from 'ml-matrix';
import { dot, scale, sum } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import type { Grid } from '../grid/grid.js';
import { Law } from '../law.js';
import { combine } from '../linear/interpolate.js';

/** How many sweeps are remembered. */
const DEPTH = 8;
/** No mass is changed by more than this factor, so masses stay positive and tiny ones keep their size. */
const MOST_FACTOR = 2;
/** Tikhonov regularisation, for changes that are nearly dependent. */
const RIDGE = 1e-10;

/** The masses that a sweep gave, and how it changed their roots: as a unit vector, and that vector's length. */
interface Sweep {
  readonly result: Float64Array;
  readonly direction: Float64Array;
  readonly residual: number;
}

/**
 * Anderson acceleration of sweeps that stay on a grid. From where the last one started and ended, it gives the law to
 * start the next from. With one axis a sweep is a direct solve, and there is nothing to gain.
 */
export function acceleration(): (start: Law, result: Law) => Law {
  const sweepsOn = memoised<Grid, Sweep[]>(() => []);
  return (start, result) => {
    const { grid, mass, gaussians } = result;
    if (grid.axes.length < 2) return result;
    const change = mass.map((m, i) => Math.sqrt(m) - Math.sqrt(start.mass[i]));
    const residual = Math.sqrt(dot(change, change));
    if (residual === 0) return result;
    const sweeps = sweepsOn(grid);
    if (sweeps.push({ result: mass, direction: scale(change, 1 / residual), residual }) > DEPTH)
      sweeps.shift();
    const mixed = combine(
      bestWeights(sweeps),
      sweeps.map((sweep) => sweep.result),
    );
    for (let i = 0; i < mixed.length; i++)
      mixed[i] = Math.max(mass[i] / MOST_FACTOR, Math.min(mass[i] * MOST_FACTOR, mixed[i]));
    return new Law(grid, scale(mixed, 1 / sum(mixed)), gaussians);
  };
}

/** The weights, adding up to 1, for which the mixture of the sweeps' changes is shortest. */
function bestWeights(sweeps: readonly Sweep[]): number[] {
  const gram = new Matrix(sweeps.map((x) => sweeps.map((y) => dot(x.direction, y.direction))));
  const inverses = sweeps.map(({ residual }) => 1 / residual);
  const solution = solve(Matrix.eye(gram.rows, gram.rows, RIDGE).add(gram), Matrix.columnVector(inverses));
  const weights = solution.to1DArray().map((x, i) => x * inverses[i]);
  const total = sum(Float64Array.from(weights));
  return weights.map((weight) => weight / total);
}
