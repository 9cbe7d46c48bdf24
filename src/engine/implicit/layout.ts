// A grid that follows a law only needs to resolve where its mass is. One that serves for all time must also hold the
// wells that are still empty, and resolve the barriers between them, relative to the little mass that lies there.
import { largest, spanOf, supNorm } from '../../base/arrays.js';
import { attempt, InputError, UnresolvedError } from '../../base/errors.js';
import { hull, type Interval } from '../../formula/intervals/interval.js';
import type { Accuracy } from '../accuracy.js';
import { workToCover } from '../budget.js';
import { ROUND_OFF } from '../error-model.js';
import { steepest } from '../grid/field.js';
import { confiningRadius, GIBBS_LEEWAY } from '../grid/gibbs-grid.js';
import { boxOf, coverBox, type Grid, gridOn } from '../grid/grid.js';
import { sharpnessOver } from '../grid/sharpness.js';
import { kernelSpacings, spacingsFor } from '../grid/spacing.js';
import type { Law, Values } from '../law.js';
import type { Solver } from '../solver.js';
import type { Move } from '../move.js';
import { reachOf } from '../step/transport.js';
import { STENCIL } from './generator.js';

/** What one state's grid needs, for all the time that V stays within GIBBS_LEEWAY. */
export interface Layout {
  readonly range: Interval;
  readonly spacing: number;
  /** Whether that spacing resolves the step's kernel. If not, it suits finite differences. */
  readonly resolvesKernel: boolean;
}

/** Up to this eta |db/da|, a run stays near where the flow would take it. */
const GENTLE_STEP = 0.5;
const MOST_NODES = 1e5;

/**
 * Undefined if no grid of a useful size will do, or a formula is unbounded or undefined far from the run, which is no
 * reason to stop it. `eta` must be positive.
 */
export function layoutFor(solver: Solver, law: Law, V: Values, eta: number): Layout | undefined {
  const layout = attempt(InputError, () => attempt(UnresolvedError, () => findLayout(solver, law, V, eta)));
  return layout instanceof Error ? undefined : layout;
}

function findLayout(solver: Solver, law: Law, V: Values, eta: number): Layout {
  const { accuracy } = solver;
  const coarse = coarseGridFor(solver, law, V, eta);
  const [range] = boxOf(coarse);
  const move = solver.moveOn(coarse, V, eta);
  const [slope] = steepest(move.drift, coarse);
  // The noise of one step keeps a law from getting any narrower than that.
  const curvature = Math.min(2 * eta * slope, 1) / move.variance;
  const shapes = [{ curvature, roughness: 0, stretch: (1 + eta * slope) ** 2, distortion: 0 }];
  const [forKernel] = kernelSpacings(coarse, [range], shapes, accuracy, move.variance);
  let [spacing] = spacingsFor(coarse, [range], shapes, accuracy, 0);
  // Round-off hides a smaller error in the sum of a stencil's terms.
  const tolerance = Math.max(Math.exp(-accuracy.depth), (2 * STENCIL + 1) * ROUND_OFF);
  while (spacing > forKernel) {
    const grid = gridOver(solver, law, range, spacing);
    const there = solver.moveOn(grid, V, eta);
    const excess = truncationError(law, grid, there, accuracy) / tolerance;
    // Finite differences are stable while a step moves by less than a cell.
    const isShort = Math.max(Math.sqrt(move.variance), eta * supNorm(there.drift[0])) < spacing;
    if (excess <= 1 && isShort) return { range, spacing, resolvesKernel: false };
    const shrink = 0.98 * excess ** (-1 / (2 * STENCIL)) || 0;
    spacing = Math.max(forKernel, spacing * Math.max(0.5, Math.min(0.95, shrink)));
  }
  return { range, spacing, resolvesKernel: true };
}

function gridOver({ accuracy, budget }: Solver, { grid }: Law, range: Interval, spacing: number): Grid {
  if (!((range.hi - range.lo) / spacing < MOST_NODES))
    throw new UnresolvedError(`the wells of state "${grid.state.name}" need too fine a grid.`);
  budget.spend(workToCover([range], [spacing]));
  return coverBox(grid, [range], [spacing], accuracy);
}

/** A coarse grid over everywhere that a law may ever go. */
function coarseGridFor(solver: Solver, law: Law, V: Values, eta: number): Grid {
  const { accuracy, mdp } = solver;
  const [occupied] = reachOf(law, solver.moveOn(law.grid, V, eta), accuracy);
  const drop = GIBBS_LEEWAY - Math.log(accuracy.tail);
  const radius = outerRadius(solver, law, V, drop) / Math.sqrt(1 - (eta * mdp.beta) / 2);
  const outer = hull(occupied, { lo: -radius, hi: radius });
  const spacing = Math.min(0.4 / sharpnessOver(law.grid, [outer])[0], radius / 100);
  const whole = gridOver(solver, law, outer, spacing);
  const move = solver.moveOn(whole, V, eta);
  const logRatios = logGibbsRatios(move, whole);
  const cropped = (levels: Float64Array, depth: number): Grid => {
    const reached = logCeiling(levels, logRatios).map((level) => Number(level > -depth));
    const [lo, hi] = [reached.indexOf(1), reached.lastIndexOf(1)].map((i) => whole.points[0][i]);
    return gridOver(solver, law, hull(occupied, { lo: lo - spacing, hi: hi + spacing }), spacing);
  };

  // A step widens the law as a higher temperature would, by a factor of up to 1/(1 - eta |db/da| / 2).
  const heatOn = (grid: Grid): number => eta * steepest(solver.moveOn(grid, V, eta).drift, grid)[0];
  const levels = logMassesOn(whole, law, accuracy);
  const heat = heatOn(cropped(levels, drop));
  if (heat < GENTLE_STEP) return cropped(levels, drop / (1 - heat / 2));
  // A larger step may throw mass into any well.
  const [b] = move.drift;
  return cropped(
    levels.map((level, i) => (b[i] > 0 && b[i + 1] <= 0 ? 0 : level)),
    2 * drop,
  );
}

/** A radius beyond which Q is everywhere `drop` tau below its value wherever the law has mass. */
function outerRadius(solver: Solver, { grid, logMass }: Law, V: Values, drop: number): number {
  const { tau, gamma } = solver.mdp;
  const [atOrigin] = gridOn(grid, [{ first: 0, spacing: 1, count: 1 }], solver.accuracy).penalised.value;
  const least = Math.log(solver.accuracy.tail);
  const deficit = largest(
    logMass.map((log, i) => (log > least ? atOrigin - grid.penalised.value[i] + tau * log : 0)),
  );
  return confiningRadius(
    grid,
    tau * drop + Math.max(0, deficit) + (grid.transitions.steered ? gamma * spanOf(V) : 0),
  );
}

/** The logarithm of the ratio of the flow's stationary density at each node to that at the node before. */
function logGibbsRatios({ drift: [b], eta, variance }: Move, { axes: [{ spacing }] }: Grid): Float64Array {
  return b.map((here, i) => (i === 0 ? 0 : ((here + b[i - 1]) * spacing * eta) / variance));
}

/** The logarithms of a law's masses, each at the nearest node of another grid. */
function logMassesOn({ size, axes: [{ first, spacing }] }: Grid, law: Law, { tail }: Accuracy): Float64Array {
  const levels = new Float64Array(size).fill(-Infinity);
  law.mass.forEach((mass, node) => {
    const i = Math.max(0, Math.min(size - 1, Math.round((law.grid.points[0][node] - first) / spacing)));
    if (mass > tail) levels[i] = Math.max(levels[i], law.logMass[node]);
  });
  return levels;
}

/** About the most mass that each node will ever hold: what is in balance with mass elsewhere, up to 1. */
function logCeiling(logMasses: Float64Array, logRatios: Float64Array): Float64Array {
  const [ceiling, size] = [logMasses.slice(), logMasses.length];
  for (let i = 1; i < size; i++)
    ceiling[i] = Math.min(0, Math.max(ceiling[i], ceiling[i - 1] + logRatios[i]));
  for (let i = size - 1; i > 0; i--)
    ceiling[i - 1] = Math.min(0, Math.max(ceiling[i - 1], ceiling[i] - logRatios[i]));
  return ceiling;
}

/**
 * The relative error of finite differences on the stationary density: its first difference that they neglect.
 * A barrier counts as much as the lesser of the wells on its two sides, and an outer slope as much as its own mass.
 */
function truncationError(law: Law, grid: Grid, move: Move, accuracy: Accuracy): number {
  const logRatios = logGibbsRatios(move, grid);
  const fromLeft = logCeiling(logMassesOn(grid, law, accuracy), logRatios);
  const fromRight = fromLeft.slice();
  for (let i = 1, j = grid.size - 2; j >= 0; i++, j--) {
    fromLeft[i] = Math.max(fromLeft[i], fromLeft[i - 1]);
    fromRight[j] = Math.max(fromRight[j], fromRight[j + 1]);
  }
  const ratios = logRatios.map(Math.exp);
  let worst = 0;
  for (let i = STENCIL; i < grid.size - STENCIL; i++) {
    let difference = 1;
    for (let j = 1, binomial = 1, up = 1, down = 1; j <= STENCIL; j++) {
      binomial *= (j - 1 - STENCIL) / (STENCIL + j);
      difference += binomial * ((up *= ratios[i + j]) + (down /= ratios[i - j + 1]));
    }
    worst = Math.max(worst, Math.abs(difference) * Math.exp(Math.min(fromLeft[i], fromRight[i])));
  }
  // The next term of the series for a derivative is the difference, over its central coefficient and its order.
  return worst / (2 * STENCIL + 1);
}
