import type { Case, Limits } from './case.js';
import { short, type Dice } from './dice.js';
import { drawScale, rangeWithin } from './frame.js';
import { drawGeneral, type Regime } from './general.js';
import { drawProblem } from './problems.js';
import { fullStiffness, horizonOf } from './runs.js';

/** Where the instance certificate halves the gap within a few relaxation times, at any discount. */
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

const USUAL_DISCOUNT = 0.9;
/** In relaxation times 1/beta, on a problem that is no stiffer than its penalty. */
const LONGEST = 6;

/** A run with steps small enough for C1. A third of the problems have gamma = 0.9. */
export function drawCertifiedRun(dice: Dice, limits: Limits): Case {
  const gamma = dice.chance(0.4) ? ([USUAL_DISCOUNT, USUAL_DISCOUNT] as const) : ([0.02, 0.5] as const);
  const problem =
    limits.problem || limits.extremal || dice.chance(0.15)
      ? drawProblem(dice, { states: [1, 3], ...limits })
      : drawGeneral(dice, { ...MODERATE, gamma }, limits);
  const stiffness = fullStiffness(problem);
  const unit = 1 / (problem.beta * stiffness);
  const eta = drawScale(dice, rangeWithin(dice, [0.07 * unit, 0.2 * unit], limits.eta));
  const relaxations = short(Math.min(dice.between(2.5, 3.5), LONGEST / stiffness));
  return {
    problem,
    eta,
    horizon: horizonOf(problem, relaxations, limits),
    extras: { theta: dice.between(0.05, 1) },
  };
}
