// The measured quantities of a run, each from its definition, under the names that claims use.
import { supNorm } from '../base/arrays.js';
import { chiSquare, totalVariation, wasserstein } from './distances.js';
import { squaredNorm } from './grid.js';
import { expectation, type Law } from './law.js';
import type { Model } from './model.js';
import {
  actionValue,
  discountedSum,
  gibbs,
  regularisedReward,
  Tpi,
  transitionMatrix,
  Tstar,
} from './paper.js';
import type { Policy, Values } from './paper.js';

/** A policy with its value. */
export type Iterate = { readonly pi: Policy; readonly V: Values };

/** A run at one of its steps. */
export interface Moment {
  readonly model: Model;
  readonly optimal: Iterate;
  readonly first: Iterate;
  readonly now: Iterate;
  /** V^, and the model whose (8) at V^ is Q^. */
  readonly critic: { readonly V: Values; readonly model: Model };
  next(): Iterate;
}

const secondMoment = (p: Law): number => expectation(p, (i) => squaredNorm(p.grid.a, i));

/** int p log(p/q), in each state. */
const KL = (pi: Policy, q: Policy): Values =>
  pi.map((p, s) => expectation(p, (i) => p.logDensity[i] - q[s].logDensity[i]));

/** The same, for q = rho_beta of (5). */
function KLToGaussian({ grid, tau, beta, d }: Model, pi: Policy): Values {
  const logZ = (d / 2) * Math.log((2 * Math.PI * tau) / beta);
  const logRho = (i: number): number => (-beta * squaredNorm(grid.a, i)) / (2 * tau) - logZ;
  return pi.map((p) => expectation(p, (i) => p.logDensity[i] - logRho(i)));
}

/** int p |grad log(p/q)|^2, in each state. */
const fisher = (pi: Policy, q: Policy): Values =>
  pi.map((p, s) => {
    const relativeScore = p.score().map((own, c) => q[s].score()[c].map((other, i) => own[i] - other));
    return expectation(p, (i) => squaredNorm(relativeScore, i));
  });

/** (3): (1 - gamma) sum_n gamma^n rho_0 (P^pi)^n. */
function occupancy(model: Model, pi: Policy): Values {
  const { gamma, start } = model;
  return discountedSum(gamma, transitionMatrix(model, pi).transpose(), start).map((x) => (1 - gamma) * x);
}

const dot = (x: Values, y: Values): number => x.reduce((sum, _, s) => sum + x[s] * y[s], 0);
const minus = (V: Values, W: Values): Values => V.map((x, s) => x - W[s]);

/** P^pi V. */
function P(model: Model, pi: Policy, V: Values): Values {
  const matrix = transitionMatrix(model, pi);
  return V.map((_, s) => dot(matrix.getRow(s), V));
}

/** Each is one number, or one for each state. */
export const MEASURES: Readonly<Record<string, (moment: Moment) => Values>> = {
  V: ({ now }) => now.V,
  V_0: ({ first }) => first.V,
  V_star: ({ optimal }) => optimal.V,
  J: ({ model, now }) => [dot(model.start, now.V)],
  J_0: ({ model, first }) => [dot(model.start, first.V)],
  J_star: ({ model, optimal }) => [dot(model.start, optimal.V)],
  Tpi_V: ({ model, now }) => Tpi(model, now.pi, now.V),
  Tstar_V: ({ model, now }) => Tstar(model, now.V),
  P_V: ({ model, now }) => P(model, now.pi, now.V),
  P_V_star: ({ model, now, optimal }) => P(model, now.pi, optimal.V),
  rbar: ({ model, now }) => regularisedReward(model, now.pi),
  mean_reward: ({ model, now }) => model.states.map(({ r }, s) => expectation(now.pi[s], (i) => r.value[i])),
  mean_Q: ({ model, now }) =>
    actionValue(model, now.V).map((Q, s) => expectation(now.pi[s], (i) => Q.value[i])),
  drift_moment: ({ model, now }) =>
    actionValue(model, now.V).map((Q, s) => expectation(now.pi[s], (i) => squaredNorm(Q.gradient, i))),
  critic_error: ({ now, critic }) => [supNorm(minus(critic.V, now.V))],
  drift_error: ({ model, now, critic }) => {
    const used = actionValue(critic.model, critic.V);
    return actionValue(model, now.V).map(({ gradient }, s) => {
      const miss = gradient.map((b, c) => used[s].gradient[c].map((other, i) => other - b[i]));
      return expectation(now.pi[s], (i) => squaredNorm(miss, i));
    });
  },
  entropy: ({ now }) => now.pi.map((p) => -expectation(p, (i) => p.logDensity[i])),
  moment: ({ now }) => now.pi.map(secondMoment),
  KL: ({ model, now }) => KL(now.pi, gibbs(model, now.V)),
  KL_ref: ({ model, now }) => KLToGaussian(model, now.pi),
  KL_star: ({ now, optimal }) => KL(now.pi, optimal.pi),
  Fisher: ({ model, now }) => fisher(now.pi, gibbs(model, now.V)),
  d_pi: ({ model, now }) => occupancy(model, now.pi),
  d_star: ({ model, optimal }) => occupancy(model, optimal.pi),
  gap_0_star: ({ model, first, optimal }) => [dot(occupancy(model, optimal.pi), minus(optimal.V, first.V))],
};

/** Those that look one step ahead. */
export const NEXT_MEASURES: typeof MEASURES = {
  Tnext_V: ({ model, now, next }) => Tpi(model, next().pi, now.V),
  P_increment: ({ model, now, next }) => P(model, next().pi, minus(next().V, now.V)),
  KL_next: ({ model, now, next }) => KL(next().pi, gibbs(model, now.V)),
};

/** The distances to pi*, which more cases leave without an answer. */
export const DISTANCES: typeof MEASURES = {
  TV_star: ({ now, optimal }) => now.pi.map((p, s) => totalVariation(p, optimal.pi[s])),
  chi2_star: ({ now, optimal }) => now.pi.map((p, s) => chiSquare(p, optimal.pi[s])),
  W2_star: ({ now, optimal }) => now.pi.map((p, s) => wasserstein(p, optimal.pi[s])),
};
