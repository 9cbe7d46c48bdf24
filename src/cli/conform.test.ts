import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';

const FIXTURES = 'fixtures/implementations';
const folder = scratchFolder();

const wpg = (...args) => wpgIn('.', 'conform', ...args);

function file(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** A killed process may linger as a zombie until something collects it. */
const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);

test('a command that speaks JSON lines conforms, and the pass states its limits', () => {
  const { status, stdout } = wpg('--', process.execPath, `${FIXTURES}/json-lines.mjs`);
  expect(stdout).toMatch(/conforms to update \(16\).*a noise variance 1.6% off.*Not tested:.*critic_backup/s);
  expect(status).toBe(0);
});

test('a faulty file gives status 1, JSON and JUnit', () => {
  const junit = join(folder, 'out', 'conform.xml');
  const { status, stdout } = wpg(`${FIXTURES}/lost-factor.mjs`, '--json', '--junit', junit);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'differs', findings: [{ test: 'variance' }] });
  expect(readFileSync(junit, 'utf8')).toMatch(
    /name="variance" time="[\d.]+">\s*<failure .*>.*factor 2 is missing/,
  );
});

test('the smallest probe of a stale cache has the calls that fill it', () => {
  const source = `import { WRONG } from '${pathToFileURL(`${FIXTURES}/catalogue.mjs`)}';
    export const step = WRONG['scale refreshed by tau alone'](1);`;
  const { smallest } = JSON.parse(wpg(file('stale.mjs', source), '--json').stdout);
  expect(smallest.after.tau).toBe(smallest.tau);
  expect(smallest.after.eta).not.toBe(smallest.eta);
});

test('a crash gives status 3 and the traceback, whatever was printed', () => {
  const source = `export function step() { console.log('{"result": 1}'); throw new Error('boom'); }`;
  const { status, stdout } = wpg(file('crash.mjs', source));
  expect(stdout).toMatch(/Error: boom\s+at .*crash\.mjs:1/);
  expect(status).toBe(3);
});

test('a hang gives status 3 and leaves no process behind', () => {
  const source = `import { spawn } from 'node:child_process';
    process.on('SIGTERM', () => {});
    console.log('pids', process.pid, spawn('sleep', ['600']).pid);
    export function step() { for (;;); }`;
  const { status, stdout } = wpg(file('hang.mjs', source), '--timeout', '3');
  expect(status).toBe(3);
  expect(/pids (\d+) (\d+)/.exec(stdout).slice(1).filter(isRunning)).toEqual([]);
});

test.each([
  [['absent.py'], /no such file/],
  [['LICENSE'], /neither a \.py nor a \.mjs/],
  [[`${FIXTURES}/correct.mjs`, '--box', '-1'], /two numbers LO,HI/],
  [['a.py', 'b.py'], /either one/],
  [['--', 'no-such-program'], /Cannot start no-such-program/],
  [[`${FIXTURES}/normal.mjs`], /has no step/],
])('%j is bad input', (args, message) => {
  expect(wpg(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

// WPG_PYTHON names an interpreter that has NumPy.
describe.runIf(process.env.WPG_PYTHON)('Python', () => {
  const run = (path, ...args) =>
    JSON.parse(wpg(path, '--json', '--python', process.env.WPG_PYTHON, ...args).stdout);
  const withStep = (body) =>
    file(
      'impl.py',
      `import os, time, numpy as np
rng = np.random.default_rng(1)
def step(a, grad_q, eta, tau):
    noise = np.sqrt(2 * tau * eta) * rng.standard_normal(a.shape)
    ${body}
if __name__ == "__main__": raise SystemExit
`,
    );

  test('an extension in capitals is Python too', () => {
    expect(run(file('CAPITALS.PY', readFileSync(`${FIXTURES}/correct.py`))).verdict).toBe('conforms');
  });

  test('the step and all the hooks conform', () => {
    const { verdict, tested } = run(`${FIXTURES}/correct.py`);
    expect(verdict).toBe('conforms');
    expect(tested.filter((name) => name.startsWith('critic_'))).toHaveLength(7);
  });

  test.each([
    ['f = np.float32; return f(a) + f(eta) * grad_q(f(a)) + f(noise)', 'conforms', /^$/],
    [
      `a += eta * grad_q(a) + noise; print("x", end=""); os.write(1, b'{"result": 1}\\n'); return a`,
      'conforms',
      /^$/,
    ],
    ['return (a + eta * grad_q(a.tolist()) + noise).tolist()', 'conforms', /^$/],
    ['return a + eta * grad_q(a) + noise[0]', 'differs', /shared between particles/],
    ['return a * np.nan', 'differs', /NaN/],
    ['return 1 / 0', 'undecided', /impl\.py", line 5, in step.*ZeroDivisionError/s],
    ['return a.T', 'undecided', /shape \(3, 512\)/],
    ['return (', 'undecided', /SyntaxError/],
  ])('%s', (body, verdict, message) => {
    const result = run(withStep(body));
    expect(result.findings.map((finding) => finding.message).join()).toMatch(message);
    expect(result.verdict).toBe(verdict);
  });

  const ENTROPY = 'def critic_entropy(log_probs): return -mean(log_probs.sum(1))';

  test.each([
    ['a package', 'agent/sac/critic.py', ['agent/__init__.py', 'agent/sac/__init__.py']],
    ['a package with no __init__.py', 'bare/sac/critic.py', []],
  ])('relative imports work in %s', (_, name, markers) => {
    for (const marker of markers) file(marker, '');
    file(join(name, '../../tools.py'), 'from numpy import mean');
    expect(run(file(name, `from ..tools import mean\n${ENTROPY}`)).verdict).toBe('conforms');
  });

  test("another process finds the file's functions by name, as a worker pool or a cache of compiled code must", () => {
    const source = `import multiprocessing
def average(x): return x.mean()
def mean(x):
    global pool
    pool = pool or multiprocessing.get_context("spawn").Pool(1)
    return pool.apply(average, (x,))
pool = None
${ENTROPY}`;
    expect(run(file('with-pool.py', source)).verdict).toBe('conforms');
  });

  test('the same Q is the same function, so that a step is compiled once for it', () => {
    const count = 'step.seen = getattr(step, "seen", set()) | {grad_q}; assert len(step.seen) < 10';
    expect(run(withStep(`${count}; return a + eta * grad_q(a) + noise`)).verdict).toBe('conforms');
  });

  test('an unknown critic_ function is bad input, but a network is not', () => {
    const network = `from numpy import mean\nclass Net:\n    def __call__(self): pass\ncritic_net = Net()\n${ENTROPY}`;
    expect(run(file('network.py', network)).verdict).toBe('conforms');
    expect(run(file('misspelt.py', 'def critic_gibs(q, tau): pass')).message).toContain('"critic_gibbs"?');
  });

  test('a hang shows where it is', () => {
    expect(run(withStep('time.sleep(600)'), '--timeout', '4').findings[0].message).toMatch(
      /impl\.py", line 5/,
    );
  });
});
