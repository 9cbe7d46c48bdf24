// The measured quantities of a run, each from its definition, under the names that claims use.
import { Matrix } from 'ml-matrix';
import { supNorm } from '../base/arrays.js';
import { squaredNorm } from './grid.js';
import { expectation, type Law } from './law.js';
import type { Model } from './model.js';
import {
  actionValue,
  discountedSum,
  regularisedReward,
  Tpi,
  transitionMatrix,
  Tstar,
  type Policy,
  type Values,
} from './paper.js';
import type { Moment } from './run.js';

const entropy = (p: Law): number => -expectation(p, (i) => p.logDensity[i]);

const secondMoment = (p: Law): number => expectation(p, (i) => squaredNorm(p.grid.a, i));

/** int p log(p/q). */
const KL = (p: Law, q: Law): number => expectation(p, (i) => p.logDensity[i] - q.logDensity[i]);

/** The same, for q = rho_beta of (5). */
function KLToGaussian(p: Law, { tau, beta, d }: Model): number {
  const logZ = (d / 2) * Math.log((2 * Math.PI * tau) / beta);
  return expectation(p, (i) => p.logDensity[i] + (beta * squaredNorm(p.grid.a, i)) / (2 * tau) + logZ);
}

/** int p |grad log(p/q)|^2. */
function fisher(p: Law, q: Law): number {
  const relativeScore = p.score().map((score, c) => q.score()[c].map((other, i) => score[i] - other));
  return expectation(p, (i) => squaredNorm(relativeScore, i));
}

/** (3): (1 - gamma) sum_n gamma^n rho_0 (P^pi)^n. */
function occupancy(model: Model, pi: Policy): Values {
  const { gamma, start } = model;
  return discountedSum(gamma, transitionMatrix(model, pi).transpose(), start).map((x) => (1 - gamma) * x);
}

/** P^pi V. */
const P = (model: Model, pi: Policy, V: Values): Values =>
  transitionMatrix(model, pi)
    .mmul(Matrix.columnVector([...V]))
    .to1DArray();

const average = (weights: Values, V: Values): Values => [
  V.reduce((total, x, s) => total + weights[s] * x, 0),
];

const minus = (V: Values, W: Values): Values => V.map((x, s) => x - W[s]);

/** One number, or one for each state, with the size against which their error is measured. */
export type Measure = (moment: Moment) => { values: Values; scale: number };

/** In the units of V. A constant added to the reward must not enlarge the scale. */
const likeV =
  (of: (moment: Moment) => Values): Measure =>
  (moment) => ({ values: of(moment), scale: moment.model.tau / (1 - moment.model.gamma) });

const sized =
  (unit: (model: Model) => number) =>
  (of: (moment: Moment) => Values): Measure =>
  (moment) => {
    const values = of(moment);
    return { values, scale: unit(moment.model) + supNorm(values) };
  };
const unitless = sized(() => 1);
const likeMoment = sized(({ tau, beta }) => tau / beta);
const likeDrift = sized(({ tau, beta }) => tau * beta);
const likeFisher = sized(({ tau, beta }) => beta / tau);

export const MEASURES: Readonly<Record<string, Measure>> = {
  V: likeV(({ now }) => now.V),
  V_0: likeV(({ first }) => first.V),
  V_star: likeV(({ optimal }) => optimal.V),
  J: likeV(({ model, now }) => average(model.start, now.V)),
  J_0: likeV(({ model, first }) => average(model.start, first.V)),
  J_star: likeV(({ model, optimal }) => average(model.start, optimal.V)),
  Tpi_V: likeV(({ model, now }) => Tpi(model, now.pi, now.V)),
  Tstar_V: likeV(({ model, now }) => Tstar(model, now.V)),
  P_V: likeV(({ model, now }) => P(model, now.pi, now.V)),
  P_V_star: likeV(({ model, now, optimal }) => P(model, now.pi, optimal.V)),
  rbar: likeV(({ model, now }) => regularisedReward(model, now.pi)),
  mean_reward: likeV(({ model, now }) =>
    model.states.map(({ plainReward: r }, s) => expectation(now.pi[s], (i) => r.value[i])),
  ),
  mean_Q: likeV(({ model, now }) =>
    actionValue(model, now.V).map((Q, s) => expectation(now.pi[s], (i) => Q.value[i])),
  ),
  drift_moment: likeDrift(({ model, now }) =>
    actionValue(model, now.V).map((Q, s) => expectation(now.pi[s], (i) => squaredNorm(Q.gradient, i))),
  ),
  entropy: unitless(({ now }) => now.pi.map(entropy)),
  moment: likeMoment(({ now }) => now.pi.map(secondMoment)),
  KL: unitless(({ now, target }) => now.pi.map((p, s) => KL(p, target()[s]))),
  KL_ref: unitless(({ model, now }) => now.pi.map((p) => KLToGaussian(p, model))),
  KL_star: unitless(({ now, optimal }) => now.pi.map((p, s) => KL(p, optimal.pi[s]))),
  Fisher: likeFisher(({ now, target }) => now.pi.map((p, s) => fisher(p, target()[s]))),
  d_star: unitless(({ model, optimal }) => occupancy(model, optimal.pi)),
  gap_0_star: likeV(({ model, first, optimal }) =>
    average(occupancy(model, optimal.pi), minus(optimal.V, first.V)),
  ),
};

/** Those that look one step ahead. */
export const NEXT_MEASURES: Readonly<Record<string, Measure>> = {
  V_next: likeV(({ next }) => next().V),
  Tnext_V: likeV(({ model, now, next }) => Tpi(model, next().pi, now.V)),
  P_increment: likeV(({ model, now, next }) => P(model, next().pi, minus(next().V, now.V))),
  moment_next: likeMoment(({ next }) => next().pi.map(secondMoment)),
  KL_next: unitless(({ next, target }) => next().pi.map((p, s) => KL(p, target()[s]))),
  KL_ref_next: unitless(({ model, next }) => next().pi.map((p) => KLToGaussian(p, model))),
};
