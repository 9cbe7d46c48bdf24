// Times every command on a small and a large input, through the CLI and the library, with its peak memory.
// Build first.   node bench/commands.mjs [COMMAND...]
import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const cwd = mkdtempSync(join(tmpdir(), 'wpg-bench-'));
cpSync('fixtures', cwd, { recursive: true });

for (const states of [100, 1000]) {
  const transitions = { 's+1': `0.5*sigmoid(a)*(s < ${states - 1})`, 's-1': '0.4*(s > 0)', s: 'rest' };
  const chain = {
    states,
    gamma: 0.99,
    tau: 0.2,
    beta: 0.5,
    reward: 'sin(s/30) - 0.1*sigmoid(a)',
    transitions,
  };
  writeFileSync(join(cwd, `chain-${states}.json`), JSON.stringify(chain));
}

const thermostat = readFileSync('fixtures/problems/thermostat.yaml', 'utf8');
writeFileSync(join(cwd, 'thermostat-610.yaml'), thermostat.replace('count: 61', 'count: 610'));

const flagsOf = (options) =>
  Object.entries(options).flatMap(([key, value]) =>
    value === true ? [`--${key}`] : [`--${key}`, String(value)],
  );
const json = JSON.stringify;
const run = (file, options) => [
  ['run', file, ...flagsOf(options)],
  `runWpg(wpg.loadProblem(${json(file)}), ${json(options)})`,
];
const onClaims = (command, key, ids, options = {}) => [
  [command, ...ids, ...flagsOf(options)],
  `${command}(${json({ [key]: ids, ...options })})`,
];
const onFile = (command, file) => [[command, file], `${command}(${json(file)})`];
const onFiles = (command, ...files) => [[command, ...files], `${command}(${json(files)}, { out: 'out' })`];
const falsify = (claim) => [['falsify', '--claim', claim, '--no-stored'], `falsify(${json({ claim })})`];
const shrink = (file, claim, options) => [
  ['shrink', file, ...flagsOf({ claim, ...options })],
  `shrink(${json(file)}, ${json({ claim, ...options })})`,
];

/** Each is the CLI's arguments, and the same call on the library. */
const JOBS = [
  [['--help']],
  [['explain', '40'], 'explain({ claim: "40" })'],
  run('problems/machine.yaml', { eta: 1, steps: 15 }),
  ...['1e-2', '1e-3', '1e-400'].map((eta) => run('problems/four-state.yaml', { eta, time: 1 })),
  run('problems/four-state.yaml', { eta: 0.02, limit: true }),
  run('chain-100.json', { eta: 0.1, steps: 100 }),
  run('chain-1000.json', { eta: 0.1, steps: 100 }),
  run('chain-100.json', { eta: 0.1, steps: 1000 }),
  run('problems/thermostat.yaml', { eta: 0.05, steps: 200 }),
  run('thermostat-610.yaml', { eta: 0.05, steps: 200 }),
  run('problems/inventory.yaml', { eta: 'eta0', time: 10 }),
  run('faults/many-wells.yaml', { flow: true, time: 10000 }),
  run('bench/steered-wells.yaml', { flow: true, time: 1e9 }),
  run('bench/steered-wells.yaml', { eta: 0.1, time: 1e9 }),
  run('faults/slow-limit.yaml', { eta: 0.1, limit: true }),
  run('faults/ridge-3d.yaml', { eta: 0.05, steps: 100 }),
  run('faults/long-chain.yaml', { eta: 0.1, steps: 10 }),
  run('bench/unlike-chain.yaml', { eta: 0.1, steps: 10 }),
  run('problems/arm-3d.yaml', { eta: 0.2, steps: 10 }),
  run('problems/arm-3d.yaml', { flow: true, time: 1 }),
  run('problems/arm-3d.yaml', { eta: 0.2, limit: true }),
  onClaims('check', 'claims', ['40'], { runs: 20 }),
  onClaims('check', 'claims', []),
  onFile('audit', 'problems/gentle.yaml'),
  onFile('audit', 'problems/thermostat.yaml'),
  [['sweep', 'problems/machine.yaml', '--vary', 'eta=0.005,0.01,0.02,0.05', '--limit']],
  falsify('E_next <= E'),
  falsify('residual <= E'),
  shrink('problems/machine.yaml', 'V_next >= V', { eta: 5, steps: 10 }),
  shrink('failing/conveyor.yaml', 'KL <= KL_ref', { eta: 0.2, steps: 100 }),
  onFiles('replay', 'counterexamples/no-bias.yaml'),
  onClaims('tighten', 'claims', ['kl-step-delta']),
  onClaims('tighten', 'claims', []),
  onClaims('mutants', 'only', ['unmutated']),
  onClaims('mutants', 'only', []),
  onFile('conform', 'implementations/correct.mjs'),
  onFile('conform', 'implementations/correct.py'),
  onFiles('report', 'results/run.json'),
  onFiles('report', ...['check', 'audit', 'run', 'tighten', 'mutants'].map((name) => `results/${name}.json`)),
];

const PEAK =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

function spawnNode(...args) {
  const start = performance.now();
  const child = spawnSync(process.execPath, ['--import', PEAK, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (child.status === 2 || /\n\s+at /.test(child.stderr))
    throw new Error(`${args.join(' ')}\n${child.stderr}`);
  const peaks = [...child.stderr.matchAll(/peak (\d+)/g)].map(([, kilobytes]) => Number(kilobytes));
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: Math.max(...peaks) / 1024,
    stdout: child.stdout,
  };
}

/** A quick job is repeated, and its best time counts. */
function timeCli(args) {
  const once = () => spawnNode(resolve('dist/cli/main.js'), ...args);
  const first = once();
  return first.seconds > 1.5
    ? first
    : [first, once(), once()].reduce((a, b) => (b.seconds < a.seconds ? b : a));
}

/** After the import; a quick call is made twice, and the second counts. */
function timeLibrary(call) {
  const script = `import * as wpg from ${json(pathToFileURL('dist/index.js'))};
    const time = async () => { const start = performance.now(); await wpg.${call}; return (performance.now() - start) / 1000; };
    const first = await time();
    console.log(first > 3 ? first : await time());`;
  writeFileSync(join(cwd, 'call.mjs'), script);
  return Number(spawnNode('call.mjs').stdout);
}

const chosen = process.argv.slice(2);
const short = (x) => Number(x.toPrecision(2));
console.log('| `wpg` | CLI (s) | peak memory (MB) | library (s) |\n|---|---|---|---|');
for (const [args, call] of JOBS.filter(([[command]]) => chosen.length === 0 || chosen.includes(command))) {
  const { seconds, megabytes } = timeCli(args);
  const label = args.join(' ').replace(/\w+\//g, '');
  console.log(
    `| \`${label}\` | ${short(seconds)} | ${Math.round(megabytes)} | ${call && seconds < 10 ? short(timeLibrary(call)) : '-'} |`,
  );
}
rmSync(cwd, { recursive: true });
