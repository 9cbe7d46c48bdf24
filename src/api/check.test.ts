import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import { InputError } from '../base/errors.js';
import * as paper from '../reference/paper.js';
import { checkJunit, checkText } from '../report/check.js';
import { mergeChecks } from '../verify/check/merge.js';
import { Solver } from '../engine/solver.js';
import { check } from './check.js';

const [store, problems] = [scratchFolder(), scratchFolder()];

const SMALL = { claims: ['tstar-contraction', 'kl-step', 'step-feasible'], runs: 14, seed: 5, workers: 1 };
const shards = (count, options = {}) =>
  Promise.all(
    Array.from({ length: count }, (_, i) => check({ ...SMALL, ...options, shard: { index: i + 1, count } })),
  );
const viaJson = (result) => JSON.parse(JSON.stringify(result));

afterEach(() => vi.restoreAllMocks());

describe('check', () => {
  it("counts the paper's claims, our own and algebraic consistency apart", async () => {
    const claims = ['tstar-logsumexp', 'tpi-contraction', 'gap-resolvent', 'tpi-fixed-point'];
    const result = await check({ claims, runs: 1, seed: 1, workers: 1 });
    expect(result.claims.filter(({ algebraic }) => algebraic)).toMatchObject([{ id: 'tpi-fixed-point' }]);
    expect(checkText(result)).toContain(
      "The paper's claims: 2 held. Our own claims: 1 held. Algebraic consistency, not evidence: 1 held.",
    );
  });

  it('gives three merged shards the result of one run', async () => {
    const [whole, parts] = [await check(SMALL), await shards(3)];
    expect(whole.verdict).toBe('held');
    expect(viaJson(whole)).toStrictEqual(whole);
    expect({ ...mergeChecks(viaJson(parts).reverse()), seconds: 0 }).toEqual({ ...whole, seconds: 0 });
  });

  it('refuses missing, repeated and mismatched shards', async () => {
    const [a, b] = await shards(2, { runs: 2 });
    expect(mergeChecks([a, { ...b, unsaved: 'The disk is full.' }]).unsaved).toBe('The disk is full.');
    expect(() => mergeChecks([a])).toThrow('Shard 2/2 is missing');
    expect(() => mergeChecks([a, b, b])).toThrow('Shard 2/2 is repeated');
    expect(() => mergeChecks([a, { ...b, seed: 6 }])).toThrow('differ in their seed');
    expect(() => mergeChecks([a, { ...b, claims: b.claims.slice(1) }])).toThrow('differ in their claims');
  });

  it('leaves it to the merge to call a claim vacuous', async () => {
    const parts = await shards(2, {
      claims: ['main-bound'],
      runs: 1,
      problem: 'fixtures/problems/machine.yaml',
    });
    expect(parts.map(({ verdict }) => verdict)).toEqual(['held', 'held']);
    expect(mergeChecks(parts).verdict).toBe('vacuous');
  });

  it("runs a user's problem at its own eta_0, and says how little (46) asserted", async () => {
    const result = await check({
      claims: ['main-bound'],
      runs: 1,
      problem: 'fixtures/problems/machine.yaml',
    });
    expect(result.verdict).toBe('vacuous');
    expect(checkText(result)).toMatch(
      /eta = 5\.\d+e-123[^]*from 0\.739 to 0\.\d+, but the bound promised only 1\.74/,
    );
    expect(checkJunit(result)).toContain('<error message="vacuous');
  });

  it.each([
    [['holley-stroock'], { states: 1, gamma: 0.5, tau: 1e-8, reward: 1 }],
    [
      [],
      {
        states: 2,
        gamma: 0.9999,
        tau: 0.01,
        reward: [10, 9.999],
        transitions: { 0: 'sigmoid(a)', 1: 'rest' },
        init: 'optimal',
      },
    ],
  ])('takes no round-off of a large Q/tau for a counterexample: %j, %j', async (claims, data) => {
    const problem = join(problems, 'large.json');
    writeFileSync(problem, JSON.stringify({ beta: 1, ...data }));
    const result = await check({ claims, problem, workers: 1 });
    expect(result.claims.filter(({ verdict }) => verdict === 'refuted')).toEqual([]);
  });

  it('refutes a step with half the noise, keeps the shrunk case, and tries it first next time', async () => {
    vi.spyOn(Solver.prototype, 'noiseVariance').mockImplementation(function (this: Solver, eta) {
      return this.mdp.tau * eta;
    });
    // The reference must make the same mistake, or it would contradict the refutation.
    const { step } = paper;
    vi.spyOn(paper, 'step').mockImplementation((model, ...rest) =>
      step({ ...model, tau: model.tau / 2 }, ...rest),
    );
    const options = { claims: ['kl-step'], workers: 1, store };
    const [found] = (await check({ ...options, runs: 40 })).claims;
    expect(found).toMatchObject({ verdict: 'refuted', counterexample: expect.stringContaining(store) });
    expect(found.refutation.confirmations).toContainEqual({ method: 'finer grids', verdict: 'refuted' });
    const [again] = (await check({ ...options, signal: AbortSignal.abort() })).claims;
    expect(again).toMatchObject({ verdict: 'refuted', cases: 0, counterexample: found.counterexample });
    vi.restoreAllMocks();
    expect((await check({ ...options, runs: 4 })).verdict).toBe('held');
  });

  it.each([
    { runs: 0 },
    { runs: 1.5 },
    { seed: NaN },
    { seconds: -1 },
    { workers: 0 },
    { shard: { index: 3, count: 2 } },
    { claims: ['nothing'] },
  ])('refuses %j', (options) => expect(check({ ...SMALL, ...options })).rejects.toThrow(InputError));
});
