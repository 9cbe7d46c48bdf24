// Times `wpg check` with one worker and with two, in turn, and checks that the results are the same.
// Build first.   node bench/workers.mjs [RUNS...]
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import console from 'node:console';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';

const REPEATS = 3;
const cwd = mkdtempSync(join(tmpdir(), 'wpg-bench-'));

function timeCheck(runs, workers) {
  const args = [resolve('dist/cli/main.js'), 'check', '--json', `--runs=${runs}`, `--workers=${workers}`];
  const start = performance.now();
  const output = execFileSync(process.execPath, args, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  return { seconds: (performance.now() - start) / 1000, claims: JSON.parse(output).claims };
}

console.log('| `--runs` | one worker (s) | two workers (s) | ratio | in each pair |\n|---|---|---|---|---|');
for (const runs of process.argv.length > 2 ? process.argv.slice(2) : [200, 1000, 3000]) {
  const pairs = Array.from({ length: REPEATS }, () => {
    const [one, two] = [1, 2].map((workers) => timeCheck(runs, workers));
    deepStrictEqual(two.claims, one.claims);
    return [one.seconds, two.seconds];
  });
  const [one, two] = [0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side])));
  const ratios = pairs.map(([first, second]) => (first / second).toFixed(2));
  const cells = [runs, one.toFixed(1), two.toFixed(1), (one / two).toFixed(2), ratios.join(', ')];
  console.log(`| ${cells.join(' | ')} |`);
}
rmSync(cwd, { recursive: true });
