import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';
import { problemFromData } from '../problem/read.js';
import { conjectureFrom } from '../verify/files/conjecture.js';
import { falsify } from './falsify.js';
import { replay } from './replay.js';
import { shrink } from './shrink.js';

const folder = scratchFolder();
const FREE = { update: 'any', critic: { every: 'any', backups: 'any', error: 'any' } };

describe('a counterexample', () => {
  it("has the paper's algorithm where that fails too", () => {
    const result = falsify({ claim: 'E_next <= E', algorithm: FREE });
    expect(result.algorithm).toEqual(FREE);
    expect(result.counterexample).not.toHaveProperty('algorithm');
  });

  it('keeps only the part that it needs, replays, and refutes no claim about another algorithm', async () => {
    const store = join(folder, 'store');
    const claim = 'drift_error <= 4*tau*beta';
    const { counterexample, file } = falsify(
      { claim, algorithm: { ...FREE, update: 'langevin' } },
      { store },
    );
    expect(Object.keys(counterexample.algorithm.critic)).toEqual(['error']);
    expect(counterexample.confirmations).toContainEqual({ method: 'the reference', verdict: 'refuted' });
    expect((await replay([file])).files[0]).toMatchObject({
      verdict: 'refuted',
      asRecorded: true,
      algorithm: counterexample.algorithm,
    });
    expect(falsify({ claim, algorithm: { critic: { error: 'any' } } }, { store }).origin).toBe('stored');
    expect(falsify({ claim }, { store, seconds: 0.5 }).verdict).not.toBe('refuted');
  });

  it("keeps a fixed error that uses the problem's own names", () => {
    const { counterexample } = shrink('fixtures/problems/machine.yaml', {
      claim: 'drift_error <= 0.01',
      criticError: 'effort',
      eta: 0.5,
      steps: 2,
    });
    expect(counterexample.problem.states).toBe(1);
    expect(counterexample.algorithm.critic.error).toMatch(/\ba\b/);
  });
});

describe('a failure that comes late is found', () => {
  const GAUSSIAN = ['G_r == 0', 'G_p == 0'];
  const STILL = problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0 });

  it.each([
    ['small constant steps', { eta: '0.001/beta' }, 'moment <= 1.0004*d*tau/beta', ['E_0 == 0']],
    [
      'small steps with a stale critic',
      { eta: '0.001/beta', critic: { every: 2 } },
      'moment <= 1.0004*d*tau/beta',
      ['E_0 == 0'],
    ],
    ['one large step', { eta: '(0.1 + 1.8*(k == 500))/beta' }, 'moment <= M_0 + 2*tau*d/beta', ['k <= 1000']],
  ])('by the search, under %s', (_, algorithm, claim, assume) => {
    expect(falsify({ claim, algorithm, assume: [...GAUSSIAN, ...assume] }, { seconds: 150 }).verdict).toBe(
      'refuted',
    );
  });

  it.each([
    { claim: 'moment <= 1.0004', eta: '0.001/beta' },
    { claim: 'critic_error >= 0.2', eta: 0.5, criticEvery: 50, criticBackups: 1 },
  ])('by shrink, for %j', (options) => {
    expect(shrink(STILL, { ...options, seconds: 0.5 }).verdict).toBe('refuted');
  });
});

it.each(['terminal', 'critic_error', 'drift_error', 'eta_drawn'])(
  'a file may have its own let called %s',
  (word) => {
    const { claim, data } = conjectureFrom({ let: { [word]: 'E_0' }, claim: `E <= ${word}*exp(t)` });
    expect([data.flow, claim.names.has(word), claim.names.has('E_0')]).toEqual([true, false, true]);
  },
);

describe('under a schedule', () => {
  const algorithm = { eta: 'eta/(1 + k)' };

  it('eta is the present step, and t their sum', () => {
    const options = { algorithm, eta: 0.5, steps: 6 };
    const verdictOf = (claim) =>
      shrink('fixtures/problems/gentle.yaml', { claim, ...options, seconds: 1 }).verdict;
    expect(verdictOf('t + eta == sum_k(eta_drawn/(1 + k))')).toBe('held');
    expect(verdictOf('t == eta*k')).toBe('refuted');
  });

  it('a hypothesis on eta is asked of the first step too, and `over` bounds the drawn size', () => {
    const { claim } = conjectureFrom({
      claim: 'E >= 0',
      assume: 'eta*beta <= 1',
      over: { eta: [0, 2] },
      algorithm,
    });
    expect(claim.assume.map(({ text }) => text)).toEqual([
      'eta*beta <= 1',
      'eta_drawn <= 2',
      'first(eta)*beta <= 1',
    ]);
  });
});

it.each([
  ['algorithm:\n  eta: 0.1 - 0.01*k', /:3: algorithm.eta: .* at k = 11, and a step cannot be negative/],
  ['algorithm:\n  eta: 2/tau\n  update: mirror', /:3: algorithm.eta: .*mirror descent needs eta tau <= 1/],
  ['over: {eta: 2, tau: 1}\nalgorithm:\n  update: mirror', /:4: algorithm.update: .*eta tau = 2/],
  ['algorithm:\n  critic: {every: 0}', /:3: algorithm.critic.every: 0 is out of range/],
  ['algorithm:\n  critic: {error: sin(b)}', /:3: algorithm.critic.error: .*unknown name "b"/],
  ['assume: E_limit > 0\nalgorithm: {update: mirror}', /:1: claim: There is no E_limit/],
  ['flow: true\nalgorithm: {update: mirror}', /:2: flow: the flow takes no steps/],
])('refuses the conjecture %j', (text, message) => {
  writeFileSync(join(folder, 'bad.yaml'), `claim: E >= 0\n${text}\n`);
  const { status, stderr } = wpgIn(folder, 'falsify', 'bad.yaml');
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
