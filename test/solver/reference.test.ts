import { afterEach, describe, expect, it, vi } from 'vitest';
import { runReference } from '../../src/api/reference.js';
import { runWpg } from '../../src/api/run.js';
import { supDistance } from '../../src/base/arrays.js';
import { problemFromData } from '../../src/problem/read.js';
import { comparableCase, compareWithReference } from '../../src/verify/second-opinion/agreement.js';
import { Solver } from '../../src/engine/solver.js';

const PROBLEMS = 40;

afterEach(() => vi.restoreAllMocks());

describe('the fast solver and the reference', () => {
  it('agree on every measured name, within the sum of their errors', () => {
    let resolved = 0;
    for (let index = 0; index < PROBLEMS; index++) {
      const comparison = compareWithReference(comparableCase(2, index));
      if (!('shares' in comparison)) continue;
      resolved++;
      for (const [name, share] of Object.entries(comparison.shares))
        expect(share, `${name} on problem ${index}`).toBeLessThanOrEqual(1);
    }
    expect(resolved).toBeGreaterThanOrEqual(0.9 * PROBLEMS);
  }, 120_000);

  it('agree within the error of a run at an early step, where the finer level is the worse', () => {
    const problem = problemFromData({
      states: 3,
      gamma: 0.93,
      tau: 0.47,
      beta: 0.18,
      reward: { 0: 3.6864, 1: 2.5281, 2: 0 },
      transitions: { 0: { 1: 'sigmoid(a)', 2: 'rest' }, 1: { 1: 1 }, 2: { 2: 1 } },
      init: { 0: { mean: -6.4 }, 1: { mean: 5.3 }, 2: { mean: 0 } },
    });
    const [fast, exact] = [runWpg, runReference].map((run) => run(problem, { eta: 0.89, steps: 12 }));
    fast.trace.forEach(({ value }, k) =>
      expect(supDistance(value, exact.trace[k].value)).toBeLessThan(fast.error),
    );
  });

  it('disagree if the fast step is too long by one part in 100,000', () => {
    const { step } = Solver.prototype;
    vi.spyOn(Solver.prototype, 'step').mockImplementation(function (policy, V, eta) {
      return step.call(this, policy, V, eta * 1.00001);
    });
    expect(compareWithReference(comparableCase(2, 0)).shares.Tnext_V).toBeGreaterThan(1);
  });
});
