import * as fc from 'fast-check';
import type { Problem } from '../problem/problem.js';
import { checkedProblem } from '../theory/checked-problem.js';
import type { Case, Limits, Range } from './case.js';
import { Dice } from './dice.js';
import { requireLimits, requireRunWithin } from './limits.js';
import { drawProblem } from './problems.js';
import { shrinkCase } from './shrink/index.js';

type Shrinks<T> = ReturnType<fc.Arbitrary<T>['shrink']>;

/** fast-check 4 wants its own `Stream`. Version 5 has none, and takes a plain iterator, which has `map` on its Node. */
const asShrinks: <T>(values: IterableIterator<T>) => { map(wrap: (value: T) => fc.Value<T>): Shrinks<T> } =
  Reflect.get(fc, 'stream' as string) ?? ((values: unknown) => values);

/** Shrinking needs no record of how a value was drawn, so values from outside shrink as well as generated ones. */
class Shrinking<T> extends fc.Arbitrary<T> {
  constructor(
    private readonly draw: (dice: Dice) => T,
    private readonly simpler: (value: T) => IterableIterator<T>,
    private readonly key: string,
  ) {
    super();
  }

  generate(random: fc.Random): fc.Value<T> {
    const bits = (count: number): number => random.nextInt(0, 2 ** count - 1);
    return new fc.Value(this.draw(new Dice(() => (bits(26) * 2 ** 27 + bits(27)) / 2 ** 53)), undefined);
  }

  canShrinkWithoutContext(value: unknown): value is T {
    return typeof value === 'object' && value !== null && this.key in value;
  }

  shrink(value: T): Shrinks<T> {
    return asShrinks(this.simpler(value)).map((simpler) => new fc.Value(simpler, undefined));
  }
}

/** A scene, as far as generators care. */
interface Drawable {
  draw(dice: Dice, limits: Limits): Case;
  readonly extras: Readonly<Record<string, Range>>;
}

/** Random cases of a scene, such as `claim.scene`. They shrink within the limits and the paper's assumptions. */
export function cases(scene: Drawable, given: Limits = {}): fc.Arbitrary<Case> {
  const limits = checkedLimits(given);
  const ranges = { ...scene.extras, ...rangesOf(limits) };
  return new Shrinking(
    (dice) => requireRunWithin(scene.draw(dice, limits), limits),
    (drawn) => shrinkCase(drawn, ranges),
    'horizon',
  );
}

/** Random MDPs with their initial policies, which meet the paper's assumptions however far they shrink. */
export function problems(given: Limits = {}): fc.Arbitrary<Problem> {
  const limits = checkedLimits(given);
  function* simpler(problem: Problem): Generator<Problem> {
    for (const drawn of shrinkCase({ problem, eta: 0, horizon: { steps: 0 } }, rangesOf(limits)))
      yield drawn.problem;
  }
  return new Shrinking((dice) => drawProblem(dice, limits), simpler, 'reward');
}

function checkedLimits(limits: Limits): Limits {
  requireLimits(limits);
  return limits.problem ? { ...limits, problem: checkedProblem(limits.problem) } : limits;
}

function rangesOf(limits: Limits): Record<string, Range> {
  return Object.fromEntries(Object.entries(limits).filter(([, limit]) => Array.isArray(limit)));
}
