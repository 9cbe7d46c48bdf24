import { describe, expect, test } from 'vitest';
import { loadProblem, problemFromData } from '../problem/read.js';
import { particlesText } from '../report/particles.js';
import { runParticles } from './particles.js';
import { runWpg } from './run.js';

const machine = loadProblem('fixtures/problems/machine.yaml');
const RUN = { eta: 0.5, steps: 4, particles: 4000 };

test('reports what the density engine does, within its error', () => {
  const [sampled, exact] = [runParticles(machine, RUN), runWpg(machine, RUN)];
  expect(JSON.parse(JSON.stringify(sampled))).toEqual(sampled);
  expect(sampled.trace.map(({ k }) => k)).toEqual([0, 1, 2, 3, 4]);
  expect(Math.abs(sampled.objective - exact.objective)).toBeLessThan(sampled.error);
  expect(Math.abs(sampled.gap - exact.gap)).toBeLessThan(sampled.gapError);
  expect(sampled.plainReturn / exact.plainReturn).toBeCloseTo(1, 1);
  exact.policy.forEach(({ mean: [mean], std: [std] }, s) => {
    const allowed = (5 * std) / Math.sqrt(RUN.particles);
    expect(Math.abs(sampled.policy[s].mean[0] - mean)).toBeLessThan(allowed);
    expect(Math.abs(sampled.policy[s].std[0] - std)).toBeLessThan(allowed);
  });
});

test('the seed decides the result', () => {
  const [first, again, other] = [5, 5, 6].map((seed) =>
    runParticles(machine, { ...RUN, particles: 400, seed }),
  );
  expect(again).toEqual(first);
  expect(other.value).not.toEqual(first.value);
});

test('says so where V* is out of reach', () => {
  const data = {
    states: 1,
    actions: 4,
    gamma: 0.5,
    tau: 0.1,
    beta: 1,
    reward: '8*sin(a1 + a2 + a3 + a4) + 8*tanh(a1)',
  };
  const options = { eta: 0.01, steps: 1, particles: 800 };
  const result = runParticles(problemFromData(data), options);
  expect(result).toMatchObject({ optimalValue: null, gap: null });
  expect(particlesText(result)).toContain('V* and the gap are unknown');
  expect(() => runParticles(problemFromData({ ...data, init: 'optimal' }), options)).toThrow(/cannot start/);
});

const fault = (name) => loadProblem(`fixtures/faults/${name}.yaml`);
const oneState = (data) => problemFromData({ states: 1, gamma: 0.9, tau: 0.1, beta: 0.1, ...data });
const squares = (d) => Array.from({ length: d }, (_, c) => `a${c + 1}^2`).join(' + ');

test('gives no gap where a far peak decides V*, but still gives V', () => {
  const result = runParticles(fault('far-peak-4d'), { eta: 0.1, steps: 3, particles: 4000 });
  expect(result).toMatchObject({ optimalValue: null, gap: null, gapError: null });
  expect(result.trace.map(({ gap }) => gap)).toEqual([null, null, null, null]);
  // rho_beta does not feel the peak: V = tau log Z_beta / (1 - gamma).
  expect(Math.abs(result.value[0] - 2 * Math.log(2 * Math.PI))).toBeLessThan(result.error);
  expect(result.error).toBeLessThan(0.2);
});

describe('the error covers the bias of the entropy', () => {
  const concentric = [0.3, 1.5].map((std) => ({ weight: 0.5, mean: 0, std }));
  // V by quadrature over the radius, whose step has a noncentral chi law.
  test.each([
    ['a ring', fault('ring'), { eta: 0.02, steps: 3 }, 9.6126, 0.3],
    [
      'a shell in R^6',
      oneState({ actions: 6, reward: `exp(-(${squares(6)} - 3)^2)`, init: { std: 0.7 } }),
      { eta: 0.02, steps: 20, particles: 4000 },
      11.7837,
      1.5,
    ],
    [
      'concentric Gaussians in R^10',
      oneState({ actions: 10, tau: 0.5, beta: 1, reward: 0, init: concentric }),
      { eta: 0.01, steps: 5, particles: 4000 },
      2.6898,
      12,
    ],
  ])('of %s', (_, problem, options, exact, useful) => {
    const { value, error } = runParticles(problem, options);
    expect(Math.abs(value[0] - exact)).toBeLessThan(error);
    expect(error).toBeLessThan(useful);
  });
});

describe('actions that no particle samples', () => {
  const options = { eta: 0.1, steps: 3, particles: 2000 };

  test('leave no answer if the steps blow them up', () => {
    expect(() => runParticles(fault('quartic'), options)).toThrow(/too rare for any particle/);
  });

  test('are inside the error: a light, far part of the start', () => {
    const init = [
      { weight: 1 - 1e-7, mean: 0 },
      { weight: 1e-7, mean: 1e4 },
    ];
    const { value, error } = runParticles(oneState({ reward: 0, init }), options);
    const penalty = 1e-7 * 0.05 * (1e4 * 0.99 ** 3) ** 2;
    expect(Math.abs(value[0] - (Math.log(2 * Math.PI) / 2 - 10 * penalty))).toBeLessThan(error);
    expect(error).toBeLessThan(30 * penalty);
  });

  test('are inside the error: a high, narrow peak', () => {
    const problem = oneState({ reward: '1e5*exp(-((a - 3.5)/0.01)^2)' });
    const { value, error } = runParticles(problem, { ...options, steps: 0 });
    const reward = (1e5 * 0.01 * Math.exp(-(3.5 ** 2) / 2)) / Math.SQRT2;
    expect(Math.abs(value[0] - (Math.log(2 * Math.PI) / 2 + 10 * reward))).toBeLessThan(error);
  });

  test.each(['-log(1 + exp(30*a))/300', '0.1*sigmoid(3*a)*log(sigmoid(3*a))', '-0.1*(a - 1)^2'])(
    'do not spoil the error of %s',
    (reward) => {
      const problem = oneState({ reward });
      const { value, error } = runParticles(problem, options);
      expect(Math.abs(value[0] - runWpg(problem, options).value[0])).toBeLessThan(error);
      expect(error).toBeLessThan(0.5);
    },
  );
});

test.each([
  [{ flow: true, time: 1 }, /need densities/],
  [{ eta: 'eta0', time: 1 }, /cannot skip steps/],
  [{ ...RUN, particles: 10 }, /number of particles/],
  [{ ...RUN, particles: 1e12 }, /number of particles/],
  [{ ...RUN, eta: 1e4, steps: 100, particles: 400 }, /diverges/],
])('refuses %j', (options, message) => {
  expect(() => runParticles(machine, options)).toThrow(message);
});
