import { describe, expect, it } from 'vitest';
import { erfc, gammaTail } from '../../src/base/special.js';
import * as wide from '../../src/base/wide.js';
import { defineClaim } from '../../src/claims/claim.js';
import { flowScene, runScene } from '../../src/claims/scenes/index.js';
import { Solver } from '../../src/engine/solver.js';
import { parseProblem } from '../../src/problem/read.js';
import { comparableCase, compareWithReference } from '../../src/verify/second-opinion/agreement.js';
import { fastSnapshots } from '../../src/verify/second-opinion/readings.js';
import { checkCase } from '../../src/verify/trial.js';

const NAMES = ['TV_star', 'chi2_star', 'W2_star'];
const ON_GRID = { solver: (mdp, resolution) => new Solver(mdp, { ...resolution, closedForms: false }) };
const ETA = 0.1;

/** One state with tau = beta = 1. Without a reward, pi* is standard normal. */
function caseOf({ reward = 0, init, d = 1, steps = 0 }) {
  const text = `states: 1\nactions: ${d === 1 ? '[a]' : d}\ngamma: 0.5\ntau: 1\nbeta: 1\nreward: ${reward}\ninit: ${init}`;
  return { problem: parseProblem(text), eta: ETA, horizon: { steps } };
}

/** A name at the end of a run. Its `floor` is its whole error. */
const last = (name, spec, options = {}) =>
  fastSnapshots(runScene, caseOf(spec), new Set([name]), options)
    .at(-1)
    .read(name)[0];

function expectClose({ value, floor }, exact, precision) {
  expect(Math.abs(value - exact)).toBeLessThanOrEqual(floor);
  expect(floor).toBeLessThanOrEqual(precision * exact);
}

const Phi = (x) => erfc(-x / Math.SQRT2) / 2;

/** From N(mean, variance) to N(0, 1). The densities cross at the roots of a quadratic. */
function gaussianDistances(mean, variance) {
  const std = Math.sqrt(variance);
  const root = std * Math.sqrt(mean ** 2 + (variance - 1) * Math.log(variance));
  const [x, y] = [root, -root].map((r) => (mean + r) / (1 - variance));
  return {
    TV_star: Math.abs(Phi((x - mean) / std) - Phi((y - mean) / std) - Phi(x) + Phi(y)),
    chi2_star: Math.exp(mean ** 2 / (2 - variance)) / Math.sqrt(variance * (2 - variance)) - 1,
    W2_star: Math.hypot(mean, std - 1),
  };
}

describe('between Gaussians', () => {
  it.each([
    [1, 0.9, 3],
    [3, 0.05, 2],
    [0, 1.4, 0],
    [-2, 1.1, 6],
  ])('agree with the closed forms from N(%f, %f^2) after %i steps', (mean, std, steps) => {
    let variance = std ** 2;
    for (let k = 0; k < steps; k++) variance = (1 - ETA) ** 2 * variance + 2 * ETA;
    const exact = gaussianDistances(mean * (1 - ETA) ** steps, variance);
    const spec = { init: `{mean: ${mean}, std: ${std}}`, steps };
    for (const name of NAMES) {
      expectClose(last(name, spec), exact[name], 1e-7);
      expectClose(last(name, spec, ON_GRID), exact[name], name === 'chi2_star' ? 1e-4 : 1e-7);
    }
  });

  it.each([2, 7, 1000])('has the TV of a change of scale in %i coordinates', (d) => {
    // The densities cross on a sphere, and |A|^2/2 has a gamma law.
    const std = 1.05;
    const halfSquare = (d * Math.log(std)) / (1 - std ** -2);
    const exact = 1 - gammaTail(d / 2, halfSquare) - gammaTail(d / 2, halfSquare / std ** 2);
    const spec = { init: `{std: ${std}}`, d };
    expectClose(last('TV_star', spec), exact, 1e-6);
    expectClose(last('TV_star', { ...spec, reward: '1e-30*sin(a1)' }), exact, 1e-6);
  });

  it('keeps the digits of a small TV', () => {
    const exact = 1 - 2 * Phi(-1e-5 / 2);
    expectClose(last('TV_star', { init: '{mean: 1e-5}' }, ON_GRID), exact, 1e-4);
    expectClose(last('TV_star', { init: '{mean: 1e-6}', d: 100 }), exact, 1e-3);
  });

  it('adds up W2 over the axes of a grid', () => {
    const spec = { reward: 'a1 - 2*a2', init: '{std: 0.5}', d: 3 };
    expectClose(last('W2_star', spec), Math.sqrt(1 + 4 + 3 * 0.25), 1e-8);
  });
});

describe('in two coupled coordinates', () => {
  const turned = { reward: '2*tanh(0.6*a1 + 0.8*a2)', init: '{std: 0.8}', d: 2 };

  it.each(['TV_star', 'chi2_star'])('%s does not change under a rotation', (name) => {
    expectClose(last(name, turned), last(name, { ...turned, reward: '2*tanh(a1)' }).value, 1e-4);
  });

  it('W2 has no answer', () => {
    expect(() => last('W2_star', turned)).toThrow(/products of single coordinates.*couples a1, a2/);
  });
});

describe('chi2', () => {
  const rarelyWide = '[{weight: 1, std: 1}, {weight: 1e-20, std: 1.5}]';

  it.each([
    { init: '{std: 1.5}' },
    { init: '{std: 1.5}', reward: 'sin(a)', steps: 1 },
    { init: rarelyWide, steps: 1 },
    { init: '{std: 1}', reward: '-a^2' },
  ])('is infinite from $init, with the reward $reward', (spec) => {
    expect(last('chi2_star', spec).value).toBe(Infinity);
  });

  it('may be beyond a double', () => {
    expect(wide.log(last('chi2_star', { init: '{mean: 30}' }, ON_GRID).value)).toBeCloseTo(900, 6);
  });

  it('counts a part of the start that no grid holds', () => {
    const init = '[{weight: 1, mean: 0}, {weight: 1e-20, mean: 10}]';
    expectClose(last('chi2_star', { init }), 1e-40 * Math.expm1(100), 1e-7);
  });

  it.each([
    ['light tails of pi*', { reward: '-1e-4*a^4', init: '{std: 1}' }],
    ['a far cliff', { reward: '-300*sigmoid(a - 16)', init: '{std: 1}', steps: 1 }],
    ['a far policy', { reward: 'tanh(a)', init: '{mean: 12}', steps: 1 }],
  ])('has no answer under %s', (_, spec) => {
    expect(() => last('chi2_star', spec)).toThrow(/chi2_star/);
  });
});

it('agree with the reference', () => {
  const cases = [
    comparableCase(5, 3),
    caseOf({ reward: '3*tanh(a)', init: '{std: 1.3}', steps: 2 }),
    caseOf({ reward: '-300*sigmoid(a - 16)', init: '{std: 1}' }),
    caseOf({ reward: '4*cos(a)', init: '[{weight: 0.7, mean: -3, std: 0.4}, {weight: 0.3, mean: 2}]' }),
  ];
  for (const drawn of cases) {
    for (const names of [['TV_star', 'W2_star', 'd_pi'], ['chi2_star']]) {
      const { shares } = compareWithReference(drawn, names);
      for (const name of names) expect(shares[name], name).toBeLessThanOrEqual(1);
    }
  }
}, 60_000);

describe('in claims', () => {
  const verdictOf = (statement, drawn, { assume = [], scene = runScene } = {}) =>
    checkCase(defineClaim({ id: 'claim', scene, statement, assume }), drawn).verdict;

  it("Pinsker's constant is nearly attained where pi/pi* has two values", () => {
    const drawn = caseOf({ reward: '0.2*tanh(20*a)', init: '{std: 1}' });
    expect(verdictOf('TV_star^2 <= KL_star/2', drawn)).toBe('held');
    expect(verdictOf('TV_star^2 <= 0.47*KL_star', drawn)).toBe('refuted');
  });

  it("Talagrand's inequality is tight at a shifted Gaussian, and fails in a double well", () => {
    const talagrand = 'W2_star^2 <= 2*KL_star*tau/beta';
    expect(verdictOf(talagrand, caseOf({ init: '{mean: 1}', d: 3 }))).toBe('held');
    expect(verdictOf(talagrand, caseOf({ reward: '-6*exp(-a^2)', init: '{mean: 2, std: 0.5}' }))).toBe(
      'refuted',
    );
  });

  it.each(NAMES)('%s is 0 by construction along the flow from pi*', (name) => {
    const drawn = { ...caseOf({ reward: 'sin(a)', init: 'optimal' }), horizon: { time: 0.1 } };
    expect(verdictOf('moment >= 0', drawn, { assume: [`${name} == 0`], scene: flowScene })).toBe('held');
  });
});
