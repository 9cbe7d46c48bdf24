// Appendix 8.3: bounds on the first value and the optimal one, from R_max and K_0 alone.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { value } from '../src/reference/paper.js';
import { boundsOf, problems, setUp, TOLERANCE } from './problems.js';
import { expectRefuted } from './refuted.js';

const RUNS = { seed: 1, numRuns: 200 };

/** The paper's bounds have every share at 1. */
const valuesAreBounded = ({ shareInU = 1, shareInL = 1, shareOfK = 1 } = {}) =>
  fc.property(problems, (problem) => {
    const { gamma, tau, beta } = problem;
    const { R_max, K_0 } = boundsOf(problem);
    const log_Z = Math.log((2 * Math.PI * tau) / beta) / 2;
    const U = (shareInU * R_max + tau * log_Z) / (1 - gamma);
    const L_star = (-shareInL * R_max + tau * log_Z) / (1 - gamma);
    const L_0 = (-R_max + tau * log_Z - shareOfK * tau * K_0) / (1 - gamma);

    const { model, pi_0, V_star } = setUp(problem);
    value(model, pi_0).forEach((V_0, s) => {
      expect(L_0).toBeLessThanOrEqual(V_0 + TOLERANCE);
      expect(V_0).toBeLessThanOrEqual(V_star[s] + TOLERANCE);
      expect(L_star).toBeLessThanOrEqual(V_star[s] + TOLERANCE);
      expect(V_star[s]).toBeLessThanOrEqual(U + TOLERANCE);
    });
  });

describe('the values', () => {
  it('obey L_0 <= V_0 <= V* and L_star <= V* <= U', () => {
    fc.assert(valuesAreBounded(), RUNS);
  });

  it.each([{ shareInU: 0.9 }, { shareInL: 0.9 }, { shareOfK: 0.9 }])('but not with %o', (slip) => {
    expectRefuted(valuesAreBounded(slip), RUNS);
  });
});
