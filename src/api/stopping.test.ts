import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { supDistance } from '../base/arrays.js';
import { InputError, replay, runParticles, runWpg, UnresolvedError } from '../index.js';
import { stoppable } from '../base/stoppable.js';

const forever = () => {
  for (;;);
};

describe('a stoppable computation', () => {
  it('gives the last result that it reported, when its time is up', () => {
    const result = stoppable({ seconds: 0.3 }, (report) => {
      report(1, 2, () => ({ done: 1 }));
      forever();
    });
    expect(result).toEqual({ done: 1, stopped: 'seconds' });
  });

  it('has no answer if it reported none, and passes on its own errors', () => {
    expect(() => stoppable({ seconds: 0.01 }, forever)).toThrow(UnresolvedError);
    expect(() => runWpg('fixtures/problems/machine.yaml', { eta: -1, steps: 1, seconds: 60 })).toThrow(
      InputError,
    );
    expect(() => stoppable({ seconds: 0 }, forever)).toThrow(InputError);
  });
});

describe('a command that is stopped', () => {
  /** It hangs at the first report past this much work. */
  const stoppedAfter = (last) => ({ seconds: 3, onProgress: (done) => done > last && forever() });
  const machine = 'fixtures/problems/machine.yaml';

  it('gives the start of the same run, within its error', () => {
    const part = runWpg(machine, { eta: 1, steps: 15, ...stoppedAfter(5) });
    const whole = runWpg(machine, { eta: 1, steps: part.steps });
    expect(part).toMatchObject({ stopped: 'seconds', time: whole.time });
    expect(part.steps).toBeLessThanOrEqual(5);
    expect(part.trace).toHaveLength(part.steps + 1);
    expect(supDistance(part.value, whole.value)).toBeLessThanOrEqual(part.error);
  });

  it.each([runWpg, runParticles])('is not changed by a limit that it does not reach', (run) => {
    const options = { eta: 1, steps: 3, ...(run === runParticles && { particles: 400 }) };
    expect(run(machine, { ...options, seconds: 1e9 })).toEqual(run(machine, options));
  });

  it('keeps a refutation', () => {
    const result = replay('fixtures/counterexamples', { ...stoppedAfter(1), seconds: 2 });
    expect(result).toMatchObject({ stopped: 'seconds', files: { length: 1 }, verdict: 'refuted' });
  });

  it('ends at Ctrl-C, even if npm repeats that, after it has shown its progress', async () => {
    const args = [
      'run',
      machine,
      '--eta',
      '1',
      '--steps',
      '100000',
      '--samples',
      '20000',
      '--engine',
      'particles',
      '--json',
    ];
    const child = spawn(process.execPath, ['dist/cli/main.js', ...args]);
    const [line] = await once(child.stderr, 'data');
    child.kill('SIGINT');
    child.kill('SIGINT');
    const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
    expect(String(line)).toMatch(/^(\d+% {2}\d+ of 20000 samples|working), \d+ s\n$/);
    expect([status, JSON.parse(output.join('')).stopped]).toEqual([3, 'interrupt']);
  });
});
