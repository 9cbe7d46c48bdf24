// Times runWpg against the NumPy and Numba programs in bench/peer, in one run, and checks that they agree.
// Usage: npm run bench [-- ROW...]. PYTHON names an interpreter with numpy, pyyaml and numba.
import { execFileSync } from 'node:child_process';
import console from 'node:console';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { scheduleOf, strideTo } from '../dist/api/schedule.js';
import { supDistance } from '../dist/base/arrays.js';
import { startRun } from '../dist/engine/algorithm/run.js';
import { LEVELS } from '../dist/engine/refine.js';
import { runWpg } from '../dist/index.js';
import { checkedAndCompiled } from '../dist/theory/checked-problem.js';

/** Each side repeats a row for about this long, and its best time counts. */
const SECONDS = 3;
const ONE_THREAD = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', PYTHONDONTWRITEBYTECODE: '1' };

function timePeer(file, { eta, steps, half, points }, ...flags) {
  const options = Object.entries({ eta, steps, half, points, seconds: SECONDS }).map(
    ([key, value]) => `--${key}=${value}`,
  );
  const env = { ...process.env, ...ONE_THREAD, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? 'python3', ['bench/peer/baseline.py', file, ...options, ...flags], {
      env,
    }),
  );
}

/**
 * Loading, the choice of grids, V* and the error estimate are all inside the time. On both sides it is the lesser of the
 * elapsed and the CPU time, so that waiting for other programs does not count.
 */
function timeOurs(run) {
  let [seconds, result] = [Infinity];
  for (let runs = 0, end = performance.now() + 1000 * SECONDS; runs < 3 || performance.now() < end; runs++) {
    const [start, before] = [performance.now(), process.cpuUsage()];
    result = run();
    const { user, system } = process.cpuUsage(before);
    seconds = Math.min(seconds, (performance.now() - start) / 1000, (user + system) / 1e6);
  }
  return { ...result, seconds };
}

/** The finer of the first two levels alone: the least that any cheaper estimate of the error could cost. */
function runOneLevel(file, options) {
  const { problem, mdp } = checkedAndCompiled(file);
  const { moments } = scheduleOf(problem, mdp, options);
  const run = startRun(mdp, { level: LEVELS[1] }, options.eta);
  run.solver.optimalValue(run.now.value);
  const strides = moments.map((_, i) => strideTo(moments, i));
  for (let done = 0; done < strides.length;) done += run.advanceThrough(strides.slice(done)).length;
}

const chosen = process.argv.slice(2).map(Number);
const rows = JSON.parse(readFileSync('bench/rows.json', 'utf8')).filter(
  (_, i) => chosen.length === 0 || chosen.includes(i + 1),
);
const short = (x) => Number(x.toPrecision(x < 10 ? 2 : 3));

console.log(`${cpus()[0].model}, Node ${process.version}\n`);
console.log(
  '| problem | eta | steps | ours (ms) | with no step (ms) | with no error estimate (ms) | NumPy / ours | Numba / ours | values differ by |',
);
console.log(`${'|---'.repeat(9)}|`);
const ratios = rows.map((row) => {
  const file = `fixtures/${row.problem}`;
  const { eta, steps } = row;
  const ours = timeOurs(() => runWpg(file, { eta, steps }));
  const setUp = timeOurs(() => runWpg(file, { eta, steps: 0 }));
  const unchecked = timeOurs(() => runOneLevel(file, { eta, steps }));
  const peers = [row.numpy && timePeer(file, row), timePeer(file, row, '--numba')];
  const ran = peers.filter(Boolean);
  const distance = Math.max(...ran.map(({ value }) => supDistance(value, ours.value)));
  if (distance > 1e-8 * Math.max(1, ...ours.value.map(Math.abs)))
    throw new Error(`${file}: the values differ by ${distance}.`);
  const cells = peers.map((peer) => (peer ? short(peer.seconds / ours.seconds) : '-'));
  console.log(
    `| ${[row.problem.replace(/^.*\/|\.yaml/g, ''), row.eta, row.steps, ...[ours, setUp, unchecked].map(({ seconds }) => short(1000 * seconds)), ...cells, distance.toExponential(0)].join(' | ')} |`,
  );
  return Math.min(...ran.map(({ seconds }) => seconds)) / ours.seconds;
});
const mean = Math.exp(ratios.reduce((total, ratio) => total + Math.log(ratio), 0) / ratios.length);
console.log(`\nGeometric mean against the faster peer: ${short(mean)}`);
