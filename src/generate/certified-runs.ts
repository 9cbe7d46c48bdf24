/** Runs on which the instance certificate says something, and the enclosures of their problems. */
import { largest, smallest } from '../base/arrays.js';
import { attempt, UnresolvedError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import * as wide from '../base/wide.js';
import { mostCoupled, partitionOf } from '../problem/blocks.js';
import type { Mdp } from '../problem/mdp.js';
import { largestLastingStep } from '../theory/instance/certify.js';
import { encloseInstance, type Effort, type Instance } from '../theory/instance/instance.js';
import { driftMoments, stepBound } from '../theory/instance/step.js';
import type { Case, Limits, Range } from './case.js';
import { lastStepOf, mdpOf } from './derived.js';
import { short, type Dice } from './dice.js';
import { drawScale, rangeWithin } from './frame.js';
import { drawGeneral, type Regime } from './general.js';
import { drawProblem } from './problems.js';
import { fullStiffness, horizonOf } from './runs.js';

function enclosedWith(mdp: Mdp, effort?: Effort): Instance | undefined {
  const instance = attempt(UnresolvedError, () => encloseInstance(mdp, effort));
  return instance instanceof UnresolvedError ? undefined : instance;
}

/** A small share of the audit's work, for each state. The enclosures are as true, but wider. */
const QUICK_WORK = { line: 6e4, space: 1.5e6 };
/** With more steps or states than this, a case costs enough to deserve the audit's own enclosures. */
const QUICK_UP_TO = { steps: 400, states: 12 };

const fullEnclosure = memoised((mdp: Mdp) => enclosedWith(mdp));
const quickEnclosure = memoised((mdp: Mdp) => {
  const isLine = mostCoupled(mdp) <= 1;
  return enclosedWith(mdp, {
    work: partitionOf(mdp).blocks.length * (isLine ? QUICK_WORK.line : QUICK_WORK.space),
    spans: 3,
  });
});

/** Undefined if the problem cannot be enclosed. */
export function enclosureOf(drawn: Case): Instance | undefined {
  const mdp = mdpOf(drawn.problem);
  const isSmall =
    wide.compare(lastStepOf(drawn), QUICK_UP_TO.steps) <= 0 && mdp.states.length <= QUICK_UP_TO.states;
  return isSmall ? quickEnclosure(mdp) : fullEnclosure(mdp);
}

/** A gap that is small on the problem's own scale. */
export const smallGap = ({ tau, gamma }: Mdp): number => tau / (1 - gamma) / 100;

/** The X of the second-order theorem. */
export const firstGapOf = ({ mdp, start }: Instance): number => Math.max(largest(start.gap), smallGap(mdp));

/** In relaxation times 1/beta: the longest wait for the second-order theorem to halve the gap, and a short run. */
const RELAXATIONS = { most: 1000, few: 8 };

/**
 * For a user's problem: a step and a time at which the second-order theorem halves the gap. If that takes too long,
 * a short run at the largest step that a checkpoint allows.
 */
function planFor(instance: Instance): { eta: number; time: number } | undefined {
  const { mdp, states, start } = instance;
  const { gamma, tau, beta } = mdp;
  const X = firstGapOf(instance);
  const constants = states.map((state) => state.within(X));
  const alpha = smallest(constants.map((own) => own.alpha));
  const time = 3 / (alpha * tau * (1 - gamma));
  if (!(time * beta <= RELAXATIONS.most)) {
    const eta = largestLastingStep(instance, smallGap(mdp));
    return eta === undefined ? undefined : { eta, time: RELAXATIONS.few / beta };
  }
  const errorAt = (eta: number): number =>
    largest(
      constants.map(
        (own, s) => stepBound(mdp, own, driftMoments(mdp, own, start.moments[s]), eta, 0)?.error ?? Infinity,
      ),
    );
  // The theorem's bias is at most 7.2 error/(eta alpha (1 - gamma)^2).
  let eta = 1 / (10 * largest(constants.flatMap(({ L_up, L_down }) => [L_up, L_down])));
  while (7.2 * errorAt(eta) > (X / 8) * eta * alpha * (1 - gamma) ** 2 && eta * beta > 1e-12) eta /= 2;
  return { eta, time };
}

/** Where the envelope halves the gap within a few relaxation times, at any discount. */
const MODERATE: Omit<Regime, 'gamma'> = {
  tau: [0.1, 3],
  beta: [0.1, 3],
  states: [2, 2],
  d: [1, 2],
  height: [0.05, 0.6],
  widths: [1, 2.5],
  control: [0.03, 0.4],
  startKl: [0.2, 2],
};

/** The usual discount, and small ones, at which the second-order theorem halves the gap too. */
const DISCOUNTS: [weight: number, gamma: Range][] = [
  [4, [0.9, 0.9]],
  [6, [0.02, 0.25]],
];
/** The longest random run, in relaxation times of its stiffest part. */
const LONGEST = 7;

/** A run with steps small enough for C1. About a third of the random problems have gamma = 0.9. */
export function drawCertifiedRun(dice: Dice, limits: Limits): Case {
  const extras = { theta: dice.between(0.05, 1) };
  const problem =
    limits.problem || limits.extremal || dice.chance(0.15)
      ? drawProblem(dice, { states: [1, 3], ...limits })
      : drawGeneral(dice, { ...MODERATE, gamma: dice.weighted(DISCOUNTS) }, limits);
  const instance = limits.problem && fullEnclosure(mdpOf(problem));
  const plan = instance && planFor(instance);
  const stiffness = fullStiffness(problem);
  const largestEta = plan?.eta ?? 0.14 / (problem.beta * stiffness);
  const eta = drawScale(dice, rangeWithin(dice, [largestEta / 2, largestEta], limits.eta));
  const relaxations = plan ? plan.time * problem.beta : Math.min(dice.between(2.5, 3.5), LONGEST / stiffness);
  return { problem, eta, horizon: horizonOf(problem, short(relaxations), limits), extras };
}
