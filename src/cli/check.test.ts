import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MAIN, scratchFolder, wpgIn } from '../../test/support.js';

const cwd = scratchFolder();
const wpg = (...args) => wpgIn(cwd, 'check', ...args);
const written = (path) => readFileSync(join(cwd, path), 'utf8');

describe('wpg check', () => {
  it('gives the same result with one worker and with two, and writes it as JSON and JUnit', () => {
    const [one, two] = ['1', '2'].map((workers) =>
      wpg('40', '24', '--runs', '10', '--workers', workers, '--json'),
    );
    expect([one.status, two.status]).toEqual([0, 0]);
    expect(JSON.parse(two.stdout).claims).toEqual(JSON.parse(one.stdout).claims);
    expect(written('reports/latest/check.json')).toBe(two.stdout);
    expect(written('reports/latest/check.xml')).toContain('name="kl-step (40)"');
  });

  it('prints the seed that it drew, and writes what it found when it is interrupted', async () => {
    const args = [
      MAIN,
      'check',
      '40',
      '--seed',
      'random',
      '--seconds',
      '600',
      '--workers',
      '2',
      '--out',
      'soak',
    ];
    const child = spawn(process.execPath, args, { cwd });
    const [announcement] = await once(child.stderr, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([3, null]);
    const { seed, interrupted } = JSON.parse(written('soak/check.json'));
    expect([String(announcement), interrupted]).toEqual([`Seed ${seed}\n`, true]);
  });

  it('holds no claim if the time ends before the runs, but does if there is only a time', () => {
    const short = wpg('24', '--runs', '1000000', '--seconds', '2', '--workers', '1', '--out', 'short');
    expect(short).toMatchObject({ status: 3, stdout: expect.stringMatching(/Stopped early, after \d+ of/) });
    expect(written('short/check.xml')).toContain('<error message="undecided: Stopped early');
    expect(wpg('24', '--seconds', '2', '--workers', '1').status).toBe(0);
  });

  it('exits with 2 on bad usage, and still prints one JSON document', () => {
    const { status, stdout, stderr } = wpg('--shard', '2', '--json');
    expect(status).toBe(2);
    expect(stderr).toContain(JSON.parse(stdout).message);
    expect(stderr).toContain('I/N');
  });

  it('refuses an output folder without a name', () => {
    expect(wpg('40', '--runs', '1', '--out', '').status).toBe(2);
  });

  it('refuses an output that it cannot write before it starts a soak', () => {
    expect(wpg('--seconds', '600', '--out', join(MAIN, 'soak'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is a file, not a folder'),
    });
  });
});
