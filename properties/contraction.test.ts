// Appendix 8.2: both Bellman operators are contractions in the supremum norm, with modulus gamma.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { supDistance } from '../src/base/arrays.js';
import { Tpi, Tstar } from '../src/reference/paper.js';
import { between, MOST_STATES, problems, setUp, TOLERANCE } from './problems.js';
import { expectRefuted } from './refuted.js';

const RUNS = { seed: 1, numRuns: 200 };
const values = fc.array(between(-10, 10), { minLength: MOST_STATES, maxLength: MOST_STATES });

describe.each([
  { name: 'T^pi of (10)', T: (model, pi, V) => Tpi(model, pi, V) },
  { name: 'T* of (12)', T: (model, _, V) => Tstar(model, V) },
])('$name', ({ T }) => {
  const contracts = (modulusOf) =>
    fc.property(problems, values, values, (problem, ...drawn) => {
      const { model, pi_0 } = setUp(problem);
      const [V, W] = drawn.map((all) => all.slice(0, model.states.length));
      fc.pre(supDistance(V, W) > 0);

      const after = supDistance(T(model, pi_0, V), T(model, pi_0, W));
      expect(after).toBeLessThanOrEqual(modulusOf(model) * supDistance(V, W) + TOLERANCE);
    });

  it('contracts by gamma', () => {
    fc.assert(
      contracts(({ gamma }) => gamma),
      RUNS,
    );
  });

  it('but not by 0.999 gamma, as one state shows', () => {
    const [problem] = expectRefuted(
      contracts(({ gamma }) => 0.999 * gamma),
      RUNS,
    )!;
    expect(problem.states).toHaveLength(1);
  });
});
