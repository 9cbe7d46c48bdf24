import { addScaled, dot, scale, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import type { Mdp } from '../problem/mdp.js';
import type { Policy, Values } from '../engine/law.js';
import type { Solver } from '../engine/solver.js';
import type { Run } from '../engine/algorithm/run.js';
import { measured, type Reading } from './evaluate.js';
import type { Context } from './scene.js';

/** A policy with its value. */
export interface Iterate {
  readonly policy: Policy;
  readonly value: Values;
  /** G[V], the Gibbs policy (13). */
  gibbs(): Policy;
  /** The error in V that has built up along the run. */
  readonly slack?: number;
}

/** What the snapshots of one case share at one resolution. */
export interface Stage {
  readonly mdp: Mdp;
  solver(): Solver;
  first(): Iterate;
  /** V*. */
  optimum(): Values;
  /** pi*. */
  best(): Policy;
}

export interface PolicyView extends Stage {
  now(): Iterate;
}

export function iterateOf(solver: Solver, policy: Policy, value = solver.evaluate(policy)): Iterate {
  return { policy, value, gibbs: lazy(() => solver.gibbs(value)) };
}

export function currentOf(solver: Solver, { policy, value, builtUpError }: Run['now']): Iterate {
  return { ...iterateOf(solver, policy, value), slack: builtUpError };
}

export function stageOf({ mdp, pointwise, solver: solverFor }: Context): Stage {
  const solver = lazy(() => solverFor(mdp, { pointwise }));
  const optimum = lazy(() => solver().optimalValue());
  const first = lazy(() => iterateOf(solver(), solver().initialPolicy()));
  return { mdp, solver, optimum, first, best: lazy(() => solver().gibbs(optimum())) };
}

/** (4): V averaged over rho_0. */
export function objectiveOf({ mdp }: Stage, V: Values): number {
  return dot(Float64Array.from(mdp.start), V);
}

const MOST_TERMS = 1e6;

/** first + gamma next(first) + gamma^2 next(next(first)) + ..., until the rest is below round-off. */
export function discountedSum(first: Values, next: (term: Values) => Values, gamma: number): Values {
  const terms = Math.ceil(Math.log(Number.EPSILON) / Math.log(gamma));
  if (terms > MOST_TERMS) throw new UnresolvedError('gamma is too close to 1 to add up a discounted series.');
  const total = first.slice();
  for (let n = 1, term = first; n < terms; n++) addScaled(total, 1, (term = scale(next(term), gamma)));
  return total;
}

/** Numbers in the units of V that were computed from the value function `from`. */
export function likeValues(
  { solver, mdp: { tau, gamma, d } }: Stage,
  from: Values,
  values: number | ArrayLike<number>,
  slack = 0,
): Reading {
  return measured(values, solver().errorFloor(from) + slack, (tau * d) / (1 - gamma));
}

/**
 * Integrals whose natural size is `unit`. They depend on V through exp(Q/tau) or the drift, so their relative error
 * is that of V in units of tau.
 */
export function integrals(
  { solver, mdp }: Stage,
  from: Values,
  values: ArrayLike<number>,
  unit: number,
  slack = 0,
): Reading {
  const floor = solver().errorFloor(from) + slack;
  return measured(
    values,
    floor * (unit / mdp.tau + (unit + supNorm(values)) / Math.max(mdp.tau, supNorm(from))),
    unit,
  );
}
