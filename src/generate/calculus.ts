/** Cases for the identities of calculus: a problem, and where or in which direction to look at it. */
import type { Case, Limits } from './case.js';
import type { Dice } from './dice.js';
import { drawScale, rangeWithin } from './frame.js';
import { drawPolicyFor, drawProblem, type Mix } from './problems.js';

const MOSTLY_NONTRIVIAL: Mix = { ordinary: 76, rough: 14, coupled: 1, extremal: 9 };
const NO_STEPS = { eta: 0, horizon: { steps: 0 } };

export function drawPoint(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits, MOSTLY_NONTRIVIAL);
  return { ...NO_STEPS, problem, extras: { at: dice.between(-2.5, 2.5) } };
}

export function drawLanding(dice: Dice, limits: Limits): Case {
  const drawn = drawPoint(dice, limits);
  const { beta } = drawn.problem;
  return { ...drawn, eta: drawScale(dice, rangeWithin(dice, [1e-3 / beta, 2 / beta], limits.eta)) };
}

export function drawVariation(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits, MOSTLY_NONTRIVIAL);
  return {
    ...NO_STEPS,
    problem,
    policies: { other: drawPolicyFor(dice, problem) },
    extras: { frequency: dice.between(0.4, 1.5), phase: dice.between(-3, 3), spread: dice.scale(1, 20) },
  };
}

/** The reward's formula serves as the mean F. Many features are steepest at 0, where the bound G_p is attained. */
export function drawDynamics(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, { states: [1, 1], ...limits }, { ordinary: 40, rough: 30, coupled: 30 });
  return {
    ...NO_STEPS,
    problem,
    extras: {
      at: dice.chance(0.3) ? 0 : dice.between(-2.5, 2.5),
      gap: dice.scale(1e-3, 3),
      noise: dice.scale(0.02, 5),
      offset: dice.between(-3, 3),
    },
  };
}
