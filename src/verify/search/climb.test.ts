import { describe, expect, it } from 'vitest';
import { defineClaim } from '../../claims/claim.js';
import { stepScene } from '../../claims/scenes/index.js';
import { Dice } from '../../generate/dice.js';
import { parseProblem } from '../../problem/read.js';
import { problemToData } from '../../problem/write.js';
import { Explorer } from './explorer.js';
import { minimise } from '../shrink/shrinker.js';
import { climb, isRefuted } from './climb.js';

const claimOf = (statement, assume) => defineClaim({ id: 'test', scene: stepScene, statement, assume });
const caseOf = (text, eta) => ({ problem: parseProblem(text), eta, horizon: { steps: 0 } });
const START = caseOf('{states: 1, gamma: 0.7, tau: 0.4, beta: 1.3, reward: 0, init: {mean: 1.7}}', 0.2);
const USING_DELTA = (share) => `KL_next - exp(-alpha*tau*eta)*KL <= ${share}*delta`;

function summit(claim, seed, start = START, limits = {}) {
  const explorer = new Explorer(claim, { limits });
  return climb(explorer, explorer.check(start), { dice: Dice.of(seed), work: 500, keepStructure: true });
}

describe('the climb', () => {
  const start = { ...START, eta: 1.5 };

  it('finds the known supremum of (40) on Gaussians, 0.4396 of delta at eta beta = 3.126', () => {
    const { drawn, outcome } = summit(claimOf(USING_DELTA(1)), 1, start);
    expect(outcome.closest.ratio).toBeCloseTo(0.4396, 2);
    expect(drawn.eta * drawn.problem.beta).toBeCloseTo(3.126, 0);
  });

  it('stops at a refutation, and depends on the seed alone', () => {
    const claim = claimOf(USING_DELTA(0.43));
    expect(isRefuted(summit(claim, 2, start))).toBe(true);
    expect(summit(claim, 2, start)).toEqual(summit(claim, 2, start));
  });

  it('climbs toward hypotheses that are not yet met, within the limits', () => {
    const { drawn, outcome } = summit(claimOf('E <= 1', 'tau*K_0 >= 5000'), 1, START, { tau: [0.3, 0.5] });
    expect(outcome.verdict).toBe('refuted');
    expect(Math.abs(drawn.problem.tau - 0.4)).toBeLessThan(0.11);
  });

  it('takes a violation near the numerical error for undecided', () => {
    const verdictAt = (excess) => new Explorer(claimOf(`V + ${excess} <= V`)).check(START).outcome.verdict;
    expect([verdictAt(5e-12), verdictAt(1e-8)]).toEqual(['undecided', 'refuted']);
  });
});

describe('minimise', () => {
  const smallest = (claim, drawn) => minimise(claim, new Explorer(claim).check(drawn), { work: 1500 });

  it('takes unlike failures to one minimum', () => {
    const claim = claimOf('KL_next <= exp(-alpha*tau*eta)*KL + L^2*d*eta^2/2');
    const [first, second] = [
      caseOf('{states: 2, gamma: 0.31, tau: 0.07, beta: 12.5, reward: s, init: {mean: 9.1}}', 0.171),
      caseOf(
        '{states: 1, actions: 3, gamma: 0.93, tau: 6, beta: 0.2, reward: 0.01*sin(a2), init: {mean: -80}}',
        11,
      ),
    ].map((drawn) => smallest(claim, drawn).drawn);
    expect(first).toEqual(second);
    expect(problemToData(first.problem)).toEqual({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0 });
  });

  it('stays inside the hypotheses, and well clear of the threshold', () => {
    const { drawn, finding } = smallest(claimOf('E <= 3.1', 'gamma >= 0.6543 and k == 0'), START);
    expect(drawn.problem.gamma).toBe(0.9);
    expect(finding.lhs).toBeCloseTo(5, 9);
  });

  it('ends at the earliest step that fails', () => {
    // From N(0, 1) with eta = 1/100, E_k is about (eta (1 - exp(-2 eta k)))^2/8, which passes 5e-6 at k = 50.
    const claim = claimOf(
      'E <= 5e-6',
      'eta == 0.01 and tau == 1 and beta == 1 and gamma == 0.5 and K_0 <= 0',
    );
    const start = {
      ...caseOf('{states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0}', 0.01),
      horizon: { steps: 777 },
    };
    const { drawn, finding } = minimise(claim, new Explorer(claim).check(start), { work: 300 });
    expect(drawn.horizon).toEqual({ steps: 50 });
    expect(finding.place.k).toBe(50);
  });
});
