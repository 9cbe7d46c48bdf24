import { describe, expect, it } from 'vitest';
import { InputError, loadProblem, problemFromData, runParticles, runReference, runWpg } from '../index.js';

const MACHINE = loadProblem('fixtures/problems/machine.yaml');
const gaussian = problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0, init: { mean: 3 } });

describe('shown formulas', () => {
  it('match a Gaussian run within their errors', () => {
    const show = ['moment', 'next(moment)', 'first(moment)', 'sum_k(k)'];
    const moment = (k) => 9 * 0.81 ** k + 0.81 ** k + (0.2 * (1 - 0.81 ** k)) / 0.19;
    const { trace } = runWpg(gaussian, { eta: 0.1, steps: 150, samples: 5, show });
    expect(trace).toHaveLength(6);
    for (const { k, shown, shownError } of trace) {
      [moment(k), moment(k + 1), moment(0), (k * (k + 1)) / 2].forEach((exact, j) => {
        expect(Math.abs(shown[show[j]] - exact)).toBeLessThanOrEqual(shownError[show[j]]);
        expect(shownError[show[j]]).toBeLessThan(1e-7);
      });
    }
  });

  it.each([
    { eta: 1, steps: 4 },
    { eta: '1e-400', time: 1, samples: 2 },
    { flow: true, time: 1, samples: 2 },
  ])('describe the same run as the trace: %j', (options) => {
    const { trace, error, shown } = runWpg(MACHINE, { ...options, show: ['V', 't'] });
    for (const sample of trace) {
      sample.value.forEach((V, s) => expect(Math.abs(sample.shown.V[s] - V)).toBeLessThan(2 * error));
      expect(sample.shownError.V).toBeLessThan(10 * error);
      expect(sample.shown.t).toBeCloseTo(sample.time, 10);
    }
    expect(shown).toEqual(trace.at(-1).shown);
  });

  it('agree between the engine and the reference', () => {
    const show = ['KL_star', 'sum(d_star*W)/(1 - gamma)', 'next(next(J)) - first(J)', 'sum_k(E)', 'E_next'];
    const [fast, slow] = [runWpg, runReference].map((run) =>
      run(MACHINE, { eta: 1, steps: 4, samples: 2, show }),
    );
    fast.trace.forEach(({ shown, shownError }, i) => {
      const other = slow.trace[i];
      for (const formula of show) {
        const distances = [shown[formula]]
          .flat()
          .map((x, s) => Math.abs(x - [other.shown[formula]].flat()[s]));
        expect(Math.max(...distances)).toBeLessThanOrEqual(shownError[formula] + other.shownError[formula]);
      }
    });
  });

  it("may use the paper's notation", () => {
    const { shown } = runWpg(gaussian, { eta: 0.1, steps: 1, show: ['V* - V', 'W'] });
    expect(shown['V* - V']).toBe(shown.W);
  });

  it('are null where undefined', () => {
    const { trace } = runWpg(gaussian, { eta: 0.1, steps: 1, show: '1/k' });
    expect(trace.map(({ shown }) => shown['1/k'])).toEqual([null, 1]);
  });

  it.each([
    [runWpg, { eta: 1, steps: 1, show: ['KL_str'] }, /Did you mean "KL_star"/],
    [runWpg, { eta: 1, steps: 1, show: ['dV_dt'] }, /only along the flow/],
    [runWpg, { flow: true, time: 1, show: ['next(V)'] }, /needs steps/],
    [runWpg, { eta: 1, limit: true, show: ['KL'] }, /long --time/],
    [runWpg, { eta: 1, limit: true, show: ['sum_k(eta)'] }, /long --time/],
    [runReference, { eta: 1, steps: 1, show: ['E_limit'] }, /does not measure "E_limit"/],
    [runParticles, { eta: 1, steps: 1, show: ['KL'] }, /--engine density/],
  ])('are refused where they cannot be given: %#', (run, options, message) => {
    expect(() => run(MACHINE, options)).toThrow(InputError);
    expect(() => run(MACHINE, options)).toThrow(message);
  });
});
