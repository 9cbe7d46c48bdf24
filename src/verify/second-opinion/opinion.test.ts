import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import {
  check,
  checkCase,
  defineClaim,
  falsify,
  flowScene,
  problemFromData,
  replay,
  runScene,
  shrink,
  stepScene,
  theoremScene,
} from '../../index.js';
import { reasonsFor } from '../../report/check.js';
import { falsifyText, replayText } from '../../report/falsify.js';
import { resultFromData } from '../../report/read.js';
import { Solver } from '../../engine/solver.js';

const folder = scratchFolder();
const problemWith = (parts = {}) =>
  problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 'tanh(a)', init: { mean: 1 }, ...parts });
const oneStep = { problem: problemWith(), eta: 0.1, horizon: { steps: 1 } };
const claimOf = (statement, scene = stepScene, assume = []) =>
  defineClaim({ id: 'mine', scene, statement, assume });
const opinionOn = (claim, drawn) =>
  checkCase(claim, drawn).confirmations.find(({ method }) => method === 'the reference');
const BOTH_VALUES = /is \S+ ± \S+ by the fast solver, but \S+ ± \S+ by the reference/;

/** Every resolution of the fast solver overrates each policy alike, so that finer grids confirm its mistakes. */
function spoilFastSolver() {
  const { regularisedReward } = Solver.prototype;
  vi.spyOn(Solver.prototype, 'regularisedReward').mockImplementation(function (law) {
    return regularisedReward.call(this, law) + 0.1;
  });
}

afterEach(() => vi.restoreAllMocks());

describe('a violation', () => {
  it.each([runScene, stepScene, theoremScene])('in the $id scene is confirmed by the reference', (scene) => {
    const claim = claimOf('E_next <= 0.1*E', scene, ['KL > alpha_bar*1e-9']);
    expect(opinionOn(claim, oneStep)).toEqual({ method: 'the reference', verdict: 'refuted' });
  });

  it('at an optimal start is confirmed under a hypothesis that holds there by construction', () => {
    const drawn = { problem: problemWith({ init: 'optimal' }), eta: 0.5, horizon: { steps: 0 } };
    expect(opinionOn(claimOf('V_next >= V', stepScene, ['KL == 0']), drawn).verdict).toBe('refuted');
  });

  it('at the start of the flow is confirmed too', () => {
    const drawn = { problem: problemWith(), eta: 0, horizon: { time: 0 } };
    expect(opinionOn(claimOf('Fisher <= KL', flowScene), drawn).verdict).toBe('refuted');
  });

  it.each([
    ['E <= 0', { ...oneStep, problem: problemWith({ actions: 50, reward: 0 }) }, /too much work/],
    ['E_limit <= 0', oneStep, /does not measure E_limit/],
  ])('of %s stands where the reference has no answer', (statement, drawn, reason) => {
    expect(checkCase(claimOf(statement), drawn)).toMatchObject({
      verdict: 'refuted',
      confirmations: [
        { method: 'the reference', verdict: 'undecided', reason: expect.stringMatching(reason) },
        { method: 'finer grids', verdict: 'refuted' },
      ],
    });
  });

  it('under a solver that is wrong on purpose is not put to the reference', () => {
    const solver = (mdp, resolution) => new Solver({ ...mdp, tau: 2 }, resolution);
    expect(checkCase(claimOf('E <= 0'), oneStep, { solver }).confirmations).toEqual([
      { method: 'finer grids', verdict: 'refuted' },
    ]);
  });
});

describe('a violation that the fast solver makes up is undecided, with both values,', () => {
  const TRUE_CLAIM = 'V <= Tstar_V';

  it('in checkCase', () => {
    spoilFastSolver();
    const drawn = { ...oneStep, problem: problemWith({ init: { mean: 0.5 } }) };
    expect(checkCase(claimOf(TRUE_CLAIM), drawn)).toMatchObject({
      verdict: 'undecided',
      violations: [],
      unresolved: expect.stringMatching(BOTH_VALUES),
    });
  });

  it('in falsify and shrink, which save nothing', () => {
    spoilFastSolver();
    const out = join(folder, 'made-up.yaml');
    const results = [
      falsify({ claim: TRUE_CLAIM }, { seed: 1, out }),
      shrink(problemWith(), { claim: TRUE_CLAIM, eta: 0.1, steps: 20, out }),
    ];
    for (const result of results)
      expect(result).toMatchObject({ verdict: 'undecided', counterexample: null });
    expect(falsifyText(results[0])).toMatch(BOTH_VALUES);
    expect(existsSync(out)).toBe(false);
  });

  it('in replay', () => {
    spoilFastSolver();
    const result = replay('fixtures/counterexamples/value-rises.yaml');
    expect(result.verdict).toBe('undecided');
    expect(replayText(result)).toMatch(BOTH_VALUES);
  });

  it('in check, however many other cases hold', async () => {
    spoilFastSolver();
    const store = join(folder, 'store');
    const result = await check({
      claims: ['residual-is-kl'],
      runs: 3,
      workers: 1,
      store,
      problem: 'fixtures/problems/gentle.yaml',
    });
    expect(result).toMatchObject({ verdict: 'undecided', claims: [{ refuted: 0 }] });
    expect(reasonsFor(result.claims[0], result).join()).toMatch(BOTH_VALUES);
    expect(existsSync(store)).toBe(false);
    expect(resultFromData(JSON.parse(JSON.stringify(result)), 'check')).toMatchObject({
      claims: [{ disputed: {} }],
    });
  });
});
