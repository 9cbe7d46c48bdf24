import { describe, expect, it } from 'vitest';
import { problemFromData, runWpg } from '../../src/index.js';
import { compile } from '../../src/problem/compile.js';
import { tightInputs } from '../../src/theory/tight-inputs.js';

const [gamma, tau, beta] = [0.9, 0.2, 0.5];
const bandit = (reward, more = {}) => problemFromData({ states: 1, gamma, tau, beta, reward, ...more });
const optimum = (source) => runWpg(source, { eta: 1e-6, steps: 1 }).optimalValue;
const sigmoid = (a) => 1 / (1 + Math.exp(-a));

/** tau log int exp(Q/tau), by the trapezoid rule. */
function softMaximum(Q, temperature, reach) {
  const spacing = reach / 2000;
  const values = Array.from({ length: 4001 }, (_, i) => Q(i * spacing - reach));
  const top = Math.max(...values);
  return (
    top +
    temperature * Math.log(spacing * values.reduce((sum, x) => sum + Math.exp((x - top) / temperature), 0))
  );
}

describe('V* is right', () => {
  it.each([
    ['softplus.yaml', (a) => 0.3 * Math.log(1 + Math.exp(a))],
    ['p-log-p.yaml', (a) => -sigmoid(a) * Math.log(sigmoid(a))],
    ['sqrt(exp(a)) - exp(a)', (a) => Math.exp(a / 2) - Math.exp(a)],
    ['log(softplus(a)) - log(cosh(a))', (a) => Math.log(Math.log1p(Math.exp(a)) / Math.cosh(a))],
    ['0.24*a^2', (a) => 0.24 * a * a],
  ])('for %s', (source, r) => {
    const [V] = optimum(source.endsWith('.yaml') ? `fixtures/faults/${source}` : bandit(source));
    expect(V).toBeCloseTo(softMaximum((a) => r(a) - (beta / 2) * a * a, tau, 30) / (1 - gamma), 7);
  });

  it('where a let overflows and the reward does not', () => {
    const [V] = optimum(bandit('u/(u + 1/u)', { let: { u: 'exp(300*a)' } }));
    expect(V).toBeCloseTo(optimum(bandit('sigmoid(600*a)'))[0], 8);
  });

  it('for job-search-exp.yaml', () => {
    const [jobless, employed] = optimum('fixtures/faults/job-search-exp.yaml');
    const Q = (a) => {
      const effort = 300 * Math.exp(a);
      const stays = Math.exp(-0.0003431409393866592 * effort);
      return -effort - 0.0005 * a * a + 0.999 * (stays * jobless + (1 - stays) * employed);
    };
    expect(softMaximum(Q, 0.001, 0.5)).toBeCloseTo(jobless, 6);
    expect(Math.floor(jobless)).toBe(16759);
  });

  it('for forest.yaml, nearly as without a penalty', () => {
    optimum('fixtures/faults/forest.yaml').forEach((V, s) =>
      expect(V).toBeCloseTo([74.6496, 78.1056, 82.1056][s], 3),
    );
  });
});

it('bounds the tails of a long run where a slope is 0 times an overflow', () => {
  const { gap, error } = runWpg(bandit('exp(a)*exp(-exp(a))'), { eta: 0.02, steps: 1000 });
  expect(gap).toBeLessThan(1e-3);
  expect(error).toBeLessThan(1e-7);
});

it.each([
  ['log(1 + a)', /is undefined at a = -1/],
  ['log(exp(a) - 0.5)', /is undefined at a = -/],
  ['log(0.8 - sigmoid(a))', /is undefined at a = /],
  ['log1p(a)', /is undefined at a = -1/],
  ['exp(log(a + 1))/(2*exp(log(a + 1)))', /is undefined at a = -1/],
  ['1/(exp(a) - 2)', /divides by zero at a = 0.6931/],
  ['log(10 + a)', /is undefined at large actions, such as a = -/],
  ['0.3*a^2', /outgrows the penalty/],
  ['exp(a - 100)', /outgrows the penalty/],
  ['cosh(a)^2 - sinh(a)^2', /could not be shown to stay below the penalty/],
])('%s is refused, with the true cause', (reward, cause) => {
  expect(() => optimum(bandit(reward))).toThrow(cause);
});

it.each([
  ['-sigmoid(a)*log(sigmoid(a))', 1 / Math.E],
  ['-(1 - sigmoid(a))*log(1 - sigmoid(a))', 1 / Math.E],
  ['log(1 + exp(a)) - log(1 + exp(a - 2))', 2],
  ['exp(a)*exp(-exp(a))', 1 / Math.E],
  ['-exp(-exp(1 - 3*a))*log(0.5*exp(-exp(1 - 3*a)))', 2 / Math.E],
  ['1/cosh(a)', 1],
  ['tanh(expm1(a))', 1],
  ['erf(a)*sqrt(sigmoid(a))', 1],
])('the bounds of %s are proved', (reward, most) => {
  const { R_max, G_r, L_r } = tightInputs(compile(bandit(reward)));
  expect([R_max, G_r, L_r].map(({ source }) => source)).toEqual(['proved', 'proved', 'proved']);
  expect(R_max.value).toBeGreaterThanOrEqual(most);
  expect(R_max.value).toBeLessThan(1.01 * most);
});
