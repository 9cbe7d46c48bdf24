import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';
import { InputError, loadProblem, runWpg } from '../index.js';

const cwd = scratchFolder();
const wpg = (...args) => wpgIn(cwd, 'run', ...args);
const MACHINE = resolve('fixtures/problems/machine.yaml');

function saved(extra) {
  writeFileSync(
    join(cwd, 'problem.json'),
    JSON.stringify({ states: 1, gamma: 0.5, tau: 1, beta: 1, ...extra }),
  );
  return 'problem.json';
}

describe('wpg run', () => {
  it('prints what the library returns, and writes the trace', () => {
    const { status, stdout } = wpg(MACHINE, '--eta', '1', '--time', '2.6', '--json', '--csv', 'trace.csv');
    const result = runWpg(loadProblem(MACHINE), { eta: 1, steps: 3 });
    expect([status, JSON.parse(stdout)]).toEqual([0, result]);
    const lines = readFileSync(join(cwd, 'trace.csv'), 'utf8').trim().split('\n');
    expect([lines[0], lines[4]]).toEqual([
      'k,time,gap,V(good),V(worn),V(broken)',
      `3,3,${result.gap},${result.value.join()}`,
    ]);
  });

  it("takes the theorem's own step", () => {
    expect(wpg(MACHINE, '--eta', 'eta0', '--time', '10').stdout).toMatch(
      /^WPG at eta = 5\.\d+e-123, \d\.\d+e123 steps/,
    );
  });

  it('simulates a problem that the theorem does not cover, and says so', () => {
    const { status, stdout } = wpg(saved({ reward: '-(a - 1)^2' }), '--eta', '0.1', '--steps', '5');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/theorem does not cover/)]);
  });

  it.each([
    [{ reward: 'tanh(a)' }, '5', /diverges/],
    [{ reward: '-20*a^2' }, '0.2', /diverges/],
    [
      {
        states: { from: 0, to: 1, count: 5000 },
        reward: 'x',
        dynamics: { mean: 'x + tanh(a)', std: '1 + x' },
      },
      '0.1',
      /fewer states/,
    ],
    [{ actions: 4, reward: 'tanh(a1*a2*a3*a4)' }, '0.1', /--engine particles/],
  ])('exits 3 where it has no answer: %j', (extra, eta, message) => {
    const { status, stderr } = wpg(saved(extra), '--eta', eta, '--steps', '100');
    expect([status, stderr]).toEqual([3, expect.stringMatching(message)]);
  });

  it('does not overwrite the problem with its trace', () => {
    expect(wpg(saved({ reward: 0 }), '--eta', '0.1', '--steps', '1', '--csv', './problem.json').status).toBe(
      2,
    );
    expect(readFileSync(join(cwd, 'problem.json'), 'utf8')).toContain('gamma');
  });

  it('checks a problem that a program has edited', () => {
    expect(() => runWpg({ ...loadProblem(MACHINE), gamma: 1 }, { eta: 1, steps: 1 })).toThrow(/gamma/);
  });

  it.each([
    {},
    { eta: 0.1 },
    { steps: 3 },
    { eta: 0, steps: 1 },
    { eta: '0,1', steps: 1 },
    { eta: 0.1, steps: 1.5 },
    { eta: 0.1, steps: -1 },
    { eta: 0.1, steps: 1, time: 1 },
    { flow: true, eta: 0.1, time: 1 },
    { flow: true, limit: true },
    { eta: 1, steps: '1e400' },
  ])('refuses the options %j', (options) => {
    expect(() => runWpg(loadProblem(MACHINE), options)).toThrow(InputError);
  });
});
