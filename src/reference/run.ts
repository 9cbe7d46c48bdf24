// A run of WPG on one grid.
import { supDistance, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import { guardsOf } from './guards.js';
import { gaussianMixture } from './law.js';
import type { Model } from './model.js';
import { gibbs, step, Tstar, value, type Policy, type Values } from './paper.js';

/** A policy with its value. */
export interface Iterate {
  readonly pi: Policy;
  readonly V: Values;
}

/** A run after k steps. */
export interface Moment {
  readonly model: Model;
  readonly k: number;
  readonly optimal: Iterate;
  readonly first: Iterate;
  readonly now: Iterate;
  next(): Iterate;
  /** The Gibbs policy (13) of the current one. */
  target(): Policy;
}

const MOST_IMPROVEMENTS = 200;
/** Policy iteration is Newton's method, so one more step from this relative residual reaches round-off. */
const SETTLED = 1e-14;

/** V*, the fixed point of (12), by policy iteration. */
function optimalValue(model: Model): Values {
  let V: Values = model.states.map(() => 0);
  for (let n = 0; n < MOST_IMPROVEMENTS; n++) {
    const residual = supDistance(Tstar(model, V), V);
    V = value(model, gibbs(model, V));
    if (residual <= SETTLED * (model.tau + supNorm(V)) * Math.sqrt(model.grid.size)) return V;
  }
  throw new UnresolvedError('policy iteration does not settle');
}

/** The moments k = 0, 1, 2, ... Throws if the grid cannot hold the laws of so many steps. */
export function* run(model: Model, eta: number, steps: number): Generator<Moment, never> {
  const { checkPolicy, checkGibbs } = guardsOf(model, eta, steps);
  function iterate(pi: Policy): Iterate {
    checkPolicy(pi);
    return { pi, V: value(model, pi) };
  }
  function target(V: Values): Policy {
    checkGibbs(V);
    return gibbs(model, V);
  }

  const V_star = optimalValue(model);
  const optimal = { pi: target(V_star), V: V_star };
  const first = iterate(
    model.states.map(({ init }, s) =>
      init === 'optimal' ? optimal.pi[s] : gaussianMixture(model.grid, init.length, (j) => init[j]),
    ),
  );
  for (let k = 0, now = first; ; k++) {
    const { pi, V } = now;
    const next = lazy(() => iterate(step(model, pi, V, eta)));
    yield { model, k, optimal, first, now, next, target: lazy(() => target(V)) };
    now = next();
  }
}
