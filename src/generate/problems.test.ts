import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as wide from '../base/wide.js';
import { problemFromData } from '../problem/read.js';
import { problemToData } from '../problem/write.js';
import { cheapInputs } from '../theory/inputs.js';
import { problems } from './arbitrary.js';
import { Dice } from './dice.js';
import { drawProblem, isNontrivial } from './problems.js';
import { etaOf, mdpOf, paperOf } from './derived.js';
import { drawRun, drawWithinLimit } from './runs.js';

const sample = (count, draw) => Array.from({ length: count }, (_, index) => draw(Dice.of('test', index)));

describe('random problems', () => {
  it('are valid problem files with finite proved bounds', () => {
    const property = fc.property(problems(), (problem) => {
      const data = problemToData(problem);
      expect(problemToData(problemFromData(data))).toEqual(data);
      for (const { value, source } of Object.values(cheapInputs(mdpOf(problem)))) {
        expect([Number.isFinite(value), source]).toEqual([true, 'proved']);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('cover the ranges that the manual states', () => {
    const drawn = sample(1000, drawProblem);
    const extent = (read) => [Math.min(...drawn.map(read)), Math.max(...drawn.map(read))];
    expect(extent(({ states }) => states.length)).toEqual([1, 8]);
    expect(extent(({ actions }) => actions.length)[1]).toBeGreaterThan(80);
    expect(extent(({ gamma }) => gamma)).toEqual([expect.closeTo(0, 2), 0.99]);
    for (const [low, high] of [extent(({ tau }) => tau), extent(({ beta }) => beta)])
      expect(high / low).toBeGreaterThan(100);
    const starts = drawn.flatMap((problem) => mdpOf(problem).states.map(({ init }) => init));
    expect(starts).toContain('optimal');
    expect(starts.some((init) => init !== 'optimal' && init.length > 1)).toBe(true);
    expect(drawn.filter((problem) => isNontrivial(mdpOf(problem))).length).toBeGreaterThan(650);
  });

  it('keep to the limits that they are given', () => {
    const limits = { gamma: [0.991, 0.995], tau: [20, 30], states: [2, 3], d: [2, 2], eta: [3, 4] } as const;
    for (const { problem, eta } of sample(200, (dice) => drawRun(dice, limits))) {
      const found = { ...problem, states: problem.states.length, d: problem.actions.length, eta };
      for (const [key, [low, high]] of Object.entries(limits))
        expect(found[key] >= low && found[key] <= high, key).toBe(true);
    }
  });

  it('meet eta <= eta_0 by construction', () => {
    for (const drawn of sample(200, (dice) => drawWithinLimit(dice, {}, 'eta_0'))) {
      expect(wide.sign(etaOf(drawn))).toBe(1);
      expect(wide.toNumber(wide.div(etaOf(drawn), paperOf(mdpOf(drawn.problem)).eta_0))).toBeLessThanOrEqual(
        1,
      );
    }
  });

  it('shrink to the smallest problem that fails', () => {
    const { counterexample } = fc.check(
      fc.property(problems(), ({ states }) => states.length < 3),
      { seed: 1 },
    );
    expect(counterexample![0]).toMatchObject({
      states: { length: 3 },
      actions: { length: 1 },
      tau: 1,
      beta: 1,
    });
  });
});
