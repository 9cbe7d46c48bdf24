import { expect, it } from 'vitest';
import { compile } from '../../problem/compile.js';
import { problemFromData } from '../../problem/read.js';
import { Solver } from '../solver.js';
import { Spreading } from './tails.js';

// With no reward and tau = beta = 1, a step takes the variance v to (1 - eta)^2 v + 2 eta. Steps up to 1 keep it below 2.
it.each([[[1.9, 1.9, 1.9]], [[3, 0.1, 4, 2.5]], [[6, 6, 6, 6]]])(
  'bounds the spread after the steps %j',
  (sizes) => {
    const mdp = compile(problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0 }));
    let [spreading, variance] = [Spreading.start(new Solver(mdp, { level: 0 }), { isConstant: false }), 2];
    for (const eta of sizes) {
      [spreading, variance] = [spreading.after(eta), (1 - eta) ** 2 * variance + 2 * eta];
      expect(spreading.distance ** 2).toBeGreaterThanOrEqual(variance / 2);
    }
    expect(spreading.distance ** 2).toBeLessThan(100 * variance);
  },
);
