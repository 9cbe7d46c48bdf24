// Times each command on random problems of the kind that people model, through the CLI and the library.
// Problem i goes to command i mod their number. Build first.
//   node bench/waits.mjs [--problems 300] [--seed 1] [--cap 10] [--only COMMAND] [--keep FOLDER]
import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';
import * as wpg from '../dist/index.js';
import { modelledProblem } from './modelled.mjs';

const option = (value) => ({ type: 'string', default: value });
const { values: given } = parseArgs({
  options: {
    problems: option('300'),
    seed: option('1'),
    cap: option('10'),
    only: option(''),
    keep: option(''),
  },
});
const cwd = given.keep || mkdtempSync(join(tmpdir(), 'wpg-bench-'));
mkdirSync(cwd, { recursive: true });

const flagsOf = (options) =>
  Object.entries(options).flatMap(([key, value]) =>
    value === true ? [`--${key}`] : [`--${key}`, String(value)],
  );
const job =
  (command, call, options, flags = options) =>
  (file) => [[command, file, ...flagsOf(flags)], () => call(file, options)];
const run = (options) => job('run', wpg.runWpg, options);
const runBy = (engine, call, options) => job('run', call, options, { engine, ...options });

/** By name: from a step size that suits the problem and its relaxation time, the CLI's arguments and the library's call. */
const COMMANDS = {
  'run, 100 steps': (eta) => run({ eta, steps: 100 }),
  'run, small steps': (eta, time) => run({ eta: eta / 1000, time }),
  'run --flow, short': (_, time) => run({ flow: true, time }),
  'run --flow, long': (_, time) => run({ flow: true, time: 1e4 * time }),
  'run --limit': (eta) => run({ eta, limit: true }),
  'run --show': (eta) => run({ eta, steps: 20, show: 'max(KL_star)' }),
  'run, a schedule': (eta) => run({ eta: `${eta}/sqrt(1 + k)`, steps: 100 }),
  'run --update mirror': (eta) => run({ eta, steps: 50, update: 'mirror' }),
  'run --engine particles': (eta) =>
    runBy('particles', wpg.runParticles, { particles: 1000, eta, steps: 10 }),
  'run --engine reference': (eta) => runBy('reference', wpg.runReference, { eta, steps: 5 }),
  'sweep --limit': (eta, _, etas = [eta / 4, eta / 2, eta]) =>
    job('sweep', wpg.sweep, { vary: { eta: etas }, limit: true }, { vary: `eta=${etas}`, limit: true }),
  'audit --seconds 1': () => job('audit', wpg.audit, { seconds: 1 }),
  'check --problem --runs 1': () => (problem) => [
    ['check', ...flagsOf({ problem, runs: 1, workers: 1 })],
    () => wpg.check({ problem, runs: 1, workers: 1 }),
  ],
  'shrink --seconds 2': (eta) =>
    job('shrink', wpg.shrink, { claim: 'E_next <= E/2', eta, steps: 10, seconds: 2 }),
};

const CPU = 'data:text/javascript,process.on("exit",()=>console.error("cpu",process.cpuUsage().user/1e6))';
const cap = Number(given.cap);

/** CPU seconds, so that a busy machine measures the same. Infinity past the cap. */
function timeCli(args) {
  const node = [process.execPath, '--import', CPU, resolve('dist/cli/main.js'), ...args];
  const options = { cwd, encoding: 'utf8', maxBuffer: Infinity };
  const { stderr, status } = spawnSync('sh', ['-c', `ulimit -t ${cap}; exec "$@"`, 'sh', ...node], options);
  const seconds = [...stderr.matchAll(/^cpu (\S+)$/gm)].at(-1)?.[1] ?? Infinity;
  return { cli: Number(seconds), status, message: /^wpg: (.*)/m.exec(stderr)?.[1] ?? 'undecided' };
}

/** In this process, which has loaded the library once. */
async function timeLibrary(call) {
  const start = process.cpuUsage();
  try {
    await call();
  } catch (error) {
    if (!(error instanceof wpg.UnresolvedError || error instanceof wpg.InputError)) throw error;
  }
  return process.cpuUsage(start).user / 1e6;
}

const names = Object.keys(COMMANDS);
const runs = [];
for (let i = 0; i < Number(given.problems); i++) {
  const name = names[i % names.length];
  if (!name.startsWith(given.only)) continue;
  const { kind, problem, eta } = modelledProblem(`${given.seed} ${i}`);
  const file = resolve(cwd, `${i}.json`);
  writeFileSync(file, JSON.stringify(problem));
  const [args, call] = COMMANDS[name](eta, 1 / problem.beta)(file);
  const { cli, status, message } = timeCli(args);
  const library = cli === Infinity ? Infinity : await timeLibrary(call);
  runs.push({ name, cli, library, status });
  console.error(
    `${cli.toFixed(2)} ${library.toFixed(2)} s, ${kind}: wpg ${args.join(' ')}${status > 1 ? `\n    ${message}` : ''}`,
  );
}

function quantile(some, key, share) {
  const seconds = some.map((run) => run[key]).sort((a, b) => a - b || 0)[Math.ceil(share * some.length) - 1];
  return seconds === Infinity ? `over ${cap}` : Number(seconds.toPrecision(2));
}

console.log(
  '| command | problems | CLI, median (s) | CLI, 95% (s) | library, median (s) | library, 95% (s) | over the cap | no answer |',
);
console.log(`${'|---'.repeat(8)}|`);
for (const name of [...names, 'all']) {
  const some = runs.filter((run) => name === 'all' || run.name === name);
  if (some.length === 0) continue;
  const times = ['cli', 'library'].flatMap((key) => [0.5, 0.95].map((share) => quantile(some, key, share)));
  const counts = [({ cli }) => cli === Infinity, ({ status }) => status > 1].map(
    (test) => some.filter(test).length,
  );
  console.log(`| ${[name, some.length, ...times, ...counts].join(' | ')} |`);
}
if (!given.keep) rmSync(cwd, { recursive: true });
