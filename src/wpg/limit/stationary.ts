import { addScaled, largest, scale, spanOf, sum } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { zeros } from '../../base/memory.js';
import { Bell } from '../step/bell.js';
import { Canvas, type Painted } from '../step/canvas.js';
import type { Grid } from '../grid/grid.js';
import { stationaryVector } from './gth.js';
import { Law, type Values } from '../law.js';
import type { Solver } from '../solver.js';

/** How many blocks of nodes go to the direct solver, by the number of axes. */
const MOST_BLOCKS = [1, 2000, 350, 512];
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
  const bells = grid.axes.map(({ spacing, count }) => new Bell(variance / spacing ** 2, cut, count));
  const canvas = new Canvas(grid.axes, bells);
  const step = (mass: Float64Array, pick = (all: Float64Array): Float64Array => all): Painted =>
    canvas.paint({ mass, points: grid.points.map(pick), drift: drift.map(pick), eta });
  const { blocks, blockOf } = partition(grid);
  const inner = blocks.map((nodes) => {
    const mass = Float64Array.from(nodes, (i) => Math.max(law.mass[i], 1e-300));
    return scale(mass, 1 / sum(mass));
  });
  const rows = blocks.map((nodes, block) => {
    const landed = step(inner[block], (all) => Float64Array.from(nodes, (i) => all[i])).mass;
    const row = new Float64Array(blocks.length);
    for (let i = 0; i < landed.length; i++) row[blockOf[i]] += landed[i];
    return row;
  });
  const root = blockOf[law.mass.indexOf(largest(law.mass))];
  // What is thrown clear of the grid comes back in time; it counts as escaped below, if there is any to speak of.
  for (const row of rows) if (sum(row) < 1e-3) row[root] += 1e-3;
  const weights = stationaryVector(rows, root);
  if (!weights) {
    throw new UnresolvedError(
      `cannot resolve the limit in state "${grid.state.name}": the chance of crossing between its wells underflows.`,
    );
  }

  let [mass, escaped] = [zeros(grid.size), 0];
  blocks.forEach((nodes, block) => nodes.forEach((i, j) => (mass[i] = weights[block] * inner[block][j])));
  for (let smoothing = 0; smoothing < SMOOTHING_STEPS; smoothing++) {
    solver.charge(grid);
    ({ mass, outside: escaped } = step(mass));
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

function partition({ axes, size }: Grid): { blocks: number[][]; blockOf: Int32Array } {
  const countAt = (side: number): number =>
    axes.reduce((total, { count }) => total * Math.ceil(count / side), 1);
  let side = 1;
  while (countAt(side) > MOST_BLOCKS[axes.length]) side++;
  const blocks = Array.from({ length: countAt(side) }, (): number[] => []);
  const blockOf = new Int32Array(size);
  for (let i = 0; i < size; i++) {
    for (const { count, stride } of axes) {
      blockOf[i] = blockOf[i] * Math.ceil(count / side) + Math.floor((Math.floor(i / stride) % count) / side);
    }
    blocks[blockOf[i]].push(i);
  }
  return { blocks, blockOf };
}
