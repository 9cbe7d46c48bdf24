import * as wide from '../base/wide.js';
import type { Problem } from '../problem/problem.js';
import { mainBound, sharpenedBound } from '../theory/certificate.js';
import { tiltOf } from '../theory/sharpened.js';
import type { Case, EtaUnit, Horizon, Limits, Range } from './case.js';
import { short, type Dice } from './dice.js';
import { drawScale, rangeWithin } from './frame.js';
import { drawProblem, type Mix } from './problems.js';
import { inputsOf, largestStep, mdpOf, paperOf, sharpenedOf } from './derived.js';

/** How much stiffer than the penalty alone the reward makes a problem. Work per unit of time grows with it. */
function stiffness(problem: Problem): number {
  const { L_r, beta } = inputsOf(mdpOf(problem));
  return 1 + L_r / (2 * beta);
}

/** A user's own problem may run this many times longer than a random one of the same stiffness. */
const OWN_PROBLEM_PATIENCE = 10;

/** The same with the transitions' part, at a span of V between that of a mixing and of an absorbing chain. */
export function fullStiffness(problem: Problem): number {
  const inputs = inputsOf(mdpOf(problem));
  const { osc_r, tau, K_0, gamma, beta } = inputs;
  return tiltOf(inputs, (osc_r + tau * K_0) / Math.sqrt(1 - gamma)).L / beta;
}

/** A step size with eta * beta in `range`. */
function drawEta(dice: Dice, { beta }: Problem, [low, high]: Range, limits: Limits): number {
  return drawScale(dice, rangeWithin(dice, [low / beta, high / beta], limits.eta));
}

/** `relaxations` is in units of 1/beta. A caller's limit on k or t wins. */
export function horizonOf({ beta }: Problem, relaxations: number, limits: Limits): Horizon {
  return limits.k ? { steps: Math.floor(limits.k[1]) } : { time: limits.t?.[1] ?? short(relaxations / beta) };
}

/** Beyond this, several relaxation times in tiny steps cost seconds. Such problems get them in shorter runs. */
const TOO_STIFF_TO_CRAWL = 30;

/** A run of several relaxation times. Most steps are of the size that people use; some are far smaller. */
export function drawRun(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits);
  const stable = 1 / stiffness(problem);
  const step = dice.weighted<Range>([
    [80, [Math.min(0.06, stable / 3), Math.min(0.25, stable)]],
    [12, [Math.min(0.25, stable / 2), Math.min(1, stable)]],
    [5, [0.01, 0.06]],
    [3, fullStiffness(problem) < TOO_STIFF_TO_CRAWL ? [1e-12, 0.01] : [0.01, 0.06]],
  ]);
  const eta = drawEta(dice, problem, step, limits);
  return { problem, eta, horizon: horizonOf(problem, dice.between(2, 5), limits) };
}

/** One or two steps of any size, even where a run would diverge. */
export function drawStep(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits, { ordinary: 62, rough: 10, coupled: 1, extremal: 27 });
  const step = dice.weighted<Range>([
    [6, [0.02, 1]],
    [2, [1, 5]],
    [2, [1e-4, 0.02]],
  ]);
  const eta = drawEta(dice, problem, step, limits);
  const steps = limits.k ? Math.floor(limits.k[1]) : Number(eta * problem.beta < 1 && dice.chance(0.3));
  return {
    problem,
    eta,
    horizon: { steps },
    extras: { share: dice.between(0, 1), theta: dice.between(0.05, 1) },
  };
}

/** Long on mild problems and short on stiff ones, so that all cost about the same. */
export function drawFlow(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits);
  const relaxations = Math.min(
    4,
    (dice.chance(0.2) ? dice.between(2, 8) : dice.scale(0.2, 2)) / fullStiffness(problem),
  );
  return { problem, eta: 0, horizon: { time: limits.t?.[1] ?? short(relaxations / problem.beta) } };
}

/** Problems of every kind, with a step that (59) or (60) admits. Nothing is run. */
export function drawAdmissibleStep(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits);
  const share = dice.chance(0.5) ? 1 : dice.scale(1e-3, 1);
  const horizon = { steps: 0 };
  if (dice.chance(0.75)) return { problem, eta: share, etaUnit: 'eta_0', horizon };
  return { problem, eta: share * Math.min(1, 1 / (4 * problem.beta)), horizon };
}

/** Each theorem bounds E_k by exp(-rate t) E_0 + bias eta. */
function promiseOf(problem: Problem, unit: EtaUnit): { rate: number; bias: number } {
  const mdp = mdpOf(problem);
  const { rate, slope } =
    unit === 'eta_0'
      ? mainBound(inputsOf(mdp), paperOf(mdp))
      : sharpenedBound(inputsOf(mdp), sharpenedOf(mdp));
  return { rate: wide.toNumber(rate), bias: wide.toNumber(slope) };
}

/** On typical problems the theorems promise nothing, so most draws come from where they do. */
const INFORMATIVE: Mix = { fastDecay: 76, slowDecay: 2, ordinary: 6, extremal: 16 };
/** The longest run, in relaxation times of its stiffest part, that is worth the wait for a bound to halve the gap. */
const PATIENCE = 40;

/**
 * A run that meets a theorem's limit on eta by construction. Where the bound can fall below half of the first gap,
 * eta and the horizon are chosen so that it does. Otherwise, and on a user's problem, the run is a short one.
 */
export function drawWithinLimit(dice: Dice, limits: Limits, etaUnit: EtaUnit): Case {
  const problem = drawProblem(dice, limits, INFORMATIVE);
  const mdp = mdpOf(problem);
  const { rate, bias } = promiseOf(problem, etaUnit);
  const relaxations = (dice.between(1.7, 2.3) * problem.beta) / rate;
  const { K_0, tau } = inputsOf(mdp);
  const affordable = (dice.between(0.15, 0.3) * tau * K_0) / bias; // E_0 is at least about tau K_0
  const share = Math.min(1, short(wide.toNumber(wide.div(affordable, largestStep(mdp, etaUnit)))));
  const stiff = fullStiffness(problem);
  const informative = relaxations * (limits.problem ? 1 : stiff) <= PATIENCE && share > 0;
  const plain = dice.chance(0.5) ? 1 : dice.scale(0.01, 1);
  const eta = limits.problem && dice.chance(informative ? 0.5 : 1) ? 1 : informative ? share : plain;
  const length = informative
    ? relaxations
    : dice.scale(1, 4) / (limits.problem ? Math.max(1, stiff / OWN_PROBLEM_PATIENCE) : stiff);
  return { problem, eta, etaUnit, horizon: horizonOf(problem, length, limits) };
}
