// The paper's equations, as it prints them. Each integral over actions is a sum over one fixed grid.
import { Matrix, solve } from 'ml-matrix';
import { largest, supDistance, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { field, integral, squaredNorm } from './grid.js';
import { expectation, gaussianMixture, type Law } from './law.js';
import { combination, type Model, type Smooth } from './model.js';

/** One number for each state, and one law of the action for each state. */
export type Values = readonly number[];
export type Policy = readonly Law[];

/** (8): Q(s, a) = r(s, a) - beta |a|^2 / 2 + gamma sum_s' V(s') p(s' | s, a), with its gradient in a. */
export function actionValue({ grid, states, beta, gamma }: Model, V: Values): Smooth[] {
  const halfSquare = { value: field(grid, (i) => squaredNorm(grid.a, i) / 2), gradient: grid.a };
  return states.map(({ r, successors }) => {
    const future = successors.map(({ to, p }) => [gamma * V[to], p] as const);
    return combination(grid, 0, [[1, r], [-beta, halfSquare], ...future]);
  });
}

/** (10): (T^pi V)(s) = int (Q(s, a) - tau log pi(a | s)) pi(a | s) da. */
export function Tpi(model: Model, pi: Policy, V: Values): Values {
  return actionValue(model, V).map((Q, s) =>
    expectation(pi[s], (i) => Q.value[i] - model.tau * pi[s].logDensity[i]),
  );
}

/** (12): (T* V)(s) = tau log int exp(Q(s, a) / tau) da. Taking out the largest Q prevents overflow. */
export function Tstar(model: Model, V: Values): Values {
  const { grid, tau } = model;
  return actionValue(model, V).map(({ value: Q }) => {
    const top = largest(Q);
    return top + tau * Math.log(integral(grid, (i) => Math.exp((Q[i] - top) / tau)));
  });
}

/** (13): G[V](a | s) = exp(Q(s, a) / tau) / int exp(Q(s, a') / tau) da'. */
export function gibbs(model: Model, V: Values): Policy {
  const { grid, tau } = model;
  return actionValue(model, V).map(({ value: Q, gradient }) => {
    const top = largest(Q);
    const Z = integral(grid, (i) => Math.exp((Q[i] - top) / tau));
    const logDensity = field(grid, (i) => (Q[i] - top) / tau - Math.log(Z));
    const score = gradient.map((slope) => field(grid, (i) => slope[i] / tau));
    return { grid, density: logDensity.map(Math.exp), logDensity, score: () => score };
  });
}

/** (16): the law of A + eta grad Q(s, A) + sqrt(2 tau eta) xi, where A ~ pi(. | s) and xi ~ N(0, I). */
export function step(model: Model, pi: Policy, V: Values, eta: number): Policy {
  const { grid, tau } = model;
  const std = grid.a.map(() => Math.sqrt(2 * tau * eta));
  return actionValue(model, V).map((Q, s) => {
    if (model.states[s].terminal) return pi[s];
    const fromEachNode = Array.from(pi[s].density, (p, i) => ({
      weight: p * grid.cell,
      mean: grid.a.map((a, c) => a[i] + eta * Q.gradient[c][i]),
      std,
    }));
    return gaussianMixture(grid, fromEachNode);
  });
}

/** P^pi(s, s') = int p(s' | s, a) pi(a | s) da. */
export function transitionMatrix({ states }: Model, pi: Policy): Matrix {
  const P = Matrix.zeros(states.length, states.length);
  states.forEach(({ successors }, s) => {
    for (const { to, p } of successors) P.set(s, to, P.get(s, to) + expectation(pi[s], (i) => p.value[i]));
  });
  return P;
}

/** x + gamma P x + gamma^2 P^2 x + ... = (I - gamma P)^-1 x. */
export function discountedSum(gamma: number, P: Matrix, x: Values): Values {
  return solve(Matrix.eye(P.rows).sub(Matrix.mul(P, gamma)), Matrix.columnVector([...x])).to1DArray();
}

/** The expected reward of one step, with its penalty and entropy: T^pi 0. */
export function regularisedReward(model: Model, pi: Policy): Values {
  return Tpi(model, pi, Array(pi.length).fill(0));
}

/** (7): V^pi, the expected discounted sum of those rewards. */
export function value(model: Model, pi: Policy): Values {
  return discountedSum(model.gamma, transitionMatrix(model, pi), regularisedReward(model, pi));
}

/** V*, the fixed point of (12), by policy iteration. That is Newton's method, so the last step reaches round-off. */
export function optimalValue(model: Model): Values {
  let V: Values = model.states.map(() => 0);
  for (let n = 0; n < 200; n++) {
    const residual = supDistance(Tstar(model, V), V);
    V = value(model, gibbs(model, V));
    if (residual <= 1e-14 * Math.sqrt(model.grid.size) * (model.tau + supNorm(V))) return V;
  }
  throw new UnresolvedError('policy iteration does not settle');
}

/** pi_0, as the problem gives it. */
export function initialPolicy({ grid, states }: Model, optimal: Policy, lawOf = gaussianMixture): Policy {
  return states.map(({ init }, s) => (init === 'optimal' ? optimal[s] : lawOf(grid, init)));
}
