// The main theorem (46): for eta <= eta_0, the gap E_k = max_s (V* - V_k) falls geometrically, up to a bias.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { supDistance } from '../src/base/arrays.js';
import { step, value } from '../src/reference/paper.js';
import { between, boundsOf, LEAST_STEP, mildProblems, setUp, TOLERANCE } from './problems.js';
import { expectRefuted } from './refuted.js';

const RUNS = { seed: 1, numRuns: 25 };

/** Section 8.1, for d = 1. */
function constantsOf(problem) {
  const { gamma, tau, beta } = problem;
  const { R_max, G_r, L_r, G_p, L_p, K_0, M_0 } = boundsOf(problem);
  const log_Z = Math.log((2 * Math.PI * tau) / beta) / 2;
  const U = (R_max + tau * log_Z) / (1 - gamma);
  const L_star = (-R_max + tau * log_Z) / (1 - gamma);
  const E0_bar = (2 * R_max + tau * K_0) / (1 - gamma);
  const V_bar = Math.max(1, U, E0_bar - L_star + 1); // (55)
  const L_bar = beta + L_r + gamma * L_p * V_bar;
  const G_bar = G_r + gamma * G_p * V_bar;
  const alpha_bar = (beta / tau) * Math.exp((-2 * (R_max + gamma * V_bar)) / tau);
  const M_bar = Math.max(M_0, (3 * G_bar ** 2) / beta ** 2 + (4 * tau) / beta);
  const C_delta = L_bar ** 2 * (1 / 2 + (2 * beta ** 2 * M_bar + 2 * G_bar ** 2) / (6 * tau));
  const eta_0 = Math.min(
    1,
    1 / (4 * beta),
    1 / (alpha_bar * tau),
    (alpha_bar * (1 - gamma) ** 2) / (2 * C_delta),
  ); // (61)
  return { alpha_bar, C_delta, eta_0 };
}

/** The paper's factor is 1/2. Each run lasts until the geometric term has fallen by exp(-decay). */
const gapFalls = (rateFactor) =>
  fc.property(mildProblems, between(0.3, 1), between(1, 2), (problem, shareOfEta0, decay) => {
    const { gamma, tau, beta } = problem;
    const { alpha_bar, C_delta, eta_0 } = constantsOf(problem);
    const eta = shareOfEta0 * eta_0;
    const rate = rateFactor * alpha_bar * tau * (1 - gamma) * eta;
    const k = Math.ceil(decay / rate);
    fc.pre(eta * beta >= LEAST_STEP && k <= 200);

    const { model, pi_0, V_star } = setUp(problem);
    const E_0 = supDistance(V_star, value(model, pi_0));
    const bound = Math.exp(-rate * k) * E_0 + (2 * C_delta * eta) / (alpha_bar * (1 - gamma) ** 2);
    // Only a run in which the bound promises to halve the gap counts.
    fc.pre(bound < E_0 / 2);

    let pi = pi_0;
    for (let n = 0; n < k; n++) pi = step(model, pi, value(model, pi), eta);
    expect(supDistance(V_star, value(model, pi))).toBeLessThanOrEqual(bound + TOLERANCE);
  });

describe('the gap', () => {
  it('falls as fast as (46) promises', () => {
    fc.assert(gapFalls(1 / 2), RUNS);
  });

  // Without rewards, the true factor is 2.
  it('but not with 4 in place of the factor 1/2', () => {
    expectRefuted(gapFalls(4), RUNS);
  });
});
