import { coordinatesOf } from '../formula/term.js';
import { termsOf, usedCoordinates, type Mdp } from '../problem/mdp.js';
import { referenceStd, type Init, type PerState, type Problem } from '../problem/problem.js';
import type { Limits } from './case.js';
import type { Dice } from './dice.js';
import { drawExtremal } from './extremal.js';
import { drawGeneral, REGIMES } from './general.js';
import { mdpOf } from './derived.js';
import { drawProduct } from './products.js';
import { drawPolicy } from './starts.js';

/** How often each kind of problem is drawn. */
export type Mix = Partial<Record<keyof typeof REGIMES | 'extremal' | 'product', number>>;

const EVERY_KIND: Mix = { ordinary: 61, product: 5, rough: 8, fastDecay: 4, extremal: 22 };

export function drawProblem(dice: Dice, limits: Limits = {}, mix = EVERY_KIND): Problem {
  if (limits.problem) return limits.problem;
  const kinds = Object.entries(limits.plain ? { ...mix, extremal: 0 } : mix).map(
    ([kind, weight]) => [weight, kind as keyof Mix] as const,
  );
  const kind = limits.extremal ? 'extremal' : dice.weighted(kinds);
  if (kind === 'product') return drawProduct(dice, limits);
  return kind === 'extremal' ? drawExtremal(dice, limits) : drawGeneral(dice, REGIMES[kind], limits);
}

/** A further policy for a problem, of the kinds that pi_0 can be. */
export function drawPolicyFor(dice: Dice, problem: Problem): PerState<Init> {
  const { states, d } = mdpOf(problem);
  const coordinates = states.map((state) => usedCoordinates(state)[0] ?? 0);
  return drawPolicy(dice, { n: states.length, d, sigma: referenceStd(problem) }, coordinates);
}

/** Two or more states, with a reward and transitions that depend on the action. */
export function isNontrivial({ states }: Mdp): boolean {
  return (
    states.length > 1 &&
    coordinatesOf(states.map(({ reward }) => reward)).length > 0 &&
    coordinatesOf(states.flatMap(({ row }) => termsOf(row))).length > 0
  );
}
