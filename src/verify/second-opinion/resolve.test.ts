import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { UnresolvedError } from '../../base/errors.js';
import { compile } from '../../problem/compile.js';
import { loadProblem, problemFromData } from '../../problem/read.js';
import { resolve } from './resolve.js';

const oneState = (parts) => problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0, ...parts });
const fault = (name) => loadProblem(`fixtures/faults/${name}.yaml`);

function answer(problem, eta, k, names = ['V', 'V_star'], budget = 1e9) {
  return resolve(compile(problem), { eta, steps: [k], names, budget })[0];
}

function expectWithinError({ values, error }, exact) {
  expect(error).toBeLessThan(1e-7 * (1 + Math.abs(exact[0])));
  exact.forEach((x, s) => expect(Math.abs(values[s] - x)).toBeLessThanOrEqual(error));
}

describe('the reference', () => {
  it.each([1, 2])('gives the closed forms of a Gaussian run in %i coordinates', (d) => {
    // Without a reward, a step takes N(m, v) to N((1 - eta beta) m, (1 - eta beta)^2 v + 2 tau eta).
    const [tau, beta, eta] = [0.5, 2, 0.2];
    const [m, v] = [0.6 * 0.7, 0.36 * 0.16 + 0.2];
    const KL = (d / 2) * ((beta * (m * m + v)) / tau - 1 - Math.log((beta * v) / tau));
    const V_star = tau * d * Math.log((2 * Math.PI * tau) / beta);
    const exact = {
      V_star,
      V: V_star - 2 * tau * KL,
      KL,
      KL_ref: KL,
      KL_star: KL,
      entropy: (d / 2) * Math.log(2 * Math.PI * Math.E * v),
      moment: d * (m * m + v),
      drift_moment: d * beta ** 2 * (m * m + v),
      Fisher: d * (((beta * m) / tau) ** 2 + ((beta * v) / tau - 1) ** 2 / v),
    };
    const problem = oneState({ tau, beta, actions: d, init: { mean: 0.7, std: 0.4 } });
    const found = answer(problem, eta, 1, Object.keys(exact));
    for (const [name, x] of Object.entries(exact)) expectWithinError(found[name], [x]);
  });

  const golden = JSON.parse(readFileSync('fixtures/golden.json', 'utf8')).filter(
    ({ problem, steps }) => steps <= 300 && /four-state|gentle|machine|queue/.test(problem),
  );
  it.each(golden)(
    'gives the golden $problem after $steps steps of $eta',
    ({ problem, eta, steps, ...row }) => {
      const { V, V_star } = answer(loadProblem(`fixtures/${problem}`), eta, steps, undefined, 1e10);
      expectWithinError({ ...V, error: V.error + row.agreement }, row.value);
      expectWithinError({ ...V_star, error: V_star.error + row.agreement }, row.optimalValue);
    },
  );

  it('counts the penalty of a far sliver of mass', () => {
    const sliver = fault('far-sliver');
    const [far, near] = [sliver, { ...sliver, init: { all: [{ weight: 1, mean: 0 }] } }].map(
      (problem) => answer(problem, 0, 0, ['V'], 3e10).V,
    );
    expect(near.values[0] - far.values[0]).toBeCloseTo((1e-13 * 1e8) / 2 / (1 - 0.99), 8);
  });

  it('finds a peak of the Gibbs law far from every start', () => {
    // Laplace's method: the peak is near 20 - 1/30, with a curvature of about 600.
    const { V_star } = answer(oneState({ reward: '300*exp(-(a - 20)^2)' }), 0, 0);
    expect(V_star.values[0] / 2).toBeCloseTo(100 + 1 / 3 + Math.log((2 * Math.PI) / 600) / 2, 1);
  });

  it('counts a narrow spike', () => {
    // To first order in its height, it adds its integral against N(0, 1) to each step's reward.
    const { V } = answer(oneState({ reward: '1e-3*exp(-1e4*(a - 1.03)^2)' }), 0, 0);
    const added = (1e-5 * Math.exp(-(1.03 ** 2) / 2)) / Math.SQRT2;
    expect((V.values[0] - Math.log(2 * Math.PI)) / (2 * added)).toBeCloseTo(1, 3);
  });

  it.each([
    ['steps that throw far actions outward', fault('quartic'), 0.1, 3, /outweigh/],
    [
      'a rare action thrown far',
      oneState({ reward: '-1e6*exp(-10*(a - 8.5)^2)' }),
      0.1,
      1,
      /leaves the grid/,
    ],
    ['a run that diverges', oneState({}), 3, 50, /outweigh/],
    ['a far and huge penalty', oneState({ reward: '-1e60*exp(-100*(a - 15)^2)' }), 0, 0, /rarest actions/],
    ['a far spike', fault('expanded-square'), 0.1, 3, /between the nodes/],
    ['a near spike', oneState({ reward: '-exp(-1e12*(a - 1.03)^2)' }), 0.1, 1, /between the nodes/],
    ['a sharp softmax', oneState({ states: 2, logits: { 0: 0, 1: '1e6*a' } }), 0.1, 1, /between the nodes/],
    ['a tiny step', oneState({}), 1e-12, 1, /noise of one step/],
    ['many coordinates', oneState({ actions: 100 }), 0.1, 1, /in 100 coordinates/],
  ])('gives no number for %s', (_, problem, eta, k, reason) => {
    expect(() => answer(problem, eta, k)).toThrow(UnresolvedError);
    expect(() => answer(problem, eta, k)).toThrow(reason);
  });
});
