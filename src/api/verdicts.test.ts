/** Verdicts on conjectures whose truth is known. `bench/known.mjs` runs the whole table. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { MAIN, scratchFolder } from '../../test/support.js';
import { problemFromData } from '../problem/read.js';
import { falsifyText } from '../report/falsify.js';
import { falsify } from './falsify.js';
import { replay } from './replay.js';
import { shrink } from './shrink.js';

const scratch = scratchFolder();
const known = parse(readFileSync('fixtures/known/conjectures.yaml', 'utf8'));
const rows = (truth, numbers) => numbers.map((row) => known[truth][row - 1]);

/** The clock must not decide a test. */
function withoutClock(conjecture) {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const { claim, assume, flow, over } = conjecture;
  return falsify({ claim, assume, flow, over });
}

describe('false conjectures', () => {
  it.each(rows('fails', [1, 3, 8, 11, 16, 18, 20, 25, 26, 27]))('$claim needs $needs', (conjecture) => {
    expect(withoutClock(conjecture).verdict).toBe('refuted');
  });

  it('fail late on a problem of your own, without being told how late', () => {
    const claim = 'E <= E_0*exp(-0.001*beta*(1 - gamma)*t)';
    expect(shrink('fixtures/faults/barrier-14.yaml', { claim }).verdict).toBe('refuted');
  });

  it('are followed past the end of a range that an assumption leaves open', () => {
    expect(withoutClock({ claim: 'd <= 100', assume: 'd >= 2' }).counterexample.problem.actions).toBe(101);
  });

  it.each([
    ['log(d) <= 8', 'action coordinates'],
    ['sum_k(1) <= 50000', 'length of the run'],
  ])('have not held if they are still closing in where the search must stop: %s', (claim, direction) => {
    const { verdict, doubt } = withoutClock({ claim });
    expect([verdict, doubt]).toEqual(['undecided', expect.stringContaining(direction)]);
  });
});

describe('true conjectures', () => {
  it.each(rows('holds', [1, 5, 13]))('$claim holds, assuming $assume', (conjecture) => {
    expect(withoutClock(conjecture).verdict).toBe('held');
  });

  it('say what they covered, within the hypotheses and the ranges', () => {
    const result = withoutClock({
      claim: 'E <= E_0 and d <= 5000',
      assume: 'beta*t >= 100',
      over: { d: [1, 40] },
    });
    expect(result).toMatchObject({
      verdict: 'held',
      coverage: { states: [1, 200], d: [1, 40], eta: [0, 0] },
    });
    expect(result.coverage.gamma[1]).toBeGreaterThan(0.9999);
    expect(result.coverage.t[0] * result.coverage.beta[1]).toBeGreaterThanOrEqual(100);
    expect(falsifyText(result)).toContain('states from 1 to 200, d from 1 to 40');
  });

  it('no longer fail on a stored point that met KL == 0 only within its error', () => {
    expect(['held', 'vacuous']).toContain(replay('fixtures/faults/tied-hypothesis.yaml').verdict);
  });
});

describe('a search that is cut short has not held', () => {
  it('by the clock', () => {
    let now = 0;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now);
    onTestFinished(() => clock.mockRestore());
    const result = falsify({ claim: 'residual <= E' }, { seconds: 1, onProgress: () => void (now += 400) });
    expect(result).toMatchObject({
      verdict: 'undecided',
      timedOut: true,
      doubt: expect.stringContaining('cut short'),
    });
    expect(result.decisive).toBeGreaterThan(100);
  });

  it('by a signal', async () => {
    // The child signals itself as soon as it listens.
    const preload = `data:text/javascript,process.on('newListener', (name) => name === 'SIGTERM' && setImmediate(() => process.kill(process.pid, 'SIGINT')))`;
    const child = spawn(
      process.execPath,
      ['--import', preload, MAIN, 'falsify', '--claim', 'residual <= E', '--json'],
      { cwd: scratch },
    );
    const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
    expect(status).toBe(3);
    expect(JSON.parse(output.join(''))).toMatchObject({ interrupted: true });
  });
});

describe('a constant in the reward', () => {
  const verdictWith = (reward, claim, eta) => {
    const problem = problemFromData({
      states: 1,
      gamma: 0.999,
      tau: 0.001,
      beta: 1,
      reward,
      init: 'optimal',
    });
    return shrink(problem, { claim, eta, steps: 200 }).verdict;
  };

  it('hides no gap', () => {
    expect(shrink('fixtures/faults/offset.yaml', { claim: 'E <= 0', eta: 0.01, steps: 200 }).verdict).toBe(
      'refuted',
    );
  });

  it.each([
    ['E <= 5e-6', 0.01, 'refuted'],
    ['V/tau >= V_star/tau', 0.01, 'refuted'],
    ['E <= 7e-6', 0.01, 'held'],
    ['residual == tau*KL', 0.01, 'held'],
    ['E <= 0', 1e-6, 'undecided'],
    ['V >= V_star', 1e-6, 'undecided'],
  ])('leaves %s at eta = %s %s', (claim, eta, verdict) => {
    for (const reward of ['0.001*tanh(a)', '1 + 0.001*tanh(a)', '(tanh(a) - 1e12)/1000'])
      expect(verdictWith(reward, claim, eta)).toBe(verdict);
  });

  it('earns no "held" in one state alone', () => {
    const transitions = { 0: 0.5, 1: 0.5 };
    const problem = problemFromData({
      states: 2,
      gamma: 0.9,
      tau: 1,
      beta: 1,
      reward: '1e7*s + tanh(a)',
      init: 'optimal',
      transitions,
    });
    expect(shrink(problem, { claim: 'V == V_star', eta: 0.01, steps: 200 }).verdict).toBe('undecided');
  });

  it('earns no "held" where it cannot be taken out', () => {
    expect(verdictWith('sqrt(1e6 + 2*tanh(a))', 'E <= 0', 0.01)).toBe('undecided');
    expect(verdictWith('sqrt(1e6 + 2*tanh(a))', 'E == 0', 0.01)).toBe('undecided');
  });
});
