import { describe, expect, it } from 'vitest';
import { loadProblem, problemFromData, runWpg, UnresolvedError } from '../../src/index.js';
import { compile } from '../../src/problem/compile.js';
import { Solver } from '../../src/engine/solver.js';
import { Trajectory } from '../../src/engine/trajectory.js';

const BASE = { states: 1, gamma: 0.9, tau: 1, beta: 1 };
const problemOf = (reward, more = {}) => problemFromData({ ...BASE, reward, ...more });
const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const normal = (x, mean, std) => Math.exp(-(((x - mean) / std) ** 2) / 2) / (std * Math.sqrt(2 * Math.PI));
const withPart = (weight, mean, std) => [
  { weight: 1 - weight, mean: 0, std: 1 },
  { weight, mean, std },
];

/**
 * V at each step of a BASE problem, on one fixed grid that drops nothing. Mass that is thrown off the grid goes on as
 * point masses, which are so far out that their noise and entropy do not count.
 */
function plainRun(r, { eta, steps }, [lo, hi], spacing = 0.025) {
  const Q = (a) => r(a) - (a * a) / 2;
  const moved = (a) => a + (eta * (Q(a + 1e-5) - Q(a - 1e-5))) / 2e-5;
  const nodes = Array.from({ length: (hi - lo) / spacing }, (_, i) => lo + i * spacing);
  const std = Math.sqrt(2 * eta);
  let [mass, thrown] = [nodes.map((a) => spacing * normal(a, 0, 1)), []];
  return Array.from({ length: steps + 1 }, () => {
    let reward = thrown.reduce((total, [m, a]) => total + m * Q(a), 0);
    thrown = thrown.map(([m, a]) => [m, moved(a)]);
    const next = nodes.map(() => 0);
    mass.forEach((m, i) => {
      if (m === 0) return;
      reward += m * (Q(nodes[i]) - Math.log(m / spacing));
      const centre = moved(nodes[i]);
      const [from, to] = [-10, 10].map((z) => Math.round((centre + z * std - lo) / spacing));
      if (from < 0 || to >= nodes.length) thrown.push([m, centre]);
      else for (let j = from; j <= to; j++) next[j] += m * spacing * normal(nodes[j], centre, std);
    });
    mass = next;
    return reward / (1 - BASE.gamma);
  });
}

/** At r = 0 each part of a mixture stays Gaussian. */
function mixtureValue(parts, eta, time) {
  const shrink = eta ? (1 - eta) ** Math.round(time / eta) : Math.exp(-time);
  const now = parts.map(({ weight, mean, std }) => ({
    weight,
    mean: shrink * mean,
    std: Math.sqrt((shrink * std) ** 2 + (1 - shrink ** 2) / (1 - eta / 2)),
  }));
  const density = (a) =>
    now.reduce((total, { weight, mean, std }) => total + weight * normal(a, mean, std), 0);
  let reward = 0;
  for (const { weight, mean, std } of now) {
    reward -= (weight * (mean ** 2 + std ** 2)) / 2;
    if (weight < 1e-30) continue;
    for (let z = -10; z < 10; z += 1 / 256)
      reward -= (weight * normal(z, 0, 1) * Math.log(density(mean + z * std))) / 256;
  }
  return reward / (1 - BASE.gamma);
}

function expectCovered({ trace, error }, exactAt, mostError) {
  for (const sample of trace) expect(Math.abs(sample.value[0] - exactAt(sample))).toBeLessThan(error);
  expect(error).toBeLessThan(mostError);
}

describe('a light, far part of a mixture', () => {
  const [steps, flow] = [
    { eta: 0.1, steps: 5 },
    { flow: true, time: 0.02, samples: 5 },
  ];

  it.each([
    [1e-9, 1000, 1, steps, 1e-5],
    [1e-13, 1000, 1, steps, 1e-5],
    [1e-12, 1000, 1, flow, 1e-4],
    [1e-12, 0, 200, steps, 1e-5],
    [1e-10, 0, 200, flow, 1e-4],
    [1e-300, 1e100, 1, steps, 1e-7],
    [1e-14, 300, 1, { eta: 2.05, steps: 30 }, 1e-3],
  ])('of weight %s at %s with std %s is within the error at every sample', (weight, mean, std, run, most) => {
    const init = withPart(weight, mean, std);
    const exactAt = ({ time }) => mixtureValue(init, run.eta ?? 0, time);
    expectCovered(runWpg(problemOf(0, { init }), run), exactAt, most);
  });

  it('far-sliver.yaml is within its error, and so is the run that a scene reads', () => {
    const problem = loadProblem('fixtures/faults/far-sliver.yaml');
    const bulk = runWpg(problemOf('tanh(a)', { gamma: 0.99, tau: 0.1 }), { eta: 0.1, steps: 3 });
    // Out there the drift is -a, and nothing but the penalty counts.
    const exactAt = ({ k }) => bulk.trace[k].value[0] - (1e-13 * (0.9 ** k * 1e4) ** 2) / 2 / 0.01;
    expectCovered(runWpg(problem, { eta: 0.1, steps: 3 }), exactAt, 2e-3);

    const solver = new Solver(compile(problem), { level: 0 });
    const run = new Trajectory(solver, 0.1);
    run.advance(0.1);
    const miss = Math.abs(run.value[0] - exactAt({ k: 1 }));
    expect(miss).toBeLessThan(solver.errorFloor(run.value) + run.builtUpError);
  });

  it('is not lost on a step that throws it', () => {
    const problem = problemOf('-0.1*a^4', { init: withPart(1e-30, 100, 1) });
    expect(() => runWpg(problem, { eta: 0.01, steps: 3 })).toThrow(/throws them/);
  });
});

describe('a reward that is large in the tail', () => {
  const quartic = ['-0.1*a^4', (a) => -0.1 * a ** 4];
  const cliff = (height) => [`${height}*sigmoid(20*(a - 9))`, (a) => height * sigmoid(20 * (a - 9))];

  it.each([
    [...quartic, { eta: 0.1, steps: 1 }, 1e-6],
    [...quartic, { eta: 0.1, steps: 2 }, 1e-3],
    [...quartic, { eta: 0.002, steps: 4 }, 1e-6],
    ['-0.01*a^6', (a) => -0.01 * a ** 6, { eta: 0.01, steps: 1 }, 1e-6],
    ['-exp(a)', (a) => -Math.exp(a), { eta: 0.05, steps: 10 }, 1e-6],
    ['0.4*a^2', (a) => 0.4 * a ** 2, { eta: 0.1, steps: 10 }, 1e-6],
    [...cliff(1e5), { eta: 0.1, steps: 2 }, 1e-3],
  ])('%s is within the error of a plain grid (%#)', (reward, r, run, most) => {
    const exact = plainRun(r, run, [-150, 40]);
    expectCovered(runWpg(problemOf(reward), run), ({ k }) => exact[k], most);
  });

  it.each([
    [...quartic, { eta: 0.1, steps: 3 }, -2e10],
    [...cliff(-1e15), { eta: 0.1, steps: 1 }, -1e10],
    ['-1e9*exp(-400*(a - 9)^2)', (a) => -1e9 * Math.exp(-400 * (a - 9) ** 2), { eta: 0.1, steps: 1 }, 9],
  ])('%s gives no answer where the tail decides V (%#)', (reward, r, run, above) => {
    expect(plainRun(r, run, [-16, 16], 0.01).at(-1)).toBeLessThan(above);
    expect(() => runWpg(problemOf(reward), run)).toThrow(/too rare for a grid/);
  });

  it('is in the floor of the first value', () => {
    const [reward, r] = cliff(-1e12);
    const solver = new Solver(compile(problemOf(reward)), { level: 1 });
    const V = solver.evaluate(solver.initialPolicy());
    const [exact] = plainRun(r, { eta: 0.1, steps: 0 }, [-16, 16]);
    expect(Math.abs(V[0] - exact)).toBeGreaterThan(1e-6);
    expect(Math.abs(V[0] - exact)).toBeLessThan(solver.errorFloor(V));
  });

  it.each([
    { transitions: { 0: { 1: 'sigmoid(20*(a - 9))', 0: 'rest' }, 1: { 1: 1 } } },
    { logits: { 0: { 1: '20*(a - 9)', 0: 0 }, 1: { 1: 0 } } },
  ])('may be the value of a state that only the tail leads to (%#)', (rows) => {
    const problem = problemOf({ 0: 0, 1: -1e6 }, { states: 2, ...rows });
    expect(() => runWpg(problem, { eta: 0.1, steps: 3 })).toThrow(/state "0".*throws them/);
  });
});

describe('a drift that grows faster than linearly', () => {
  it.each([
    ['-0.1*a^4', {}, { eta: 1e-6, steps: 100 }],
    ['-0.1*a^4', {}, { eta: '1e-400', time: 1 }],
    ['-0.1*a^4', {}, { eta: 0.01, limit: true }],
    // E exp(eta exp(A)) is infinite.
    ['-exp(a) - exp(-a)', {}, { eta: 1e-4, steps: 1 }],
    // Above eta beta = 1, what is thrown far to the left comes back on the right.
    ['-exp(a)', {}, { eta: 1.2, steps: 3 }],
    ['-0.1*a1^2*a2^2', { actions: 2 }, { eta: 0.05, steps: 30 }],
    [
      { 0: 'tanh(a)', 1: '-a^6' },
      { states: 2, transitions: { 0: 0.5, 1: 0.5 } },
      { eta: 0.001, steps: 12 },
    ],
  ])('%j has no bound (%#)', (reward, more, run) => {
    expect(() => runWpg(problemOf(reward, more), run)).toThrow(/without bound.*overshoots.*--flow/);
  });

  it('quartic.yaml gives no answer after 3 steps', () => {
    const problem = loadProblem('fixtures/faults/quartic.yaml');
    expect(() => runWpg(problem, { eta: 0.1, steps: 3 })).toThrow(UnresolvedError);
  });

  it.each([
    ['-0.1*a^4', (a) => -0.1 * a ** 4],
    ['-exp(a) - exp(-a)', (a) => -2 * Math.cosh(a)],
  ])('the flow of %s reaches V*', (reward, r) => {
    let integral = 0;
    for (let a = -10; a < 10; a += 1 / 64) integral += Math.exp(r(a) - (a * a) / 2) / 64;
    const { value, error } = runWpg(problemOf(reward), { flow: true, time: 20 });
    expect(Math.abs(value[0] - Math.log(integral) / (1 - BASE.gamma))).toBeLessThan(error);
    expect(error).toBeLessThan(1e-6);
  });
});

describe('a quadratic reward', () => {
  it('keeps a small error just inside its stability limit, and has no answer outside', () => {
    // The drift is -5 a, so the law tends to N(0, 2/(5 (2 - 5 eta))).
    const variance = 2 / (5 * (2 - 5 * 0.39));
    const exact = (Math.log(2 * Math.PI * Math.E * variance) / 2 - 2.5 * variance) / (1 - BASE.gamma);
    const { value, error } = runWpg(problemOf('-2*a^2'), { eta: 0.39, steps: 1000 });
    expect(Math.abs(value[0] - exact)).toBeLessThan(error);
    expect(error).toBeLessThan(1e-5);
    expect(() => runWpg(problemOf('-2*a^2'), { eta: 0.41, steps: 5000 })).toThrow(/smaller eta/);
  });

  it('that couples coordinates strongly is still stable', () => {
    const solver = new Solver(compile(problemOf('-(a1 + a2 + a3)^2', { actions: 3 })), { level: 1 });
    const { tails } = new Trajectory(solver, 0.1);
    tails.advance(1e6);
    expect(tails.error()).toBeLessThan(1e-7);
  });
});
