import { describe, expect, it } from 'vitest';
import { supDistance } from '../../src/base/arrays.js';
import { loadProblem, problemFromData, runWpg } from '../../src/index.js';
import { compile } from '../../src/problem/compile.js';
import { solversOf } from '../../src/verify/wrong-solvers/wrong-solver.js';
import { STEP_MUTANTS } from '../../src/verify/wrong-solvers/steps.js';
import { valueRate } from '../../src/engine/flow.js';
import { fisherToGibbs } from '../../src/engine/measures.js';
import { marginals } from '../../src/engine/moments.js';
import { Solver } from '../../src/engine/solver.js';
import { Trajectory } from '../../src/engine/trajectory.js';
import { Budget } from '../../src/engine/budget.js';

const oneState = (reward, mean, std, more = {}) =>
  problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward, init: { mean, std }, ...more });
const [barrier10, barrier14, manyWells] = ['barrier-10', 'barrier-14', 'many-wells'].map((name) =>
  loadProblem(`fixtures/faults/${name}.yaml`),
);
const barrier30 = oneState('-30*exp(-a^2)', 2.5, 0.3);
const lopsided = oneState('-40*exp(-a^2) + 0.5*tanh(a)', 2.5, 0.3);
const steered = loadProblem('fixtures/bench/steered-wells.yaml');
const flow = (time) => ({ flow: true, time });

function trajectoryAfter(solver, eta, time) {
  const trajectory = new Trajectory(solver, eta);
  trajectory.advance(time);
  return trajectory;
}

// The expected values were computed with NumPy and SciPy, and are good to 1e-9 or better. Steps: the dense Gaussian
// kernel, squared or applied step by step. The flow: a birth-and-death chain on five grids, extrapolated in the
// spacing; its exponential by squaring, or Radau's method where V steers.
describe('a long run in wells has the value that an independent computation gives', () => {
  it.each([
    ['a barrier of 10 tau', barrier10, flow(100), [-3.422474503491]],
    ['a barrier of 14 tau', barrier14, flow(2000), [-4.001228234627]],
    ['many wells', manyWells, flow(1e4), [8.632725776343]],
    ['a barrier of 30 tau', barrier30, flow(1e11), [-4.050085660199]],
    ['unequal wells behind 40 tau', lopsided, flow(1e15), [-4.102609443274]],
    ['a step too small for a double', barrier30, { eta: '1e-400', steps: '1e411' }, [-4.050085660199]],
    ['a step narrower than a cell', barrier30, { eta: 0.0005, steps: 2e14 }, [-4.051938347397]],
    ['an ordinary step', barrier30, { eta: 0.01, steps: 1e13 }, [-3.981799693701]],
    ['a step that can jump the barrier', barrier14, { eta: 0.1, steps: 2e4 }, [-3.125266349321]],
    ['a step that overshoots in each well', manyWells, { eta: 0.05, steps: 1e5 }, [14.770292012788]],
    ['a steered flow', steered, flow(1e5), [-7.4945814989, -7.6598242367]],
    ['steered steps', steered, { eta: 0.02, steps: 1e4 }, [-10.1685757249, -10.0633721159]],
  ])('%s', (_, problem, options, expected) => {
    const { value, error } = runWpg(problem, options);
    expect(supDistance(value, expected)).toBeLessThan(error);
    expect(error).toBeLessThan(1e-6);
  });
});

describe('a long run in wells', () => {
  it('finds a deep well that lies far beyond its start', () => {
    const problem = oneState('80*exp(-(a - 10)^2)', 0, 1);
    expect(runWpg(problem, flow(1e6)).gap).toBeGreaterThan(50);
    expect(runWpg(problem, flow(1e20)).gap).toBeLessThan(1e-8);
  });

  it('has the same gap beside idle coordinates, and with a constant in the reward', () => {
    const { gap, gapError } = runWpg(oneState('1e6 - 14*exp(-a1^2)', 2.1, 0.5, { actions: 4 }), flow(2000));
    expect(Math.abs(gap - 1.13617674564)).toBeLessThan(Math.min(gapError, 1e-6));
  });

  it('keeps a density that is smooth enough for (18)', () => {
    const solver = new Solver(compile(barrier10), { level: 1, pointwise: true });
    const { policy, value } = trajectoryAfter(solver, 0, 100);
    const [fisher] = fisherToGibbs(solver, policy, value);
    expect(valueRate(solver, policy).rate[0] / (fisher / (1 - solver.mdp.gamma))).toBeCloseTo(1, 4);
  });

  it('counts its work, which hardly grows with the time', () => {
    const runFor = (time, budget) => () =>
      trajectoryAfter(new Solver(compile(barrier30), { level: 0, budget: new Budget(budget) }), 0, time);
    expect(runFor(1e100, 250)).not.toThrow();
    expect(runFor(1e100, 25)).toThrow(/more work than the limit allows/);
  });

  // Round-off that differs from one V to the next looks like error, and keeps the steps short at a fine level.
  it.each([
    [1.4, 0.002, 1e5, 2000],
    [0, 0.1, 1e7, 1400],
  ])('needs little work where V steers, at level %d and eta = %d', (level, eta, time, budget) => {
    const solver = new Solver(compile(steered), { level, budget: new Budget(budget) });
    expect(() => trajectoryAfter(solver, eta, time)).not.toThrow();
  });

  // With no reward, A' = (1 - eta) A + noise has the stationary variance noise / (eta (2 - eta)).
  it.each([
    ['noise-lost-factor', 0.1 / 0.19],
    ['drift-after-noise', (0.81 * 0.2) / 0.19],
  ])('keeps the fault of the mutant %s', (id, variance) => {
    const mutant = STEP_MUTANTS.find((algorithm) => algorithm.id === id);
    const solver = solversOf(mutant)(compile(oneState(0, 1, 1)), { level: 0 });
    const [law] = trajectoryAfter(solver, 0.1, 200).policy;
    expect(marginals(law).std[0] ** 2).toBeCloseTo(variance, 7);
  });
});
