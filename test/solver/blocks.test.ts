import { describe, expect, it } from 'vitest';
import { runWpg } from '../../src/api/run.js';
import { runScene } from '../../src/claims/scenes/index.js';
import { Solver } from '../../src/engine/solver.js';
import { compile } from '../../src/problem/compile.js';
import { problemFromData } from '../../src/problem/read.js';
import { tightInputs } from '../../src/theory/tight-inputs.js';
import { fastSnapshots } from '../../src/verify/second-opinion/readings.js';

const BASE = { states: 1, gamma: 0.8, tau: 0.5, beta: 1, init: { mean: 0.5 } };
const copies = (d, reward) =>
  problemFromData({
    ...BASE,
    actions: d,
    reward: Array.from({ length: d }, (_, c) => reward(`a${c + 1}`)).join(' + '),
  });

describe('a hundred copies of a problem', () => {
  it.each([
    { eta: 0.05, steps: 40 },
    { flow: true, time: 1 },
    { eta: 0.05, limit: true },
    { eta: 0.01, steps: 1e6 },
  ])('have a hundred times its value at %j', (options) => {
    const [one, all] = [1, 100].map((d) =>
      runWpg(
        copies(d, (a) => `cos(2*${a})`),
        options,
      ),
    );
    expect(Math.abs(all.value[0] - 100 * one.value[0])).toBeLessThan(all.error);
    expect(all.error / (100 * one.error)).toBeLessThan(3);
    expect(all.plainReturn).toBeCloseTo(100 * one.plainReturn, 5);
    expect(all.policy[0].std[99]).toBeCloseTo(one.policy[0].std[0], 7);
  });

  it('have inputs as tight as its own', () => {
    const [one, all] = [1, 100].map((d) => tightInputs(compile(copies(d, (a) => `tanh(${a})*cos(${a})`))));
    for (const [name, factor] of Object.entries({ R_max: 100, G_r: 10, L_r: 1 }))
      expect(all[name].value / one[name].value / factor).toBeCloseTo(1, 2);
  });
});

it('blocks read as they do on one grid, where the second coordinate steers', () => {
  const problem = problemFromData({
    ...BASE,
    states: 2,
    actions: 3,
    reward: '0.3*(1 + s)*cos(a1) - 0.2*tanh(a2/2) + s',
    transitions: { '1 - s': '0.2 + 0.5*sigmoid(a2)', s: 'rest' },
  });
  const names = [
    'V',
    'V_star',
    'Tstar_V',
    'rbar',
    'mean_reward',
    'mean_Q',
    'entropy',
    'moment',
    'drift_moment',
  ];
  names.push(
    'KL',
    'KL_ref',
    'KL_star',
    'KL_next',
    'Fisher',
    'd_pi',
    'TV_star',
    'chi2_star',
    'W2_star',
    'E_limit',
  );
  const [apart, together] = [false, true].map((joint) => {
    const solver = (mdp, resolution) => new Solver(mdp, { ...resolution, joint });
    return fastSnapshots(runScene, { problem, eta: 0.2, horizon: { steps: 2 } }, new Set(names), {
      solver,
    }).at(-1)!;
  });
  for (const name of names)
    together.read(name).forEach(({ value, floor }, s) => {
      const own = apart.read(name)[s];
      expect(Math.abs(own.value - value), name).toBeLessThan(own.floor + floor);
      expect(own.floor, name).toBeLessThan(1e-3);
    });
});
