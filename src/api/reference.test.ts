import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';
import { problemFromData, runReference, runWpg } from '../index.js';

const cwd = scratchFolder();
const MACHINE = resolve('fixtures/problems/machine.yaml');
const wpg = (file, ...args) => wpgIn(cwd, 'run', file, '--engine', 'reference', ...args);
const SCALES = { gamma: 0.8, tau: 0.5, beta: 1 };

describe('a run by the reference', () => {
  it.each([
    ['transitions', MACHINE],
    ['logits and a mixture', 'fixtures/problems/four-state.yaml'],
    ['two coordinates', 'fixtures/problems/steering-2d.yaml'],
    [
      'dynamics and an optimal start',
      problemFromData({
        ...SCALES,
        states: { from: -1, to: 1, count: 5 },
        reward: 'x',
        dynamics: { mean: '0.5*x + tanh(a)', std: 0.4 },
        init: 'optimal',
      }),
    ],
  ])('has the form and the values of a fast one, with %s', (_, problem) => {
    const [plain, fast] = [runReference, runWpg].map((run) => run(problem, { eta: 0.3, steps: 2 }));
    expect(Object.keys(plain).sort()).toEqual(Object.keys(fast).sort());
    const numbersOf = ({ value, optimalValue, objective, gap }) => [
      ...value,
      ...optimalValue,
      objective,
      gap / 2,
    ];
    numbersOf(plain).forEach((x, j) =>
      expect(Math.abs(x - numbersOf(fast)[j])).toBeLessThanOrEqual(plain.error + fast.error),
    );
    const summaryOf = ({ plainReturn, policy, trace }) => [
      plainReturn,
      ...policy.flatMap(({ mean, std }) => [...mean, ...std]),
      ...trace.map(({ gap }) => gap),
    ];
    expect(summaryOf(plain)).toEqual(summaryOf(fast).map((x) => expect.closeTo(x, 6)));
    const { action, density } = plain.densities[0].along[0];
    expect((action[1] - action[0]) * density.reduce((x, y) => x + y)).toBeCloseTo(1, 2);
  });

  it('prints what the library returns, writes the trace, and can be reported', () => {
    const { status, stdout } = wpg(MACHINE, '--eta', '1', '--steps', '3', '--json', '--csv', 'trace.csv');
    expect([status, JSON.parse(stdout)]).toEqual([0, runReference(MACHINE, { eta: 1, steps: 3 })]);
    expect(readFileSync(join(cwd, 'trace.csv'), 'utf8').trim().split('\n')).toHaveLength(5);
    writeFileSync(join(cwd, 'run.json'), stdout);
    expect(wpgIn(cwd, 'report', 'run.json', '--out', 'report').status).toBe(0);
    expect(readFileSync(join(cwd, 'report/report.html'), 'utf8')).toContain('by the reference');
  });

  it.each([
    [3, /cannot resolve this run/, ['--eta', '1e-9', '--time', '1']],
    [2, /cannot give the limit/, ['--eta', '1', '--limit']],
    [2, /cannot give the flow/, ['--flow', '--time', '1']],
  ])('exits with %i if it %s', (status, message, args) => {
    expect(wpg(MACHINE, ...args)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});
