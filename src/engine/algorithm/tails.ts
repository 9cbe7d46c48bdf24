import { largest } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { format } from '../../base/wide.js';
import { isBounded } from '../../formula/intervals/interval.js';
import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import type { Mdp } from '../../problem/mdp.js';
import type { StepSizes } from '../../problem/step-sizes.js';
import type { Bellman } from '../bellman.js';
import { DIVERGED } from '../error-model.js';
import { modelOf } from '../grid/grid.js';
import { boundsOver, curvatureBound } from '../tails/bounds.js';
import { Tails } from '../tails/tails.js';
import { CriticSolver } from './solver.js';

/** The most by which the drift grows with the distance, far from the origin. */
function stiffnessOf({ mdp, sites }: Bellman): number {
  const curvatures = sites.map((site) =>
    site.coordinates.length === 0 || boundsOver(site, 0).push.every(isBounded)
      ? 0
      : curvatureBound(modelOf(site)),
  );
  return mdp.beta + largest(curvatures);
}

/**
 * The tails after k Langevin steps of a schedule: those of k steps of the largest size. A schedule may begin with steps
 * that overshoot, h = eta stiffness > 1, which would not stay bounded if they were kept up. Each of those takes a
 * distance x, in units of the spread under smaller steps, to at most (h - 1) x + h; and Q grows as its square.
 */
export function tailsOfSchedule(solver: Bellman, sizes: StepSizes, k: number): Tails {
  const stiffness = sizes.isConstant ? Infinity : stiffnessOf(solver);
  const stable = stiffness < Infinity ? 1 / stiffness : Infinity;
  let [eta, distance] = [0, 1];
  for (let j = 0; j < k; j++) {
    const h = sizes.at(j) / stable;
    eta = Math.max(eta, Math.min(sizes.at(j), stable));
    if (h > 1) distance = Math.max(distance, (h - 1) * distance + h);
  }
  const tails = new Tails(solver, eta, undefined, distance ** 2);
  tails.advance(k * eta);
  return tails;
}

/** Throws an UnresolvedError, before k steps are spent on it, for a run that diverges or whose tails have no bound. */
export function assertFollowable(mdp: Mdp, algorithm: CompiledAlgorithm, k: number): void {
  if (algorithm.update === 'mirror') return;
  let logOvershoot = 0;
  for (let j = 0; j < k; j++)
    logOvershoot = Math.max(0, logOvershoot + Math.log(Math.abs(1 - algorithm.sizes.at(j) * mdp.beta)));
  if (logOvershoot > Math.log(DIVERGED))
    throw new UnresolvedError(
      `the run diverges: steps above 2/beta = ${format(2 / mdp.beta)} multiply the action by more than 1. Take smaller ones.`,
    );
  const tails = tailsOfSchedule(new CriticSolver(mdp, { level: 0, critic: algorithm }), algorithm.sizes, k);
  if (tails.bound === Infinity) tails.error();
}
