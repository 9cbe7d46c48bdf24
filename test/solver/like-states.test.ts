import { describe, expect, it } from 'vitest';
import { check } from '../../src/api/check.js';
import { runReference } from '../../src/api/reference.js';
import { runWpg } from '../../src/api/run.js';
import { supDistance } from '../../src/base/arrays.js';
import { Solver } from '../../src/engine/solver.js';
import { compile } from '../../src/problem/compile.js';
import { problemFromData } from '../../src/problem/read.js';
import { cheapInputs } from '../../src/theory/inputs.js';

const STATES = 6;
const START = { mean: -0.5, std: 0.6 };
// The differences of V grow along the chain, so that like states need different grids.
const BASE = { states: STATES, gamma: 0.7, tau: 0.4, beta: 1, reward: '3 - 0.4*s^2 + 0.5*cos(a)' };
const MOTIONS = {
  transitions: { transitions: { 's+1': '0.3*(s < 5)', 's-1': '0.6*sigmoid(a)*(s > 0)', s: 'rest' } },
  logits: { logits: { 's+1': 0.2, 's-1': 'tanh(a)', s: 0 } },
  dynamics: { states: { from: -1, to: 1, count: STATES }, dynamics: { mean: 'tanh(a)', std: 0.8 } },
};

/** A start that is listed state by state keeps the states from being alike. */
const pairFor = (motion) =>
  [START, Object.fromEntries(Array.from({ length: STATES }, (_, s) => [s, START]))].map((init) =>
    problemFromData({ ...BASE, ...motion, init }),
  );

describe.each(Object.entries(MOTIONS))('like states with %s', (_, motion) => {
  const [alike, apart] = pairFor(motion);

  it('share tables, which the others do not', () => {
    const tablesOf = (problem) =>
      new Set(new Solver(compile(problem), { level: 0 }).initialPolicy().map(({ grid }) => grid.reward));
    expect(tablesOf(alike).size).toBeLessThanOrEqual(3);
    expect(tablesOf(apart).size).toBe(STATES);
  });

  it('agree with the reference', () => {
    const [ours, reference] = [runWpg, runReference].map((run) => run(alike, { eta: 0.1, steps: 6 }));
    for (const key of ['value', 'optimalValue'])
      expect(supDistance(ours[key], reference[key])).toBeLessThan(ours.error + reference.error);
    expect(ours.plainReturn).toBeCloseTo(reference.plainReturn, 6);
  });

  it.each([
    { eta: 0.1, steps: 40, show: ['KL_star', 'TV_star', 'chi2_star'] },
    { flow: true, time: 300 },
    { eta: 0.1, limit: true },
    { eta: 0.5, steps: 5, update: 'mirror' },
    { eta: 0.1, steps: 10, criticError: '0.1*sin(a)' },
  ])('have the values that they have apart, at %j', (options) => {
    const [x, y] = [alike, apart].map((problem) => runWpg(problem, options));
    expect(x.error).toBeLessThan(1e-6);
    expect(supDistance(x.value, y.value)).toBeLessThan(x.error + y.error);
    for (const name of options.show ?? [])
      expect(supDistance(x.shown[name], y.shown[name])).toBeLessThan(x.shownError[name] + y.shownError[name]);
  });

  it('have the bounds that they have apart', () => {
    const [x, y] = [alike, apart].map((problem) => cheapInputs(compile(problem)));
    for (const name of Object.keys(x)) expect(x[name].value).toBeCloseTo(y[name].value, 10);
  });
});

it('refutes no claim on a chain of like states', async () => {
  const [problem] = pairFor(MOTIONS.transitions);
  const { claims } = await check({ problem, runs: 2, workers: 1, seed: 1 });
  expect(claims.filter(({ refuted }) => refuted > 0)).toEqual([]);
  expect(claims.filter(({ decisive }) => decisive > 0).length).toBeGreaterThan(claims.length / 2);
});

it('counts the rounding of the constant that sets like states apart', () => {
  const reward = 'tanh(a) + s*(cosh(20) - sinh(20))';
  const { value, error } = runWpg(problemFromData({ ...BASE, states: 2, reward }), { eta: 0.1, steps: 1 });
  expect(Math.abs(value[1] - value[0] - Math.exp(-20) / (1 - BASE.gamma))).toBeLessThan(error);
  expect(error).toBeGreaterThan(1e-7);
});
