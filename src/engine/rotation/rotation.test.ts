import { describe, expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { loadProblem, problemFromData, runWpg } from '../../index.js';
import { mostCoupled } from '../../problem/blocks.js';
import { compile } from '../../problem/compile.js';
import { Solver } from '../solver.js';
import { densityCurve, summarise } from '../summary.js';
import { Trajectory } from '../trajectory.js';
import { rotated } from './rotate.js';

const problemOf = (more) =>
  problemFromData({ states: 1, actions: ['u', 'v', 'w'], gamma: 0.5, tau: 1, beta: 1, ...more });

function after(mdp) {
  const solver = new Solver(mdp, { level: 0 });
  const run = new Trajectory(solver, 0.3);
  run.advance(0.6);
  const { policy, value } = run;
  return { value, curve: densityCurve(solver, policy, 0), ...summarise(solver, [{ weight: 1, policy }]) };
}

function interpolated({ action, density }, a) {
  const i = action.findIndex((point) => point > a);
  return i < 1
    ? 0
    : density[i] + ((density[i - 1] - density[i]) * (action[i] - a)) / (action[i] - action[i - 1]);
}

describe('a problem in rotated coordinates', () => {
  it.each([
    ['one direction', 1, { reward: 'tanh(0.3*u - v/2 + 0.2)', init: { mean: [1, 2, -1], std: 0.8 } }],
    ['two directions', 2, { reward: 'sin((u + v)/2)*cos((v - w)/3)', init: { mean: [1, 0, -1], std: 0.9 } }],
    ['two blocks', 1, { reward: 'sin((u + v + w)/3) + cos((u - v)/2)', init: 'optimal' }],
    ['a coordinate that is a direction', 2, { reward: 'sin(u/2)*cos((v + w)/2)' }],
    [
      'a mixture',
      1,
      {
        reward: 'sin(u + v)',
        init: [
          { weight: 0.3, mean: [1.1, 0.3, 0], std: 0.9 },
          { weight: 0.7, mean: [0.1, -0.7, 0], std: 0.9 },
        ],
      },
    ],
    [
      'a direction for each state',
      1,
      {
        states: 2,
        reward: ['sin(u - v)', 'cos(v + w)'],
        transitions: [
          { 1: 'sigmoid((v - u)/2)', 0: 'rest' },
          { 0: 0.3, 1: 0.7 },
        ],
        init: { mean: [1, 0, 2], std: 1 },
      },
    ],
  ])('has the values and the marginals of the original: %s', (_, coupled, data) => {
    const mdp = compile(problemOf(data));
    expect([mostCoupled(rotated(mdp)), mostCoupled(mdp) > coupled]).toEqual([coupled, true]);
    const [plain, turned] = [mdp, rotated(mdp)].map(after);
    expect(supDistance(plain.value, turned.value)).toBeLessThan(1e-7);
    const moments = ({ policy }) => policy.flatMap(({ mean, std }) => [...mean, ...std]);
    expect(supDistance(moments(plain), moments(turned))).toBeLessThan(1e-7);
    const { action, density } = plain.curve;
    expect(
      supDistance(
        density,
        action.map((a) => interpolated(turned.curve, a)),
      ),
    ).toBeLessThan(0.01);
  });

  it.each([
    ['the formulas use every direction', { reward: 'sin(u + v)*cos(u + 1.000001*v)' }],
    ['the start is not round', { reward: 'sin(u + v)', init: { mean: 0, std: [1, 2, 1] } }],
  ])('is left alone where %s', (_, data) => {
    const mdp = compile(problemOf(data));
    expect(rotated(mdp)).toBe(mdp);
  });

  it('gives a ridge the values of its one coordinate, and of the idle ones', () => {
    const options = { eta: 0.05, steps: 100 };
    const ridge = runWpg(loadProblem('fixtures/faults/ridge-3d.yaml'), options);
    const line = runWpg(problemOf({ gamma: 0.9, tau: 0.1, beta: 0.1, reward: 'tanh(sqrt(3)*u)' }), options);
    expect(Math.abs(ridge.value[0] - line.value[0])).toBeLessThan(ridge.error + line.error);
    expect(ridge.policy[0].mean[2]).toBeCloseTo(line.policy[0].mean[0] / Math.sqrt(3), 7);
  });
});
