import { describe, expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { klToGibbs } from '../../engine/measures.js';
import { Solver } from '../../engine/solver.js';
import { Trajectory } from '../../engine/trajectory.js';
import { compile } from '../../problem/compile.js';
import { loadProblem, problemFromData } from '../../problem/read.js';
import { certify } from './certify.js';
import { guessFor } from './guess.js';
import { encloseInstance } from './instance.js';

const mdpWith = (parts) =>
  compile(
    problemFromData({ states: 2, gamma: 0.8, tau: 0.5, beta: 1, reward: 0, init: { mean: 1 }, ...parts }),
  );
const MODEST = { work: 1e6, spans: 8 };
const STEERED = { reward: '0.4*tanh(a - s)', transitions: { '1 - s': '0.2 + 0.4*sigmoid(a)', s: 'rest' } };
const TWO_PARTS = [
  { weight: 0.3, mean: [-1, 1], std: 0.5 },
  { weight: 0.7, mean: [1, -0.5], std: 0.4 },
];

const KINDS = {
  transitions: STEERED,
  'unbounded logits': { states: 3, reward: '0.3*sin(a + s)', logits: { 0: 0, 1: '0.5*a', 2: 'a - s' } },
  dynamics: {
    states: { from: -1, to: 1, count: 5 },
    reward: '0.3*exp(-x^2) - 0.1*sigmoid(a)',
    dynamics: { mean: '0.5*x + 0.3*tanh(a)', std: 0.5 },
  },
  'an optimal start in one state': { ...STEERED, init: { 0: 'optimal', 1: { mean: -2 } } },
  'a mixture that ties an idle coordinate to a used one': {
    ...STEERED,
    actions: ['a', 'b'],
    init: TWO_PARTS,
  },
  'independent blocks, one of which steers': {
    actions: 6,
    reward: '0.2*(cos(a1) + cos(a3) + cos(a4)) + 0.4*tanh(a2 - s) - 0.3*s*sigmoid(a5)',
    transitions: { '1 - s': '0.2 + 0.4*sigmoid(a2)', s: 'rest' },
  },
  'two coupled coordinates': {
    actions: ['u', 'v'],
    reward: '0.3*tanh(u - 0.5*v)',
    logits: { 0: 0, 1: '0.4*sin(v)' },
  },
};

describe.each(Object.entries(KINDS))('with %s', (_, parts) => {
  const mdp = mdpWith(parts);
  const solver = new Solver(mdp, { level: 1 });
  const optimum = solver.optimalValue();

  it.each([0, 0.05])('V* and the start are enclosed when the guess is off by %d', (offset) => {
    const { value, reach } = guessFor(mdp);
    const guess = { value: Array.from(value, (x, s) => x + offset * (-1) ** s), reach };
    const { states, start } = encloseInstance(mdp, MODEST, () => guess);
    const policy = solver.initialPolicy();
    const [V, kl] = [solver.evaluate(policy), klToGibbs(solver, policy, optimum)];
    const error = 1e-9;
    states.forEach((state, s) => {
      expect(optimum[s]).toBeGreaterThan(state.optimum.lo - error);
      expect(optimum[s]).toBeLessThan(state.optimum.hi + error);
      expect(optimum[s] - V[s]).toBeLessThan(start.gap[s] + error);
      expect(kl[s]).toBeLessThan(start.kl[s] + error);
      expect(state.alpha.lo).toBeLessThanOrEqual(state.alpha.hi);
    });
  });

  it('the run stays below the envelope, and below eps after it', () => {
    const { eta, steps, envelope } = certify(encloseInstance(mdp, MODEST), 0.05)!;
    const run = new Trajectory(new Solver(mdp, { level: 0 }), eta);
    let taken = 0;
    for (const { k, gap } of [...envelope.filter((_, i) => i % 10 === 0), { k: 2 * steps, gap: 0.05 }]) {
      run.advance((k - taken) * eta);
      taken = k;
      expect(supDistance(optimum, run.value)).toBeLessThanOrEqual(gap);
    }
  });
});

describe('without a reward', () => {
  const [gamma, tau, beta, d] = [0.8, 0.5, 1, 3];
  const instance = encloseInstance(mdpWith({ actions: d }));

  it('V* and the log-Sobolev constant are those of rho_beta', () => {
    const [{ optimum, alpha }] = instance.states;
    const value = (tau * (d / 2) * Math.log((2 * Math.PI * tau) / beta)) / (1 - gamma);
    for (const end of [optimum.lo, optimum.hi]) expect(end).toBeCloseTo(value, 8);
    for (const end of [alpha.lo, alpha.hi]) expect(end).toBeCloseTo(beta / tau, 8);
  });

  it('the certificate holds by the closed form, and is within a factor of 2 of it', () => {
    const { eta, steps } = certify(instance, 0.01)!;
    const gapAt = (k) => {
      const [shrink, limit] = [(1 - eta * beta) ** (2 * k), 1 / (1 - (eta * beta) / 2)];
      const variance = limit + shrink * (1 - limit);
      return (tau * d * ((shrink * beta) / tau + variance - 1 - Math.log(variance))) / 2 / (1 - gamma);
    };
    expect(Math.max(gapAt(steps), gapAt(Infinity))).toBeLessThanOrEqual(0.01);
    expect(gapAt(steps / 2)).toBeGreaterThan(0.01);
  });
});

it.each([
  ['gentle', 100],
  ['machine', 1000],
  ['queue', 2500],
  ['four-state', 35_000],
  ['double-well', 460_000],
])('%s.yaml is certified within %d steps', (name, most) => {
  const instance = encloseInstance(compile(loadProblem(`fixtures/problems/${name}.yaml`)));
  expect(certify(instance, 0.01)!.steps).toBeLessThanOrEqual(most);
});

it('a narrow well that the guess misses is not certified away', () => {
  const mdp = mdpWith({ states: 1, reward: '40*exp(-100*(a - 7)^2)' });
  const blind = () => guessFor(mdpWith({ states: 1 }));
  const { optimum } = encloseInstance(mdp, MODEST, blind).states[0];
  expect(optimum.hi).toBeGreaterThan(new Solver(mdp, { level: 1 }).optimalValue()[0]);
});

it('refuses a problem with too many states before any work', () => {
  expect(() => encloseInstance(mdpWith({ states: 5000 }))).toThrow(UnresolvedError);
});
