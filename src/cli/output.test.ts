import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MAIN, scratchFolder } from '../../test/support.js';

const root = scratchFolder();
const RUN = `wpg run "${resolve('fixtures/problems/gentle.yaml')}" --eta 0.1 --steps 100`;
const CHECK = 'wpg check 24 --runs 4 --workers 1';
const CONFORM = `wpg conform "${resolve('fixtures/implementations/correct.mjs')}"`;
const HEADER = /^k,time,gap,V\(/;

/** A folder with some files, and a shell there in which `wpg` is the built command. */
function folderWith(files: Record<string, string> = {}) {
  const cwd = fs.mkdtempSync(join(root, 'case'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(cwd, name)), { recursive: true });
    fs.writeFileSync(join(cwd, name), text);
  }
  const prelude = `set -o pipefail; wpg() { "${process.execPath}" "${MAIN}" "$@"; }`;
  return {
    shell: (script) => spawnSync('bash', ['-c', `${prelude}; ${script}`], { cwd, encoding: 'utf8' }),
    read: (name) => fs.readFileSync(join(cwd, name), 'utf8'),
    list: () => fs.readdirSync(cwd, { recursive: true }).sort(),
  };
}

const OTHER_JUNIT =
  '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites tests="1">\n<testsuite name="wpg tests" tests="1" failures="0" errors="0" skipped="0"/>\n</testsuites>\n';
const TIGHTEN = 'wpg tighten m0-bound --effort 0.05 --workers 1 --out .';

describe('a file that only resembles ours', () => {
  it.each([
    [`${RUN} --csv t.csv`, 't.csv', 'k,time,gap,V(0)\n0,0,1,2\nmy notes,,,\n'],
    [`${CHECK} --junit t.xml`, 't.xml', OTHER_JUNIT],
    [`${CHECK} --out .`, 'check.json', '{"command": "check", "seed": 1, "runs": 4}'],
    [`wpg report "${resolve('fixtures/results/run.json')}" --out .`, 'report.md', '## wpg-verify\nMine.\n'],
    [TIGHTEN, 'tighten.md', '# How tight each bound is\n\nMine.\n'],
    [TIGHTEN, 'witnesses/m0-bound.yaml', 'format: 1\ncase: { claim: mine }\n'],
  ])('stops %s before the work, until --force', (command, name, text) => {
    const { shell, read, list } = folderWith({ [name]: text });
    const before = list();
    expect(shell(command)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect([read(name), list()]).toEqual([text, before]);
    expect(shell(`${command} --force && ${command}`).status).toBe(0);
    expect(read(name)).not.toBe(text);
  });
});

describe('a write that is cut short', () => {
  it.each([`${RUN} --csv old`, `${CONFORM} --junit old`])('by %s leaves the folder as it was', (command) => {
    const { shell, read, list } = folderWith({ old: 'kept' });
    const { status, stderr } = shell(`ulimit -f 1; ${command} --force`);
    expect([status, read('old'), list()]).toEqual([2, 'kept', ['old']]);
    expect(stderr).toContain('Cannot write old: it would exceed the limit');
  });

  it.each([`${RUN} --json`, 'wpg --help'])('is an error on the standard output of %s', (command) => {
    expect(folderWith().shell(`ulimit -f 1; ${command} > out`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^wpg: Cannot write standard output: [^\n]*\n$/),
    });
  });
});

describe('a pipe or descriptor', () => {
  it.each([
    `mkfifo pipe; cat pipe > got & ${RUN} --csv pipe && wait && test -p pipe`,
    `${RUN} --csv >(cat > got) && wait $!`,
    `${RUN} --csv /dev/fd/3 3> got`,
  ])('is written to: %s', (script) => {
    const { shell, read } = folderWith();
    expect(shell(script).status).toBe(0);
    expect(read('got')).toMatch(HEADER);
  });

  it('gets all of a long text, however slowly it reads; and may leave early', () => {
    const { shell } = folderWith();
    const long = `${RUN.replace('100', '2000')} --samples 2000 --json`;
    expect(JSON.parse(shell(`${long} | (sleep 2; cat)`).stdout).trace).toHaveLength(2001);
    expect(shell(`${long} | head -1`)).toMatchObject({ status: 0, stdout: '{\n', stderr: '' });
  });
});

describe('a folder of counterexamples with bad files', () => {
  const good = fs.readFileSync('fixtures/counterexamples/monotone-gap.yaml', 'utf8');
  const unbounded =
    'states: 1\ngamma: 0.5\ntau: 1\nbeta: 1\nreward: a\ncase: { id: main-bound, scene: theorem, claim: E <= eta_0, eta: 0.1, k: 1 }\n';
  const { shell } = folderWith({ 'kept/a.yaml': 'states: [', 'kept/b.yaml': unbounded, 'kept/c.yaml': good });

  it('is replayed, and the bad ones are named', () => {
    expect(shell('wpg replay kept')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('kept/c.yaml: STILL FAILS'),
      stderr: expect.stringMatching(/kept\/a\.yaml:1: .*\n.*kept\/b\.yaml: The theorem assumes/),
    });
  });

  it('does not stop a check', () => {
    expect(shell('wpg check main-bound --runs 4 --workers 1 --store kept').status).toBe(0);
  });
});
