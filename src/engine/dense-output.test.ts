import { expect, it } from 'vitest';
import { supDistance } from '../base/arrays.js';
import { loadProblem, runWpg } from '../index.js';
import { compile } from '../problem/compile.js';
import { Solver } from './solver.js';
import { Trajectory } from './trajectory.js';

it.each([
  ['four-state', 0],
  ['four-state', 1e-4],
  ['double-well', 1e-6],
])('gives the values inside a skip that stopping there gives: %s at eta = %s', (name, eta) => {
  const problem = loadProblem(`fixtures/problems/${name}.yaml`);
  const [stopping, passing] = [2, 0].map(
    (level) => new Trajectory(new Solver(compile(problem), { level }), eta),
  );
  expect(passing.advanceThrough(Array(50).fill(0.002)).length).toBeGreaterThan(2);

  const { trace, error } = runWpg(problem, { ...(eta ? { eta } : { flow: true }), time: 0.4, samples: 40 });
  for (const { value } of trace.slice(1)) {
    stopping.advance(0.01);
    expect(supDistance(value, stopping.value)).toBeLessThan(error);
  }
  expect(error).toBeLessThan(1e-7);
});
