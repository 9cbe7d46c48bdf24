// Makes the samples in reports/ again. The results and cases behind them stay in reports/latest/.
import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { copyFileSync, writeFileSync, mkdirSync } from 'node:fs';
import process from 'node:process';
import { gapSvg } from '../dist/report/html/gap-plot.js';
import { readResult } from '../dist/report/read.js';

const LATEST = 'reports/latest';

/** Runs a command, which must end with `status`, and returns the file that holds its result. */
function resultOf(args, status = 0) {
  console.error(`wpg ${args.join(' ')}`);
  const child = spawnSync(process.execPath, ['dist/cli/main.js', ...args, '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  if (child.status !== status) throw new Error(`wpg ${args[0]} exited with ${child.status}, not ${status}.`);
  const file = `${LATEST}/${args[0]}.json`;
  writeFileSync(file, child.stdout);
  return file;
}

const keep = (name, as = name) => copyFileSync(`${LATEST}/${name}`, `reports/${as}`);

mkdirSync(LATEST, { recursive: true });

const refuted = [
  resultOf(
    [
      'falsify',
      '--claim',
      'V_next >= V',
      '--assume',
      'eta <= eta_0',
      '--no-stored',
      '--out',
      'reports/counterexample.yaml',
    ],
    1,
  ),
  resultOf(['conform', 'fixtures/implementations/lost-factor.mjs'], 1),
];
resultOf(['report', ...refuted], 1);
keep('report.html', 'refutations.html');

const run = resultOf(['run', 'fixtures/problems/gentle.yaml', '--eta', 'eta0', '--time', '10']);
writeFileSync('reports/convergence.svg', `${gapSvg(readResult(run))}\n`);

const comparison = ['--vary', 'update=langevin,mirror', '--eta', '0.1', '--steps', '600'];
resultOf(['sweep', 'fixtures/problems/double-well.yaml', ...comparison, '--plot', 'reports/barrier.svg']);

const audit = resultOf(['audit', 'fixtures/problems/machine.yaml']);
resultOf(['report', resultOf(['check']), run, audit, resultOf(['tighten']), resultOf(['mutants'])]);
for (const name of ['report.html', 'report.md', 'report.xml']) keep(name);
keep('tighten.md', 'tightness.md');
