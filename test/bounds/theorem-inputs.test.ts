import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { problems } from '../../src/generate/arbitrary.js';
import { Dice } from '../../src/generate/dice.js';
import { compile } from '../../src/problem/compile.js';
import type { Mdp } from '../../src/problem/mdp.js';
import { loadProblem, problemFromData } from '../../src/problem/read.js';
import { cheapInputs } from '../../src/theory/inputs.js';
import { tightInputs } from '../../src/theory/tight-inputs.js';
import { klToReference } from '../../src/engine/measures.js';
import { Solver } from '../../src/engine/solver.js';
import { BOUNDS, sampleSuprema } from './sampled.js';

/** Proved, never below a sample, and with one coordinate at most 1.5 times it. Windows are in units of sigma. */
function expectSoundAndTight(mdp: Mdp, windows = [[-20, 20]], count = 4001): void {
  const sigma = Math.sqrt(mdp.tau / mdp.beta);
  const samples = windows.map(([from, to]) =>
    sampleSuprema(mdp, Dice.of(1), { from: from * sigma, to: to * sigma, count }),
  );
  const [tight, cheap] = [tightInputs(mdp), cheapInputs(mdp)];
  for (const name of BOUNDS) {
    const sampled = Math.max(...samples.map((sample) => sample[name]));
    expect(tight[name].source, name).toBe('proved');
    expect(tight[name].value, name).toBeGreaterThanOrEqual(sampled * (1 - 1e-9));
    expect(cheap[name].value, name).toBeGreaterThanOrEqual(tight[name].value);
    if (mdp.d === 1) expect(tight[name].value, name).toBeLessThanOrEqual(1.5 * sampled + 1e-12);
  }
}

const mdpWith = (parts: object) =>
  compile(problemFromData({ states: 3, gamma: 0.9, tau: 1, beta: 1, reward: 0, ...parts }));

describe('the bounds on rewards and transitions', () => {
  it('hold on random problems', () => {
    const windows = [
      [-20, 20],
      [-200, 200],
      [-1e5, 1e5],
    ];
    fc.assert(
      fc.property(problems(), (problem) => expectSoundAndTight(compile(problem), windows)),
      { seed: 1, numRuns: 30 },
    );
  });

  it.each(readdirSync('fixtures/problems'))('hold on %s', (file) => {
    expectSoundAndTight(compile(loadProblem(`fixtures/problems/${file}`)), [[-10, 10]], 1001);
  });

  it.each([
    'a*exp(-a^2)',
    '1/(1 + a + a^2)',
    'a/sqrt(1 + a^2)',
    'log(1 + exp(-a^2))',
    'log(1 + a^2)/(1 + a^2)',
    'a^2*exp(2*a - a^2)',
    'a*sigmoid(a)*sigmoid(-a)',
    'exp(a)/(1 + exp(a))',
    'exp(a)/(1 + exp(a) + exp(2*a))',
    'exp(-exp(a))',
    'atan(a^3)',
    'sin(a)*cos(a)',
    'sin(a + sin(a))',
    'exp(cos(3*a)) + sin(0.7*a)',
  ])('hold for the reward %s', (reward) => {
    expectSoundAndTight(mdpWith({ reward }), [[-40, 40]]);
  });

  it.each(['1/(1 + (u - 1)^2 + v^2)', '(u - v)*exp(-(u - v)^2)', 'exp(-u^2 - u*v - v^2)'])(
    'hold for the reward %s of two coordinates',
    (reward) => {
      expectSoundAndTight(mdpWith({ reward, actions: ['u', 'v', 'unused'] }), [[-5, 5]]);
    },
  );

  it.each([
    { logits: { 0: 'a', 1: '2*a', 2: '-a' } },
    { logits: { 0: 0, 1: 'a', 2: '10*a - 100' } },
    { logits: { 0: '-(a - 1)^2', 1: '-(a + 1)^2', 2: '-a^2' } },
    { logits: { 0: 0, 1: '-a^2', 2: 'a' } },
    { transitions: { 0: '0.3 + 0.2*sin(a)', 1: '0.3 + 0.2*cos(a)', 2: 'rest' } },
    { states: { from: -2, to: 2, count: 5 }, dynamics: { mean: '0.8*x + sin(a)', std: 0.2 } },
    { states: { from: -2, to: 2, count: 4 }, dynamics: { mean: 'x + a', std: 3 } },
  ])('hold for the row %j', (motion) => {
    expectSoundAndTight(mdpWith(motion));
  });

  it('see a narrow bump far from the origin', () => {
    expectSoundAndTight(mdpWith({ reward: 'tanh(a) + 5*exp(-((a - 1000)/0.01)^2)' }), [[999.9, 1000.1]]);
  });
});

describe('K_0 and M_0', () => {
  it('bound what the solver finds, and equal it for Gaussian starts', () => {
    fc.assert(
      fc.property(problems({ d: [1, 1] }), (problem) => {
        const mdp = compile(problem);
        const solver = new Solver(mdp, { level: 1 });
        const policy = solver.initialPolicy();
        const { K_0, M_0 } = cheapInputs(mdp);
        const slacks = [
          K_0.value - Math.max(...policy.map((law) => klToReference(solver, law))),
          M_0.value / Math.max(...policy.map((law) => solver.secondMoment(law))) - 1,
        ];
        const isGaussian = mdp.states.every(({ init }) => init !== 'optimal' && init.length === 1);
        for (const slack of slacks) expect(isGaussian ? -Math.abs(slack) : slack).toBeGreaterThan(-1e-7);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
