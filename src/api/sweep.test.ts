import { describe, expect, it } from 'vitest';
import { InputError, loadProblem, problemFromData, runWpg, sweep } from '../index.js';

const MACHINE = loadProblem('fixtures/problems/machine.yaml');
const GAUSSIAN = { states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0, init: { mean: 3 } };
const gaussian = problemFromData(GAUSSIAN);

/** With no reward the policy stays Gaussian, and the gap is tau KL(pi_k || N(0, 1))/(1 - gamma). */
function stepsTo(goal, eta, gamma) {
  for (let k = 0, mean = 3, variance = 1; ; k++) {
    if ((variance + mean ** 2 - 1 - Math.log(variance)) / 2 / (1 - gamma) <= goal) return k;
    [mean, variance] = [(1 - eta) * mean, (1 - eta) ** 2 * variance + 2 * eta];
  }
}

describe('orders', () => {
  it('finds that the bias is of second order in eta, beyond the range of a double too', () => {
    for (const eta of [
      [0.01, 0.02, 0.04],
      ['1e-400', '1e-200'],
    ]) {
      const { orders } = sweep(MACHINE, { vary: { eta }, limit: true, show: ['E_limit/eta'] });
      expect([orders.gap.toFixed(2), orders['E_limit/eta'].toFixed(2)]).toEqual(['2.00', '1.00']);
    }
  });

  it('fits gamma against 1/(1 - gamma)', () => {
    const { abscissa, orders } = sweep(gaussian, { vary: { gamma: [0.5, 0.9, 0.99] }, eta: 0.1, steps: 3 });
    expect([abscissa, orders.gap]).toEqual(['1/(1 - gamma)', expect.closeTo(1, 8)]);
  });

  it('keeps the other rows when one diverges, and fits only values that are clear of their error', () => {
    const { rows, fits } = sweep(gaussian, { vary: { eta: [1e-9, 0.01, 0.02, 5] }, time: 100 });
    expect(rows.map(({ unresolved }) => unresolved)).toEqual([
      ...Array(3).fill(undefined),
      expect.stringMatching(/diverges/),
    ]);
    expect(fits.gap).toMatchObject({ points: 2, order: expect.closeTo(2, 1) });
  });

  it('fits no order to values that change sign, or where two names vary', () => {
    const show = ['eta - 0.15'];
    expect(sweep(gaussian, { vary: { eta: [0.1, 0.2] }, limit: true, show }).orders).not.toHaveProperty(show);
    expect(sweep(gaussian, { vary: { eta: [0.1, 0.2], tau: [1, 2] }, limit: true }).orders).toEqual({});
  });
});

describe('until', () => {
  it('gives the first step at that gap, as the Gaussian recursion does', () => {
    const { rows } = sweep(gaussian, { vary: { eta: [0.1, 1e-3, 1e-5], gamma: [0.5, 0.9] }, until: 0.02 });
    expect(rows).toHaveLength(6);
    for (const { eta, gamma, steps } of rows) expect(steps).toBe(stepsTo(0.02, eta, gamma));
  });

  it('agrees with a trace of every step', () => {
    const [{ steps }] = sweep(MACHINE, { vary: { eta: [0.05] }, until: 0.01 }).rows;
    const { trace } = runWpg(MACHINE, { eta: 0.05, steps: 300, samples: 300 });
    expect(steps).toBe(trace.findIndex(({ gap }) => gap <= 0.01));
  });

  it('gives the time along the flow, where the gap is 9 exp(-2 beta t) at beta = 1', () => {
    const [{ time, timeError }] = sweep(gaussian, { vary: { tau: [1] }, flow: true, until: 0.01 }).rows;
    expect(Math.abs(time - Math.log(900) / 2)).toBeLessThanOrEqual(timeError);
    expect(timeError).toBeLessThan(1e-5);
  });

  it.each([
    [{ until: 1e-4 }, { steps: null, unreached: expect.stringMatching(/settles/) }],
    [
      { until: 0.1, steps: 2 },
      { steps: null, unreached: expect.stringMatching(/ends/) },
    ],
    [{ until: 1e-15 }, { steps: null, unresolved: expect.stringMatching(/numerical error/) }],
    [{ until: 100 }, { steps: 0 }],
  ])('says what became of %j', (options, row) => {
    expect(sweep(gaussian, { vary: { eta: [0.2] }, ...options }).rows[0]).toMatchObject(row);
  });
});

describe('what is varied', () => {
  const withLets = (c) =>
    problemFromData({ ...GAUSSIAN, let: { c, h: 'c/2', f: 'tanh(a)', gap: 1 }, reward: 'h*f' });
  const run = { eta: 0.5, steps: 2 };

  it('may be a constant let, which those that use it follow', () => {
    const { rows } = sweep(withLets(1), { vary: { c: [3] }, ...run });
    expect(rows[0]).toMatchObject({ c: 3, gap: runWpg(withLets(3), run).gap });
  });

  it.each([
    [{}, /Give a name/],
    [{ f: [1] }, /depends on the state or the action/],
    [{ gap: [1] }, /Rename/],
    [{ gama: [0.5] }, /Did you mean "gamma"/],
    [{ gamma: [0.5, 1] }, /At gamma = 1: .*between 0 and 1/],
    [{ tau: ['x'] }, /not a number/],
    [{ tau: [] }, /one value or more/],
    [{ eta: [0.1] }, /leave out --eta/],
  ])('is refused as %j', (vary, message) => {
    expect(() => sweep(withLets(1), { vary, ...run })).toThrow(InputError);
    expect(() => sweep(withLets(1), { vary, ...run })).toThrow(message);
  });
});
