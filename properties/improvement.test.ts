// Line 3 of (43): a step of (16) gains a share c of the Bellman residual, less its discretisation error.
// The constants are those of the step at hand, which is a stronger statement than with the uniform ones.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { supNorm } from '../src/base/arrays.js';
import { expectation } from '../src/reference/law.js';
import { actionValue, step, Tstar, value } from '../src/reference/paper.js';
import { between, boundsOf, LEAST_STEP, problems, setUp, TOLERANCE } from './problems.js';
import { expectRefuted } from './refuted.js';

const RUNS = { seed: 1, numRuns: 300 };
const stepTimesBeta = fc.oneof(between(LEAST_STEP, 0.1), between(0.1, 1));

/** The paper has both factors at 1. `onBound` sees the gain that is promised in each state. */
const stepImproves = ({ rateFactor = 1, errorFactor = 1 } = {}, onBound?) =>
  fc.property(problems, stepTimesBeta, (problem, h) => {
    const { gamma, tau, beta } = problem;
    const { R_max, L_r, L_p } = boundsOf(problem);
    const { model, pi_0: pi } = setUp(problem);
    const eta = h / beta;
    const V = value(model, pi);
    const V_next = value(model, step(model, pi, V, eta));

    const alpha = (beta / tau) * Math.exp((-2 * (R_max + gamma * supNorm(V))) / tau); // (37)
    const c = 1 - Math.exp(-rateFactor * alpha * tau * eta);
    const L = beta + L_r + gamma * L_p * supNorm(V);
    const B2 = Math.max(
      ...actionValue(model, V).map((Q, s) => expectation(pi[s], (i) => Q.gradient[0][i] ** 2)),
    );
    const delta = errorFactor * (L * eta) ** 2 * (1 / 2 + (B2 * eta) / (6 * tau)); // (40)

    Tstar(model, V).forEach((best, s) => {
      const bound = c * (best - V[s]) - (tau * delta) / (1 - gamma);
      expect(V_next[s] - V[s]).toBeGreaterThanOrEqual(bound - TOLERANCE);
      onBound?.(bound);
    });
  });

describe('one step', () => {
  it('improves the value, up to its discretisation error', () => {
    const bounds: number[] = [];
    fc.assert(
      stepImproves({}, (bound) => bounds.push(bound)),
      RUNS,
    );
    const promisingAGain = bounds.filter((bound) => bound > 100 * TOLERANCE);
    expect(promisingAGain.length).toBeGreaterThan(bounds.length / 4);
  });

  it('but not at three times the rate', () => {
    expectRefuted(stepImproves({ rateFactor: 3 }), RUNS);
  });

  it('nor without the error: with no rate either, that is V_next >= V', () => {
    expectRefuted(stepImproves({ rateFactor: 0, errorFactor: 0 }), RUNS);
  });
});
