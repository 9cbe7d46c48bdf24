import type { Command } from 'commander';
import type { RunOptions } from '../api/schedule.js';
import { InputError } from '../base/errors.js';
import { print, subcommand, toNumber } from './output.js';

type Options = RunOptions & { readonly json?: boolean; readonly csv?: string };

export function registerRun(program: Command): void {
  subcommand(program, 'run', 'run WPG on a problem file', [
    'wpg run fixtures/problems/four-state.yaml --eta 0.02 --steps 300 --csv trace.csv',
    'wpg run fixtures/problems/machine.yaml --eta eta0 --time 10',
    'wpg run fixtures/problems/gentle.yaml --flow --time 2',
    'wpg run fixtures/problems/double-well.yaml --eta 0.1 --limit',
  ])
    .argument('<file>', 'a problem, in YAML or JSON')
    .option('--eta <x|eta0>', "the step size, however small; eta0 is the theorem's own")
    .option('--steps <k>', 'how many steps to take')
    .option('--time <t>', 'take round(t/eta) steps, or follow the flow for this long')
    .option('--limit', 'give the gap as k tends to infinity')
    .option('--flow', 'follow the flow (15) instead of taking steps')
    .option(
      '--samples <n>',
      'intervals in the trace (default: every step up to 200 steps, else 20)',
      toNumber,
    )
    .option('--csv <file>', 'write the trace')
    .action(async (file: string, options: Options) => {
      if (options.csv !== undefined && options.limit)
        throw new InputError('The limit has no trace. Leave out --csv, or give --steps or --time.');
      const [{ loadProblem }, { runWpg }, { runText }] = await Promise.all([
        import('../problem/read.js'),
        import('../api/run.js'),
        import('../report/run.js'),
      ]);
      const result = runWpg(loadProblem(file), options);
      if (options.csv !== undefined) {
        const [{ traceCsv }, { writeFile }] = await Promise.all([
          import('../report/csv.js'),
          import('../base/files.js'),
        ]);
        writeFile(options.csv, traceCsv(result.states, result.trace));
      }
      print(result, options, runText);
    });
}
