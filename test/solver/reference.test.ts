import { afterEach, describe, expect, it, vi } from 'vitest';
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

  it('disagree if the fast step is too long by one part in 100,000', () => {
    const { step } = Solver.prototype;
    vi.spyOn(Solver.prototype, 'step').mockImplementation(function (policy, V, eta) {
      return step.call(this, policy, V, eta * 1.00001);
    });
    expect(compareWithReference(comparableCase(2, 0)).shares.Tnext_V).toBeGreaterThan(1);
  });
});
