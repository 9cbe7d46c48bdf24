import type { Case, Limits } from './case.js';
import { short, type Dice } from './dice.js';
import { drawProblem } from './problems.js';

/** A problem and two value functions: unrelated, a constant apart, or differing in one state. */
export function drawOperands(dice: Dice, limits: Limits): Case {
  const problem = drawProblem(dice, limits, { ordinary: 64, rough: 14, coupled: 2, extremal: 20 });
  const n = problem.states.length;
  const size = problem.tau * dice.scale(0.1, 10);
  const offset = (): number => short(dice.sign() * size * dice.between(0.1, 1));
  const level = dice.chance(0.5) ? 0 : short(offset() / (1 - problem.gamma));
  const V1 = dice.list(n, () => level + offset());
  const [shift, changed] = [offset(), dice.integer(0, n - 1)];
  const V2 = dice.pick([
    () => V1.map((value) => value + offset()),
    () => V1.map((value) => value + shift),
    () => V1.map((value, s) => value + (s === changed ? shift : 0)),
  ])();
  const tidy = (values: number[]): number[] => values.map((value) => short(value, 10));
  return { problem, eta: 0, horizon: { steps: 0 }, values: { V1: tidy(V1), V2: tidy(V2) } };
}
