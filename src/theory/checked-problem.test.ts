import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import * as wpg from '../index.js';
import { checkedProblem } from './checked-problem.js';

const BASE = { states: ['low', 'high'], gamma: 0.9, tau: 1, beta: 1, reward: 0 };
const checked = (parts, constants) =>
  checkedProblem(wpg.problemFromData({ ...BASE, ...parts, constants })).constants;

/** The integral over the line of f, by the trapezoid rule. */
function integral(f) {
  let total = 0;
  for (let i = -2000; i <= 2000; i++) total += f(i / 100) / 100;
  return total;
}
const normal = (a) => Math.exp((-a * a) / 2) / Math.sqrt(2 * Math.PI);
const inputsOf = (density) => ({
  K_0: integral((a) => density(a) * Math.log(density(a) / normal(a))),
  M_0: integral((a) => density(a) * a * a),
});
const tilted = (a) => normal(a) * Math.exp(3 * Math.tanh(a));
const mass = integral(tilted);

describe.each([
  [
    'a Gaussian start',
    {
      reward: { low: 0, high: '2*tanh(3*a)' },
      transitions: { high: 'sigmoid(a)', low: 'rest' },
      init: { mean: 2 },
    },
    { R_max: 2, G_r: 6, L_r: 72 / Math.sqrt(27), G_p: 0.5, L_p: 1 / Math.sqrt(27), K_0: 2, M_0: 5 },
  ],
  ['an optimal start', { reward: '3*tanh(a)', init: 'optimal' }, inputsOf((a) => tilted(a) / mass)],
  [
    'an optimal start, large values and a discount near 1',
    { reward: '1000 + 3*tanh(a)', gamma: 0.999999, init: 'optimal' },
    inputsOf((a) => tilted(a) / mass),
  ],
  [
    // V*(high) - V*(low) is 2, since the states differ only by that reward. So gamma p V*/tau is 3 tanh(a) and a constant.
    'an optimal start that steers',
    {
      reward: { low: 0, high: 2 },
      tau: 0.3,
      beta: 0.3,
      transitions: { high: '(1 + tanh(a))/2', low: 'rest' },
      init: 'optimal',
    },
    inputsOf((a) => tilted(a) / mass),
  ],
  [
    'a mixture',
    { init: [-1, 1].map((mean) => ({ weight: 0.5, mean })) },
    inputsOf((a) => (normal(a - 1) + normal(a + 1)) / 2),
  ],
  [
    'two coordinates',
    { actions: 2, reward: '-sin(3*a1 + 4*a2)', logits: { high: '3*a1 - 4*a2', low: 0 } },
    { R_max: 1, G_r: 5, L_r: 25, G_p: 2.5, L_p: 25 / Math.sqrt(27) },
  ],
])('with %s', (_, parts, exact) => {
  it('accepts the exact constants as they are', () => {
    expect(checked(parts, exact)).toEqual(exact);
  });

  it.each(Object.entries(exact))('refuses %s if it is a millionth too small', (name, value) => {
    expect(() => checked(parts, { [name]: value * (1 - 1e-6) })).toThrow(
      new RegExp(`${name} = .* is too small`),
    );
  });
});

it('raises a bound that was rounded down, so that it is true', () => {
  const { R_max, M_0 } = checked(
    { reward: 'tanh(a)/3', beta: 3 },
    { R_max: 0.3333333333, M_0: 0.3333333333 },
  )!;
  for (const bound of [R_max, M_0]) expect(bound).toSatisfy((x) => x >= 1 / 3 && x < 1 / 3 + 1e-9);
});

it('finds a narrow peak with no bound in sight', () => {
  const parts = { states: { from: -1, to: 1, count: 5 }, dynamics: { mean: 'x + (a - 8.03)^2', std: 0.02 } };
  expect(() => checked(parts, { G_p: 1 })).toThrow('G_p = 1 is too small');
});

describe('a false declaration', () => {
  const file = 'fixtures/faults/false-constants.yaml';
  const stored = join(scratchFolder(), 'false-constants.yaml');
  writeFileSync(stored, `${readFileSync(file, 'utf8')}\ncase: { claim: E <= 0, eta: 0.1, k: 1 }\n`);
  const run = { eta: 0.1, steps: 1 };

  it.each([
    ['run', () => wpg.runWpg(file, run)],
    ['particles', () => wpg.runParticles(file, run)],
    ['check', () => wpg.check({ problem: file })],
    ['audit', () => wpg.audit(file)],
    ['shrink', () => wpg.shrink(file, { claim: 'E <= 0' })],
    ['shrink, in a counterexample', () => wpg.shrink(stored)],
    ['replay', () => wpg.replay(stored)],
  ])('is refused at its line by %s', async (_, command) => {
    await expect(async () => command()).rejects.toThrow(
      /false-constants\.yaml:8: constants: K_0 = 0 is too small: .* 0\.816/,
    );
  });

  it('is refused by the arbitraries', () => {
    const problem = wpg.loadProblem(file);
    expect(() => wpg.problems({ problem })).toThrow('K_0 = 0 is too small');
    expect(() => wpg.cases(wpg.runScene, { problem })).toThrow('K_0 = 0 is too small');
  });
});
