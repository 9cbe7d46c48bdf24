import { addScaled, largest, scale, spanOf, sum, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { PRODUCT_WORK } from '../budget.js';
import { GaussianKernel } from '../step/gaussian.js';
import { Gridding, writeCentres } from '../step/gridding.js';
import type { Grid } from '../grid/grid.js';
import { Blocks } from './blocks.js';
import { stationaryVector } from './gth.js';
import { Law, type Values } from '../law.js';
import type { Solver } from '../solver.js';

const SMOOTHING_STEPS = 3;
/** Filling, scanning and back-substituting go over the whole band, on both sides. */
const PASSES_OVER_MATRIX = 5;
/** exp(-this) is near the least positive double. */
const DEEPEST_LOG = 690;

/**
 * Moves a law toward the one that the step leaves unchanged while V is frozen. Iterating the step would stall
 * between wells, so this is iterative aggregation: mass is balanced between blocks of nodes by a direct solve, and
 * smoothed within them by steps. With one axis a block is usually a node, and one call is exact.
 * Also returns the mass that a step loses off the grid. `barrier` bounds the logarithm of the odds against leaving a well.
 */
export function towardStationary(
  solver: Solver,
  law: Law,
  V: Values,
  eta: number,
  barrier = Infinity,
): { law: Law; escaped: number } {
  const { grid, gaussians } = law;
  if (grid.axes.length === 0) return { law, escaped: 0 };
  const { drift, variance } = solver.moveOn(grid, V, eta);
  const highest = Math.min(barrier, highestBarrier(solver, grid, V));
  const cut = Math.exp(-Math.min(highest + solver.accuracy.depth + Math.log(3 * grid.size), DEEPEST_LOG));
  const kernels = grid.axes.map(
    ({ spacing, count }) => new GaussianKernel(variance / spacing ** 2, cut, count),
  );
  const centres = grid.axes.map((nodes, axis) => writeCentres(grid.points[axis], drift[axis], eta, nodes));
  // These kernels are cut far out, so they can have many more taps than those of an ordinary step.
  const taps = kernels.reduce((total, { radius }) => total * radius, grid.size);
  solver.charge(grid, SMOOTHING_STEPS);
  solver.budget.spend(PRODUCT_WORK * (SMOOTHING_STEPS + 1) * taps);
  const jumps = grid.axes.map(
    ({ spacing }, axis) => kernels[axis].radius + (eta * supNorm(drift[axis])) / spacing + 1,
  );
  const blocks = new Blocks(grid.axes, grid.size, jumps);
  solver.budget.spend(PASSES_OVER_MATRIX * PRODUCT_WORK * blocks.nodes.length * blocks.reach);
  const shares = blocks.sharesOf(law.mass);
  const band = blocks.chain(shares, centres, kernels);
  const root = blocks.blockOf[law.mass.indexOf(largest(law.mass))];
  // Mass that leaves the grid is sent toward the root, to keep the chain connected. It is counted as escaped below.
  for (let block = 0; block < band.size; block++) {
    const middle = band.row(block) + block;
    if (sum(band.rates.subarray(middle - band.reach, middle + band.reach + 1)) < 1e-3)
      band.rates[middle + Math.sign(root - block)] += 1e-3;
  }
  const weights = stationaryVector(band, root, solver.budget);
  if (!weights) {
    throw new UnresolvedError(
      `cannot resolve the limit in state "${grid.state.name}": the chance of crossing between its wells underflows.`,
    );
  }

  const gridding = new Gridding(grid.axes, kernels);
  let mass: Float64Array = shares.map((share, i) => weights[blocks.blockOf[i]] * share);
  let escaped = 0;
  for (let smoothing = 0; smoothing < SMOOTHING_STEPS; smoothing++) {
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
