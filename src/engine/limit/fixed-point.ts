import { addScaled, dot, scale, spanOf, supDistance, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { hull } from '../../formula/intervals/interval.js';
import { workToCover } from '../budget.js';
import { SIGNIFICANT_TAILS } from '../error-model.js';
import { steepest } from '../grid/field.js';
import { confiningRadius } from '../grid/gibbs-grid.js';
import { type Box, boxOf, contains, coverBox, type Grid, widen } from '../grid/grid.js';
import { type Law, type Policy, sampleLaw, type Values } from '../law.js';
import { overGaussians } from '../moments.js';
import { solveResolvent } from '../linear/resolvent.js';
import type { Solver } from '../solver.js';
import { kernelSpacings, shapeOf } from '../grid/spacing.js';
import { acceleration } from './anderson.js';
import { towardStationary } from './stationary.js';
import { type Needs, survey } from './survey.js';

/** A policy that the step leaves unchanged, with W/eta^2, which tends to a constant as eta shrinks. */
export interface FixedPoint {
  readonly eta: number;
  readonly policy: Policy;
  readonly scaledGaps: Values;
}

const MOST_SWEEPS = 400;
/** V changes after a survey, so this share is added to what that asks for. */
const SURVEY_SPARE = 0.1;

/**
 * A fixed point at a step size whose kernel a grid can resolve, to a relative `tolerance`, sought from V = `start`.
 * The search ends early if it comes upon one that is `known`.
 */
export function fixedPoint(
  solver: Solver,
  optimal: Policy,
  eta: number,
  tolerance: number,
  start = solver.optimalValue(),
  known?: FixedPoint,
): FixedPoint {
  const optimum = centredOptimum(solver);
  let V = addScaled(addScaled(start.slice(), -1, solver.optimalValue()), 1, optimum);
  const wide = optimal.map((law) => kernelGrid(solver, law, startingBox(solver, law, eta), eta));
  const surveyOf = (s: number): Needs | undefined => survey(solver, wide[s], boxOf(optimal[s].grid), V, eta);
  const needs = wide.map((_, s) => surveyOf(s));
  const startOn = (s: number, box?: Box): Law =>
    sampleLaw(
      box ? kernelGrid(solver, optimal[s], box, eta) : wide[s],
      (grid) => solver.gibbsLogDensity(grid, optimum),
      solver.stepGaussians(optimal[s].gaussians, eta, Infinity),
    );
  let policy = needs.map((need, s) => startOn(s, need && widen(need.box, SURVEY_SPARE)));

  /** The law, or a new start if a survey under the latest V asks for more than the one before. */
  function resurveyed(law: Law, s: number): Law {
    const before = needs[s];
    if (!before || !law.grid.transitions.steered) return law;
    const now = surveyOf(s);
    if (now && contains(boxOf(law.grid), now.box) && now.barrier <= (1 + SURVEY_SPARE) * before.barrier)
      return law;
    needs[s] = now && {
      box: [hull(now.box[0], boxOf(law.grid)[0])],
      barrier: Math.max(now.barrier, before.barrier),
    };
    return startOn(s, needs[s] && widen(needs[s].box, SURVEY_SPARE));
  }

  const relax = relaxation();
  const accelerate = acceleration();
  for (let sweep = 0, converged = 0, before = optimum; sweep < MOST_SWEEPS; sweep++) {
    const swept = policy.map((law, s) =>
      towardStationary(solver, law, V, eta, needs[s] && (1 + SURVEY_SPARE) * needs[s].barrier),
    );
    const starts = policy;
    const overruns = swept.map(({ escaped }) => escaped > SIGNIFICANT_TAILS * solver.accuracy.tail);
    policy = swept.map(({ law }, s) => (overruns[s] ? startOn(s, widen(boxOf(law.grid), 0.12)) : law));
    if (overruns.includes(true)) continue;
    const scaledGaps = scaledGapsOf(solver, policy, eta);
    const isAt = (gaps: Values): boolean =>
      supDistance(scaledGaps, gaps) <= (tolerance / 10) * supNorm(scaledGaps);
    if (known && isAt(known.scaledGaps)) return known;
    converged = isAt(before) ? converged + 1 : 0;
    if (converged === 2) {
      const next = policy.map(resurveyed);
      if (next.every((law, s) => law === policy[s])) return { eta, policy, scaledGaps };
      [policy, converged] = [next, 0];
    }
    before = scaledGaps;
    // A plain sweep must confirm convergence, since an accelerated one can stand still short of it.
    if (converged === 0) policy = policy.map((law, s) => accelerate(starts[s], law));
    V = relax(V, addScaled(optimum.slice(), -eta * eta, scaledGaps));
  }
  throw new UnresolvedError('found no limit: at this eta the policy and its value do not settle together.');
}

/** Aitken's dynamic relaxation: moves V toward its image by a share, which is 1 until the iteration overshoots. */
function relaxation(): (V: Values, image: Values) => Values {
  let share = 1;
  let before: Values | undefined;
  return (V, image) => {
    const residual = addScaled(image.slice(), -1, V);
    const turn = before && addScaled(before.slice(), -1, residual);
    const aitken = before && turn ? (share * dot(before, turn)) / dot(turn, turn) : 1;
    share = aitken > 0 ? Math.min(1, aitken) : share;
    before = residual;
    return addScaled(V.slice(), share, residual);
  };
}

/** V* less a constant, which changes neither the drift nor pi*. A large one would round away a small gap. */
function centredOptimum(solver: Solver): Values {
  const optimum = solver.optimalValue();
  return optimum.map((value) => value - optimum[0]);
}

/** The largest |db_j/da_axis| on a grid, summed in squares over j, for each axis. */
export function driftSlopes(solver: Solver, grid: Grid): number[] {
  return steepest(solver.drift(grid, solver.optimalValue()), grid);
}

/** Near pi* for small steps. A large one may be unstable in the best well and settle in any other. */
function startingBox(solver: Solver, { grid }: Law, eta: number): Box {
  const { tau, beta, gamma } = solver.mdp;
  if (eta * Math.max(...driftSlopes(solver, grid)) < 0.5) return widen(boxOf(grid), 0.02);
  const V = solver.optimalValue();
  const span = grid.transitions.steered ? gamma * spanOf(V) : 0;
  const radius =
    confiningRadius(grid, span - tau * Math.log(solver.accuracy.tail)) / Math.sqrt(1 - (eta * beta) / 2);
  return boxOf(grid).map((side) => hull(side, { lo: -radius, hi: radius }));
}

/** Fine enough for the kernel everywhere, since the barriers between wells matter however little mass they hold. */
function kernelGrid(solver: Solver, optimal: Law, box: Box, eta: number): Grid {
  const { accuracy } = solver;
  const cover = (spacings: number[]): Grid => {
    solver.budget.spend(workToCover(box, spacings));
    return coverBox(optimal.grid, box, spacings, accuracy);
  };
  const coarse = cover(optimal.grid.axes.map(({ spacing }) => spacing));
  const slopes = driftSlopes(solver, coarse);
  const variance = solver.noiseVariance(eta);
  const shapes = shapeOf(optimal, accuracy).map(({ curvature, ...shape }, axis) => {
    const stretch = (1 + eta * slopes[axis]) ** 2;
    // The limit is no narrower than one step's noise. A narrower pi* is integrated too, but not against the kernel.
    return {
      ...shape,
      stretch,
      curvature: Math.max(Math.min(curvature, 1 / variance), curvature - stretch / variance),
    };
  });
  return cover(kernelSpacings(coarse, box, shapes, accuracy, variance));
}

/** By (I - gamma P^pi) W = tau KL(pi || pi*), which keeps the relative accuracy that V* - V would lose. */
function scaledGapsOf(solver: Solver, policy: Policy, eta: number): Values {
  const { tau, beta, gamma } = solver.mdp;
  const optimum = centredOptimum(solver);
  const scaledKl = solver.perState(policy, (law) => {
    const { grid, mass } = law;
    const optimal = sampleLaw(grid, () => solver.gibbsLogDensity(grid, optimum), []);
    let kl = 0;
    for (let i = 0; i < mass.length; i++) {
      kl +=
        (mass[i] > 0 ? mass[i] * (Math.log(mass[i]) - optimal.logMass[i]) : 0) - (mass[i] - optimal.mass[i]);
    }
    return (
      kl / eta ** 2 +
      overGaussians(law, ({ isFrozen }) => (isFrozen ? 0 : beta ** 2 * scaledGaussianKl(eta * beta)))
    );
  });
  return solveResolvent(solver.transitions(policy), gamma, scale(scaledKl, tau));
}

/** KL/h^2 of the limit N(0, u) from N(0, 1), where u = 1/(1 - h/2) and h = beta eta. */
export function scaledGaussianKl(h: number): number {
  const x = h / 2;
  if (h < 1e-3) return (1 / 2 + x * (2 / 3 + x * (3 / 4 + (4 * x) / 5))) / 8;
  return (x / (1 - x) + Math.log1p(-x)) / (2 * h * h);
}
