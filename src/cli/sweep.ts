import type { Command } from 'commander';
import type { SweepOptions } from '../api/sweep.js';
import { InputError } from '../base/errors.js';
import { quoted } from '../base/suggest.js';
import type { SweepResult } from '../engine/sweep/result.js';
import { EXIT, print, repeatable, requestedFiles, subcommand, toNumber, type ResultFile } from './output.js';
import { counting, withProgress } from './progress.js';
import { chosenFigure, runOptionsOf, withRunOptions, type RunFlags } from './run.js';

type Flags = RunFlags & { readonly vary?: string[]; readonly until?: number };

function readVaried(texts: readonly string[] = []): SweepOptions['vary'] {
  const entries = texts.map((text): [string, string[]] => {
    const [name, values, more] = text.split('=').map((part) => part.trim());
    if (name && values && more === undefined) return [name, values.split(',').map((value) => value.trim())];
    throw new InputError(`--vary ${quoted(text)}: write a name and its values, as in eta=0.1,0.2,0.4.`);
  });
  const repeated = entries.find(([name], i) => entries.findIndex(([other]) => other === name) < i);
  if (repeated)
    throw new InputError(`${quoted(repeated[0])} is varied twice. Give all its values in one --vary.`);
  return Object.fromEntries(entries);
}

async function filesOf(input: string, flags: Flags): Promise<ResultFile<SweepResult>[]> {
  const { csv, plot, until, flow, force } = flags;
  const figure = chosenFigure(flags, until === undefined ? ['gap'] : [flow ? 'time' : 'steps', 'gap']);
  const [{ SWEEP_FILE, sweepCsv }, { FIGURE_FILE, figureSvg }, { sweepFigure }] = await Promise.all([
    import('../report/csv.js'),
    import('../report/figures/svg.js'),
    import('../report/figures/figures.js'),
  ]);
  return requestedFiles<SweepResult>(input, force, [
    { path: csv, kind: SWEEP_FILE, render: sweepCsv },
    { path: plot, kind: FIGURE_FILE, render: (result) => figureSvg(sweepFigure(result, figure)) },
  ]);
}

export function registerSweep(program: Command): void {
  const command = subcommand(program, 'sweep', 'run WPG at several values of a parameter, and fit orders', [
    'wpg sweep fixtures/problems/machine.yaml --vary eta=0.01,0.02,0.04 --limit --plot bias.svg',
    'wpg sweep fixtures/problems/machine.yaml --vary eta=0.25,0.5,1 --steps 60 --plot gaps.svg',
    'wpg sweep fixtures/problems/machine.yaml --vary gamma=0.8,0.9,0.95 --eta 0.1 --until 0.01',
  ])
    .addOption(
      repeatable(
        '--vary <name=v1,v2,...>',
        'eta, gamma, tau, beta, update, critic-every, critic-backups or a constant let, in every combination with the others',
      ),
    )
    .option('--until <gap>', 'stop each run at this gap, and give its steps', toNumber);
  withRunOptions(command, 'write the rows', 'gap, steps (with --until) or a formula of --show').action(
    async (file: string, flags: Flags) => {
      const vary = readVaried(flags.vary);
      const files = await filesOf(file, flags);
      const [{ sweep }, { sweepText }] = await Promise.all([
        import('../api/sweep.js'),
        import('../report/sweep.js'),
      ]);
      const result = await withProgress((show) =>
        sweep(file, {
          ...runOptionsOf(flags),
          vary,
          interruptible: true,
          onProgress: counting(show, 'runs'),
        }),
      );
      print(result, flags, sweepText, files);
      if (result.rows.some(({ unresolved }) => unresolved)) process.exitCode = EXIT.noAnswer;
    },
  );
}
