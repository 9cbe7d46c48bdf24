import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';

const cwd = scratchFolder();
const wpg = (...args) => wpgIn(cwd, ...args);

describe('wpg mutants', () => {
  it('gives the same result with one worker and with two', () => {
    const run = (workers) => wpg('mutants', 'kl-step-no-cube', 'm0-smaller', '--workers', workers, '--json');
    const [one, two] = ['1', '2'].map(run);
    expect([one.status, two.status]).toEqual([0, 0]);
    expect(JSON.parse(two.stdout).mutants).toEqual(JSON.parse(one.stdout).mutants);
    expect(readFileSync(join(cwd, 'reports/latest/mutants.json'), 'utf8')).toBe(two.stdout);
  });

  it('gives the finished searches when its time is up, and has not held', () => {
    const { status, stdout } = wpg('mutants', '--seconds', '4', '--workers', '1', '--json');
    const { verdict, stopped, mutants, message } = JSON.parse(stdout);
    expect(status).toBe(3);
    // A slow machine may finish none.
    if (message) expect(message).toMatch(/the time ran out/);
    else expect([verdict, stopped, mutants.length > 0]).toEqual(['undecided', 'seconds', true]);
  });

  it('exits with 1 when a mutant survives', () => {
    const starved = wpg('mutants', 'main-bias-100th', '--effort', '0.001');
    expect(starved).toMatchObject({ status: 1, stdout: expect.stringContaining('SURVIVED') });
  });

  it('exits with 2 for an unknown id, and for a file in the way that is not its own', () => {
    expect(wpg('mutants', 'm0-smaler')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('m0-smaller'),
    });
    mkdirSync(join(cwd, 'mine/mutants'), { recursive: true });
    writeFileSync(join(cwd, 'mine/mutants/m0-smaller.yaml'), 'notes');
    expect(wpg('mutants', 'm0-smaller', 'u-without-log-z', '--workers', '2', '--out', 'mine').status).toBe(2);
    expect(readFileSync(join(cwd, 'mine/mutants/m0-smaller.yaml'), 'utf8')).toBe('notes');
  });
});
