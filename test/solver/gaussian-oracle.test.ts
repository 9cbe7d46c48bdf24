import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { problemFromData, runWpg } from '../../src/index.js';
import { compile } from '../../src/problem/compile.js';
import { limitGaps } from '../../src/engine/limit/limit.js';
import { fisherToGibbs, klToReference } from '../../src/engine/measures.js';
import { Solver } from '../../src/engine/solver.js';
import { Trajectory } from '../../src/engine/trajectory.js';
import { marginals } from '../../src/engine/moments.js';

// With r = 0 the action is an autoregression. In units where rho_beta = N(0, 1), with h = beta eta:
// m' = (1 - h) m and v' = (1 - h)^2 v + 2h, and KL = (m^2 + v - 1 - log v)/2.
const klOf = (m, v) => (m * m + v - 1 - Math.log(v)) / 2;

const among = (...values) => fc.constantFrom(...values);
const settings = fc.record({
  gamma: among(0.1, 0.5, 0.9),
  tau: among(0.05, 0.3, 1, 4),
  beta: among(0.1, 1, 7),
  m: among(0, 0.5, -2, 6),
  v: among(0.01, 0.4, 1, 3),
});

function gaussianProblem({ gamma, tau, beta, m, v }, actions = 1) {
  const sigma = Math.sqrt(tau / beta);
  return problemFromData({
    states: 1,
    actions,
    gamma,
    tau,
    beta,
    reward: 0,
    init: { mean: m * sigma, std: Math.sqrt(v) * sigma },
  });
}

const onGrid = (problem, pointwise = false) =>
  new Solver(compile(problem), { level: 1, closedForms: false, pointwise });

describe('with no reward, WPG has a closed form', () => {
  it('steps follow it to 1e-10, on a grid and in any dimension', () => {
    const property = fc.property(
      settings,
      among(0.001, 0.02, 0.3, 1, 1.5),
      fc.nat(200),
      among(1, 100),
      (setting, h, steps, d) => {
        let { m, v } = setting;
        for (let k = 0; k < steps; k++) [m, v] = [(1 - h) * m, (1 - h) ** 2 * v + 2 * h];
        const [eta, kl] = [h / setting.beta, klOf(m, v)];

        const solver = onGrid(gaussianProblem(setting));
        const trajectory = new Trajectory(solver, eta);
        trajectory.advance(eta * steps);
        expect(Math.abs(klToReference(solver, trajectory.policy[0]) - kl)).toBeLessThan(
          1e-10 * Math.max(1, kl),
        );

        const gap = (d * setting.tau * kl) / (1 - setting.gamma);
        expect(Math.abs(Number(runWpg(gaussianProblem(setting, d), { eta, steps }).gap) - gap)).toBeLessThan(
          1e-10 * Math.max(1, gap),
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  it('the flow follows it, and so does its Fisher information', () => {
    const property = fc.property(settings, among(0.01, 0.5, 2), (setting, time) => {
      const [m, v] = [Math.exp(-time) * setting.m, 1 + Math.exp(-2 * time) * (setting.v - 1)];
      const solver = onGrid(gaussianProblem(setting), true);
      const trajectory = new Trajectory(solver, 0);
      trajectory.advance(time / setting.beta);
      const fisher = m * m + (v - 1) ** 2 / v;
      const measured =
        (fisherToGibbs(solver, trajectory.policy, trajectory.value)[0] * setting.tau) / setting.beta;
      expect(Math.abs(klToReference(solver, trajectory.policy[0]) - klOf(m, v))).toBeLessThan(
        1e-10 * Math.max(1, klOf(m, v)),
      );
      expect(Math.abs(measured - fisher)).toBeLessThan(1e-7 * Math.max(1, fisher));
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  // A skip's large steps are exact at r = 0. With r = -a^2 the drift is -3 a, and the rest is left to the extrapolation.
  it.each([0, 1e-5])('skips follow it under a quadratic reward, at eta = %d', (eta) => {
    const data = { states: 1, gamma: 0.5, tau: 1, beta: 1, reward: '-a^2', init: { mean: 2, std: 1.5 } };
    const trajectory = new Trajectory(new Solver(compile(problemFromData(data)), { level: 1 }), eta);
    trajectory.advance(0.5);
    const shrink = eta ? Math.exp((0.5 / eta) * Math.log1p(-3 * eta)) : Math.exp(-1.5);
    const settled = 1 / (3 * (1 - 1.5 * eta));
    const { mean, std } = marginals(trajectory.policy[0]);
    expect(Math.abs(mean[0] - 2 * shrink)).toBeLessThan(1e-10);
    expect(Math.abs(std[0] ** 2 - settled - shrink ** 2 * (2.25 - settled))).toBeLessThan(1e-10);
  });

  it('a long flow at r = 0 ends at rho_beta, though no error holds back its skips', () => {
    const init = [-1, 1].map((mean) => ({ weight: 0.5, mean: [mean, 1.5 * mean], std: [1, 1 + mean / 5] }));
    const problem = problemFromData({ states: 1, actions: 2, gamma: 0.5, tau: 1, beta: 1, reward: 0, init });
    const { value, error } = runWpg(problem, { flow: true, time: 200, samples: 1 });
    expect(Math.abs(value[0] - 2 * Math.log(2 * Math.PI))).toBeLessThan(Math.min(error, 1e-7));
  });

  // E = tau KL/(1 - gamma) = 2 KL here.
  const unit = gaussianProblem({ gamma: 0.5, tau: 1, beta: 1, m: 1, v: 1 });

  it.each([
    [0.1, 6.691422799089439e-4],
    [0.5, 0.022825630440776203],
  ])('at eta = %s the limit KL is %s', (eta, kl) => {
    expect(Math.abs(Number(runWpg(unit, { eta, limit: true }).gap) / 2 - kl)).toBeLessThan(1e-14);
    expect(Math.abs(Number(runWpg(unit, { eta, steps: 1000 }).gap) / 2 - kl)).toBeLessThan(1e-14);
    expect(Math.abs(Number(limitGaps(onGrid(unit), eta)[0]) / 2 - kl)).toBeLessThan(1e-10);
  });

  it('a tiny limit keeps its relative accuracy: KL tends to eta^2/16', () => {
    expect(runWpg(unit, { eta: '1e-400', limit: true }).gap).toBe('1.25e-801');
    const x = 1e-4 / 2;
    expect(Number(limitGaps(onGrid(unit), 2 * x)[0]) / (x ** 2 / 2 + (2 * x ** 3) / 3)).toBeCloseTo(1, 6);
  });
});
