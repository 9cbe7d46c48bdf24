import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { supDistance } from '../../src/base/arrays.js';
import { coordinatesOf } from '../../src/formula/term.js';
import { loadProblem, problemFromData, problems, runWpg } from '../../src/index.js';
import { compile } from '../../src/problem/compile.js';
import { termsOf } from '../../src/problem/mdp.js';
import { boxOf, coverBox } from '../../src/engine/grid/grid.js';
import { sampleLaw } from '../../src/engine/law.js';
import { limitGaps } from '../../src/engine/limit/limit.js';
import { cellTime } from '../../src/engine/skip.js';
import { Solver } from '../../src/engine/solver.js';
import { Trajectory } from '../../src/engine/trajectory.js';
import { Budget } from '../../src/engine/budget.js';

const needsGrid = (problem) =>
  compile(problem).states.some(({ reward, row }) => coordinatesOf([reward, ...termsOf(row)]).length > 0);
const gridProblems = problems({ d: [1, 1], states: [1, 4] }).filter(needsGrid);
const forAll = (numRuns, check) =>
  fc.assert(fc.property(gridProblems, check), { seed: 1, numRuns, endOnFailure: true });

/** A solver, the scale of its values, and the time in which its start crosses one cell. */
function setUp(problem, resolution = {}) {
  const solver = new Solver(compile(problem), { level: 1, pointwise: true, ...resolution });
  const policy = solver.initialPolicy();
  const V = solver.evaluate(policy);
  const scale = problem.tau / (1 - problem.gamma) + supDistance(V, solver.optimalValue());
  return { solver, policy, V, scale, unit: cellTime(solver, policy, V) };
}

function valueAfter(solver, eta, time) {
  const trajectory = new Trajectory(solver, eta);
  trajectory.advance(time);
  return trajectory.value;
}

describe('the numerical methods agree where their ranges overlap', () => {
  it('a narrow kernel gives the same by filtering as on a grid that resolves it', () => {
    forAll(25, (problem) => {
      const { solver, policy, V, scale, unit } = setUp(problem);
      const eta = unit / 20;
      const resolved = policy.map((law) => {
        const spacings = law.grid.axes.map(() => Math.sqrt(2 * problem.tau * eta) / 1.7);
        const grid = coverBox(
          law.grid,
          boxOf(law.grid).map(({ lo, hi }) => ({ lo: lo - (hi - lo) / 9, hi: hi + (hi - lo) / 9 })),
          spacings,
          solver.accuracy,
        );
        return solver.stepOnto(sampleLaw(grid, law.logDensity, law.gaussians), V, eta, grid);
      });
      const filtered = solver.step(policy, V, eta);
      expect(
        filtered.every(({ grid }) => grid.axes.every(({ spacing }) => spacing ** 2 > 2 * problem.tau * eta)),
      ).toBe(true);
      expect(supDistance(solver.evaluate(filtered), solver.evaluate(resolved))).toBeLessThan(1e-9 * scale);
    });
  });

  it('skipping gives the same as taking every step', () => {
    forAll(12, (problem) => {
      const { solver, policy, V, scale, unit } = setUp(problem);
      const [eta, steps] = [unit / 100, 600];
      let [literal, value] = [policy, V];
      for (let k = 0; k < steps; k++) value = solver.evaluate((literal = solver.step(literal, value, eta)));

      let taken = 0;
      const counting = new (class extends Solver {
        noiseVariance(size) {
          taken += Number(size === eta);
          return super.noiseVariance(size);
        }
      })(solver.mdp, solver.resolution);
      expect(supDistance(valueAfter(counting, eta, eta * steps), value)).toBeLessThan(1e-9 * scale);
      expect(taken).toBeLessThan(steps / 2);
    });
  });

  it('the iteration tends to the flow at first order in eta', () => {
    forAll(12, (problem) => {
      const { solver, scale, unit } = setUp(problem);
      const flow = valueAfter(solver, 0, 10 * unit);
      const [far, near] = [100, 1000].map((parts) =>
        supDistance(valueAfter(solver, unit / parts, 10 * unit), flow),
      );
      // From pi* the first-order term of V vanishes.
      fc.pre(near > 1e-8 * scale);
      expect(far / near).toBeGreaterThan(9.5);
      expect(far / near).toBeLessThan(10.5);
    });
  });

  it('coordinates in closed form give the same as on the grid', () => {
    const problem = problemFromData({
      states: 2,
      actions: 2,
      gamma: 0.8,
      tau: 0.5,
      beta: 1,
      reward: ['tanh(a1)', '0'],
      transitions: { '1 - s': 'sigmoid(a1)', s: 'rest' },
      init: { 0: { mean: [0, 2], std: 0.4 }, 1: { mean: [1, 0], std: [1, 0.8] } },
    });
    const [closed, gridded] = [true, false].map((closedForms) =>
      valueAfter(new Solver(compile(problem), { level: 1, closedForms }), 0.2, 2),
    );
    expect(supDistance(closed, gridded)).toBeLessThan(1e-9);
  });

  it('the reported error covers the distance to a much finer run', () => {
    forAll(40, (problem) => {
      const { solver, unit } = setUp(problem, { level: 3, pointwise: false });
      const { value, optimalValue, error } = runWpg(problem, { eta: unit, steps: 30 });
      expect(supDistance(value, valueAfter(solver, unit, 30 * unit))).toBeLessThan(error);
      expect(supDistance(optimalValue, solver.optimalValue())).toBeLessThan(error);
    });
  });
});

describe('the limit', () => {
  const steering = loadProblem('fixtures/problems/steering-2d.yaml');
  const fourState = loadProblem('fixtures/problems/four-state.yaml');

  it.each([
    ['at a large step', fourState, 0.5, 200],
    ['at a step small enough to be interpolated', fourState, 0.003, 12000],
    ['with two coordinates', steering, 0.3, 120],
  ])('is where a well-mixing run ends, %s', (_, problem, eta, steps) => {
    const [limit, run] = [{ limit: true }, { steps }].map((horizon) => runWpg(problem, { eta, ...horizon }));
    expect(Number(limit.gap) / Number(run.gap)).toBeCloseTo(1, 4);
    expect(limit.plainReturn).toBeCloseTo(run.plainReturn, 5);
  });

  const wells = (mean) =>
    problemFromData({
      states: 1,
      gamma: 0.5,
      tau: 0.05,
      beta: 0.2,
      reward: '3*exp(-(a - 1.5)^2/0.5) + 2*exp(-(a + 1.5)^2/0.5)',
      init: { mean, std: 0.1 },
    });

  it('is in the deep well, though a run from the shallow one stalls', () => {
    const limit = Number(runWpg(wells(-1.5), { eta: 0.02, limit: true }).gap);
    expect(Number(runWpg(wells(-1.5), { eta: 0.02, steps: 20_000 }).gap)).toBeGreaterThan(1000 * limit);
    expect(Number(runWpg(wells(1.5), { eta: 0.02, steps: 500 }).gap) / limit).toBeCloseTo(1, 4);
  });

  it('is not taken for the end of a stalled run, which reaches it much later', () => {
    const gapAt = (end) => Number(runWpg(wells(-1.5), { eta: 0.02, ...end }).gap);
    expect(gapAt({ steps: '1e10' }) / gapAt({ steps: 20_000 })).toBeCloseTo(1, 2);
    expect(gapAt({ steps: '1e30' }) / gapAt({ limit: true })).toBeCloseTo(1, 4);
  });

  // Along the axes this is two blocks of one coordinate, and those are solved directly.
  const turnedWells = (x, y) =>
    problemFromData({
      states: 2,
      actions: ['u', 'v'],
      gamma: 0.8,
      tau: 0.15,
      beta: 0.5,
      reward: [`2*exp(-(${x} - 1.4)^2) + 1.8*exp(-(${x} + 1.4)^2) + 0.5*cos(${y})`, `sin(${y})`],
      transitions: { '1 - s': `0.8*sigmoid(${x})`, s: 'rest' },
    });
  const coupled = turnedWells('(0.8*u + 0.6*v)', '(0.8*v - 0.6*u)');

  it.each([0.06, 0.25])('is the same with the wells turned off the axes, at eta = %d', (eta) => {
    const [plain, turned] = [turnedWells('u', 'v'), coupled].map((p) => runWpg(p, { eta, limit: true }));
    expect(Math.abs(Number(turned.gap) - Number(plain.gap))).toBeLessThan(Number(turned.gapError));
  });

  it('takes few sweeps with two coordinates', () => {
    // Without acceleration it takes nearly 1,400.
    const solver = new Solver(compile(coupled), { level: 0.4 });
    limitGaps(solver, 0.06);
    expect(solver.budget.spent).toBeLessThan(1000);
  });

  const swinging = problemFromData({
    states: ['A', 'B'],
    gamma: 0.99,
    tau: 0.1,
    beta: 1,
    reward: { A: 5, B: 2 },
    transitions: { A: { B: 'exp(-a^2)', A: 'rest' }, B: { A: 0.1, B: 'rest' } },
  });

  it('is not a fixed point that repels the run, which still goes on', () => {
    const [even, odd] = [8000, 8001].map((steps) => Number(runWpg(swinging, { eta: 0.5, steps }).gap));
    expect(even / odd).toBeGreaterThan(2);
    expect(() => runWpg(swinging, { eta: 0.5, limit: true })).toThrow(/the run oscillates/);
  });

  it('is found where the loop on V overshoots, but the run settles', () => {
    const [limit, run] = [{ limit: true }, { steps: 1000 }].map((end) =>
      runWpg(swinging, { eta: 1, ...end }),
    );
    expect(supDistance(run.value, limit.value)).toBeLessThan(run.error + limit.error);
  });

  it('ends a run of any length once it is reached', () => {
    const [limit, run] = [{ limit: true }, { steps: '1e200' }].map((horizon) =>
      runWpg(fourState, { eta: 0.1, ...horizon }),
    );
    expect(supDistance(run.value, limit.value)).toBeLessThan(run.error + limit.error);
  });
});

describe('a large constant in the reward', () => {
  const shifted = (constant) =>
    problemFromData({
      states: { from: -2, to: 2, count: 20 },
      gamma: 0.999,
      tau: 0.5,
      beta: 1,
      reward: `${constant} - tanh(x)^2 + 0.2*sin(a)`,
      dynamics: { mean: '0.8*x + 0.6*tanh(a)', std: 0.3 },
    });

  it.each([
    [{ flow: true, time: 1 }, 1e6],
    [{ eta: 0.1, limit: true }, 5e5],
    [{ eta: 0.1, limit: true }, 1e8],
    [{ eta: 0.1, limit: true }, 3e8],
  ])('leaves the gap as it is: %j, %d', (options, constant) => {
    const [plain, raised] = [0, constant].map((c) => runWpg(shifted(c), options));
    const difference = Math.abs(Number(raised.gap) - Number(plain.gap));
    expect(difference).toBeLessThan(Number(raised.gapError));
    expect(difference).toBeLessThan(1e-3 * Number(plain.gap));
  });

  it('does not make the flow crawl', () => {
    // Without the constant this run takes about a quarter of the budget.
    for (const constant of [0, 1e6]) {
      const solver = new Solver(compile(shifted(constant)), { level: 0.4, budget: new Budget(750) });
      expect(() => new Trajectory(solver, 0).advance(1)).not.toThrow();
    }
  });
});
