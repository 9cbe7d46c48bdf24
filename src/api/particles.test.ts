import { expect, test } from 'vitest';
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

test.each([
  [{ flow: true, time: 1 }, /need densities/],
  [{ eta: 'eta0', time: 1 }, /cannot skip steps/],
  [{ ...RUN, particles: 10 }, /number of particles/],
  [{ ...RUN, particles: 1e12 }, /number of particles/],
  [{ ...RUN, eta: 1e4, steps: 100, particles: 400 }, /diverges/],
])('refuses %j', (options, message) => {
  expect(() => runParticles(machine, options)).toThrow(message);
});
