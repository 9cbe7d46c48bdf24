import { expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { compile } from '../../problem/compile.js';
import { problemFromData } from '../../problem/read.js';
import { Solver } from '../solver.js';

it('gives binned dynamics the same values in Chebyshev polynomials as bin by bin', () => {
  // The second mean is the same function where the policy has mass, but is unbounded, so it has no series.
  const [series, bins] = ['0.8*x + 0.6*tanh(a)', '0.8*x + 0.6*tanh(a) + 1e-30*a'].map((mean) => {
    const data = {
      states: { from: -3, to: 3, count: 41 },
      gamma: 0.9,
      tau: 0.2,
      beta: 0.5,
      reward: 'cos(x)',
      dynamics: { mean, std: 0.4 },
    };
    const solver = new Solver(compile(problemFromData(data)), { level: 1 });
    const policy = solver.initialPolicy();
    const next = solver.step(policy, solver.evaluate(policy), 0.3);
    return {
      functions: next[20].grid.transitions.values.length,
      value: solver.evaluate(next),
      optimum: solver.optimalValue(),
    };
  });
  expect(series.functions).toBeLessThan(0.6 * bins.functions);
  expect(supDistance(series.value, bins.value)).toBeLessThan(1e-11);
  expect(supDistance(series.optimum, bins.optimum)).toBeLessThan(1e-11);
});
