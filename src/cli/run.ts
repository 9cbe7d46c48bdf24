import { type Command, Option } from 'commander';
import type { ParticleOptions } from '../api/particles.js';
import type { RunOptions } from '../api/schedule.js';
import { InputError } from '../base/errors.js';
import { requireWritable } from '../base/write.js';
import type { AnyRunResult, RunResult } from '../engine/result.js';
import { forceOption, print, subcommand, toNumber, toSeed, type ResultFile } from './output.js';

type Engine = (problem: string, options: ParticleOptions) => Promise<[AnyRunResult, string]>;

function onGrid(load: () => Promise<(problem: string, options: RunOptions) => RunResult>): Engine {
  return async (problem, options) => {
    if (options.particles !== undefined || options.seed !== undefined)
      throw new InputError('--particles and --seed need --engine particles; densities are not random.');
    const [run, { runText }] = await Promise.all([load(), import('../report/run.js')]);
    const result = run(problem, options);
    return [result, runText(result)];
  };
}

/** Each gives its result, and that result as text. */
const ENGINES = {
  density: onGrid(async () => (await import('../api/run.js')).runWpg),
  reference: onGrid(async () => (await import('../api/reference.js')).runReference),
  particles: async (problem, options) => {
    const [{ runParticles }, { particlesText }] = await Promise.all([
      import('../api/particles.js'),
      import('../report/particles.js'),
    ]);
    const result = runParticles(problem, options);
    return [result, particlesText(result)];
  },
} satisfies Record<string, Engine>;

type Options = ParticleOptions & {
  readonly engine: keyof typeof ENGINES;
  readonly json?: boolean;
  readonly csv?: string;
  readonly force?: boolean;
};

async function traceFile(path: string, input: string, force?: boolean): Promise<ResultFile<AnyRunResult>> {
  const { TRACE_FILE, traceCsv } = await import('../report/csv.js');
  return { path, kind: TRACE_FILE, force, input, render: ({ states, trace }) => traceCsv(states, trace) };
}

export function registerRun(program: Command): void {
  subcommand(program, 'run', 'run WPG on a problem file', [
    'wpg run fixtures/problems/four-state.yaml --eta 0.02 --steps 300 --csv trace.csv',
    'wpg run fixtures/problems/machine.yaml --eta eta0 --time 10',
    'wpg run fixtures/problems/gentle.yaml --flow --time 2',
    'wpg run fixtures/problems/double-well.yaml --eta 0.1 --limit',
    'wpg run fixtures/problems/machine.yaml --engine reference --eta 1 --steps 15',
    'wpg run fixtures/problems/arm-3d.yaml --engine particles --eta 0.2 --steps 10',
  ])
    .argument('<file>', 'a problem, in YAML or JSON')
    .option('--eta <x|eta0>', "the step size, however small; eta0 is the theorem's own")
    .option('--steps <k>', 'how many steps to take')
    .option('--time <t>', 'take round(t/eta) steps, or follow the flow for this long')
    .option('--limit', 'give the gap as k tends to infinity')
    .option('--flow', 'follow the flow (15) instead of taking steps')
    .option(
      '--samples <n>',
      'intervals in the trace (default: every step up to 100 steps, else 20)',
      toNumber,
    )
    .addOption(
      new Option('--engine <name>', 'how to follow the policy')
        .choices(Object.keys(ENGINES))
        .default('density'),
    )
    .option('--particles <n>', 'particles for each state (default: 16000)', toNumber)
    .option('--seed <n|random>', "the particles' seed (default: 1)", toSeed)
    .option('--csv <file>', 'write the trace')
    .addOption(forceOption())
    .action(async (file: string, options: Options) => {
      if (options.csv !== undefined && options.limit)
        throw new InputError('The limit has no trace. Leave out --csv, or give --steps or --time.');
      const files = options.csv === undefined ? [] : [await traceFile(options.csv, file, options.force)];
      files.forEach(requireWritable);
      const [result, text] = await ENGINES[options.engine](file, options);
      print(result, options, () => text, files);
    });
}
