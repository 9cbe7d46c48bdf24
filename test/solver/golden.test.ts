import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { supDistance } from '../../src/base/arrays.js';
import { loadProblem, problemFromData, runWpg } from '../../src/index.js';

const rowsOf = (file) => JSON.parse(readFileSync(`fixtures/${file}`, 'utf8'));

/** Within 1e-8 max(1, |V|), and within the reported error, less the reference's own. */
function expectMatch(result, row) {
  for (const key of ['value', 'optimalValue'].filter((key) => key in row)) {
    row[key].forEach((V, s) =>
      expect(Math.abs(result[key][s] - V)).toBeLessThan(1e-8 * Math.max(1, Math.abs(V))),
    );
    expect(supDistance(result[key], row[key])).toBeLessThanOrEqual(result.error + row.agreement);
  }
}

describe('independently computed values', () => {
  const rows = rowsOf('golden.json');

  for (const row of rows) {
    const { problem, eta, steps, flow, time } = row;
    it(`${problem}, ${flow ? `the flow to time ${time}` : `${steps} steps of ${eta}`}`, () => {
      const result = runWpg(loadProblem(`fixtures/${problem}`), { eta, steps, flow, time });
      expectMatch(result, row);
      expect(Math.abs(result.objective - row.objective)).toBeLessThanOrEqual(result.error + row.agreement);
      expect(Math.abs(Number(result.gap) - row.gap)).toBeLessThanOrEqual(
        Number(result.gapError) + row.agreement,
      );
    });
  }

  it.each(['1e-14', '1e-400'])('eta = %s reproduces the flow', (eta) => {
    for (const row of rows.filter(({ flow }) => flow))
      expectMatch(runWpg(loadProblem(`fixtures/${row.problem}`), { eta, time: row.time }), row);
  });

  it('the limit of four-state.yaml at eta = 0.02 is 4.2894289e-4', () => {
    const { gap } = runWpg(loadProblem('fixtures/problems/four-state.yaml'), { eta: 0.02, limit: true });
    expect(Number(gap) / 4.2894289e-4).toBeCloseTo(1, 6);
  });
});

describe('a narrow bump in the reward', () => {
  const x = (a) => (a - 0.3) ** 2;
  it.each([
    ['(1 - tanh(a - 0.3)^2)^100', (a) => Math.cosh(a - 0.3) ** -200],
    ['exp(-(a - 0.3)^2)^1e4', (a) => Math.exp(-1e4 * x(a))],
    ['(1 + (a - 0.3)^2)^(-1e5)', (a) => (1 + x(a)) ** -1e5],
    ['1e11*exp(-25 - 3600*(a - 0.3)^2)', (a) => 1e11 * Math.exp(-25 - 3600 * x(a))],
    ['1e12*(100 + 9e4*(a - 0.3)^2)^-6', (a) => (1 + 900 * x(a)) ** -6],
    ['(0.01/(1 + 900*(a - 0.3)^2))^20*1e40', (a) => (1 + 900 * x(a)) ** -20],
    ['-(a - 0.3)^16', (a) => -(x(a) ** 8)],
    ['1e100^(-(a - 0.3)^2)', (a) => 1e100 ** -x(a)],
    ['exp(-1e4*(a - 0.3)^2)^2.5', (a) => Math.exp(-2.5e4 * x(a))],
    ['cos(5*sqrt(exp(-7000*(a - 0.3)^2)))', (a) => Math.cos(5 * Math.exp(-3500 * x(a)))],
  ])('is found in %s', (reward, r) => {
    // With one state, gamma = tau = 1/2 and beta = 1, V* is log int exp(2 r - a^2).
    const spacing = 1e-4;
    let integral = 0;
    for (let i = -70_000; i <= 70_000; i++)
      integral += spacing * Math.exp(2 * r(i * spacing) - (i * spacing) ** 2);
    const problem = problemFromData({ states: 1, gamma: 0.5, tau: 0.5, beta: 1, reward });
    expectMatch(runWpg(problem, { eta: 0.1, steps: 0 }), {
      optimalValue: [Math.log(integral)],
      agreement: 1e-11,
    });
  });
});

describe('a formula that doubles cannot evaluate', () => {
  const solve = (data) =>
    runWpg(problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, ...data }), { eta: 0.1, steps: 0 });
  const steered = (p) => ({ states: 2, reward: 's', transitions: { 1: p, 0: 'rest' } });

  it.each([
    [{ reward: '(tanh(a) + 1e16) - 1e16' }, { reward: 'tanh(a)' }],
    [{ reward: '(exp(40) + 1 - exp(40))*cos(a)' }, { reward: 'cos(a)' }],
    [{ reward: 'exp(40) + 1 - exp(40)' }, { reward: '1' }],
    [steered('(sigmoid(a) + 1e17) - 1e17'), steered('sigmoid(a)')],
  ])('has an error that covers its rounding: %j', (written, exact) => {
    const { optimalValue, error } = solve(written);
    const distance = supDistance(optimalValue, solve(exact).optimalValue);
    expect(distance).toBeGreaterThan(0.1);
    expect(distance).toBeLessThan(error);
  });

  it('is unresolved if intervals cannot exclude a spike', () => {
    const reward = '6000*exp(-1e6*(a^4 - 400*a^3 + 6e4*a^2 - 4e6*a + 1e8))';
    expect(() => solve({ reward })).toThrow(/cannot resolve/);
  });
});

describe('awkward problems, against a plain kernel on one very fine grid', () => {
  for (const row of rowsOf('awkward.json'))
    it(row.name, () =>
      expectMatch(runWpg(problemFromData(row.problem), { eta: row.eta, steps: row.steps }), row),
    );
});
