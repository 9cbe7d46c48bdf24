import { addScaled, largest, scale, spanOf, sum } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { GaussianKernel } from '../step/gaussian.js';
import { Gridding, writeCentres } from '../step/gridding.js';
import type { Grid } from '../grid/grid.js';
import { Blocks } from './blocks.js';
import { stationaryVector } from './gth.js';
import { Law, type Values } from '../law.js';
import type { Solver } from '../solver.js';

const SMOOTHING_STEPS = 3;
const DEEPEST_LOG = 690;

/**
 * Moves a law toward the one that the step leaves unchanged while V is frozen. Iterating the step would stall
 * between wells, so mass is balanced between blocks of nodes by a direct solve, and only smoothed within them.
 * With one axis a block is a node, and one call is exact. Also returns the mass that a step loses off the grid.
 */
export function towardStationary(
  solver: Solver,
  law: Law,
  V: Values,
  eta: number,
): { law: Law; escaped: number } {
  const { grid, gaussians } = law;
  if (grid.axes.length === 0) return { law, escaped: 0 };
  const { drift, variance } = solver.moveOn(grid, V, eta);
  const cut = Math.exp(
    -Math.min(highestBarrier(solver, grid, V) + solver.accuracy.depth + Math.log(3 * grid.size), DEEPEST_LOG),
  );
  const kernels = grid.axes.map(
    ({ spacing, count }) => new GaussianKernel(variance / spacing ** 2, cut, count),
  );
  const centres = grid.axes.map((nodes, axis) => writeCentres(grid.points[axis], drift[axis], eta, nodes));
  const blocks = new Blocks(grid.axes, grid.size);
  const shares = blocks.sharesOf(law.mass);
  const rows = blocks.chain(shares, centres, kernels);
  const root = blocks.blockOf[law.mass.indexOf(largest(law.mass))];
  // What is thrown clear of the grid comes back in time; it counts as escaped below, if there is any to speak of.
  for (const row of rows) if (sum(row) < 1e-3) row[root] += 1e-3;
  const weights = stationaryVector(rows, root);
  if (!weights) {
    throw new UnresolvedError(
      `cannot resolve the limit in state "${grid.state.name}": the chance of crossing between its wells underflows.`,
    );
  }

  const gridding = new Gridding(grid.axes, kernels);
  let mass: Float64Array = shares.map((share, i) => weights[blocks.blockOf[i]] * share);
  let escaped = 0;
  for (let smoothing = 0; smoothing < SMOOTHING_STEPS; smoothing++) {
    solver.charge(grid);
    ({ mass, outside: escaped } = gridding.apply({ mass, centres }));
    scale(mass, 1 / sum(mass));
  }
  return { law: new Law(grid, mass, gaussians), escaped };
}

/** The oscillation of psi in (36): the penalty is concave, so no barrier between wells is higher. */
function highestBarrier(solver: Solver, grid: Grid, V: Values): number {
  const psi = addScaled(
    addScaled(solver.actionValue(grid, V), -1, grid.penalised.value),
    1,
    grid.reward.value,
  );
  return spanOf(psi) / solver.mdp.tau;
}
