import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cases, flowScene, InputError, problems, runScene, stepScene, theoremScene } from '../index.js';

const SAMPLE = { seed: 1, numRuns: 30 };

it.each([
  [{ gamma: [2, 3] }, /between 0 and 1/],
  [{ tau: [-1, -0.5] }, /tau must lie/],
  [{ beta: [NaN, 1] }, /beta must lie/],
  [{ states: 2 }, /\[low, high\]/],
  [{ states: [3, 1] }, /\[1, 3\]/],
  [{ gama: [0.1, 0.2] }, /gamma/],
  [{ extremal: 'typo' }, /no family/],
])('refuses the limits %j', (limits, message) => {
  for (const arbitrary of [() => problems(limits), () => cases(runScene, limits)]) {
    expect(arbitrary).toThrow(InputError);
    expect(arbitrary).toThrow(message);
  }
});

it.each([
  ['eta', theoremScene, [0.001, 0.002]],
  ['t', stepScene, [50, 60]],
  ['k', flowScene, [0, 5]],
])('refuses a limit on %s that the scene would ignore', (name, scene, range) => {
  expect(() => fc.sample(cases(scene, { [name]: range }), SAMPLE)).toThrow(`does not choose ${name} freely`);
});

it('draws runs within limits on the step and the horizon', () => {
  for (const { eta, horizon } of fc.sample(cases(runScene, { eta: [0.00123, 0.00201], k: [3, 7] }), SAMPLE)) {
    expect(eta).toBeGreaterThanOrEqual(0.00123);
    expect(eta).toBeLessThanOrEqual(0.00201);
    expect(horizon).toEqual({ steps: 7 });
  }
});
