import { describe, expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { problemFromData } from '../../index.js';
import { compile } from '../../problem/compile.js';
import { tabulateState } from '../grid/table.js';
import { applyRows } from '../linear/sparse.js';
import { meanRow, payoff, slopeOfQ, tableAt } from './critic.js';
import { Random } from './random.js';

describe('particles under dynamics with many bins', () => {
  const mdp = compile(
    problemFromData({
      states: { from: -2, to: 2, count: 41 },
      actions: ['u', 'v'],
      gamma: 0.9,
      tau: 0.3,
      beta: 0.5,
      reward: '-x^2 - tanh(u)^2',
      // Some particles throw the mean far past the last bin.
      dynamics: { mean: '0.9*x + 2*u + sin(v)', std: 0.3 },
    }),
  );
  const random = new Random(1, 0);
  const cloud = [random.normals(200), random.normals(200)];
  const V = random.normals(41);
  const weights = new Float64Array(200).fill(1 / 200);

  it.each([0, 17, 40])('get from the panels what a sum over the bins gives, in state %d', (s) => {
    const tables = [tableAt(mdp, mdp.states[s], cloud), tabulateState(mdp.states[s], [0, 1], cloud)];
    expect(tables[0]).toHaveProperty('panels');
    const distance = (of) => supDistance(of(tables[0]), of(tables[1]));
    expect(distance((table) => payoff(table, mdp.gamma, V))).toBeLessThan(1e-11);
    expect(distance((table) => applyRows([meanRow(table, weights)], V))).toBeLessThan(1e-11);
    for (const c of [0, 1]) expect(distance((table) => slopeOfQ(mdp, table, cloud, V, c))).toBeLessThan(1e-9);
  });
});
