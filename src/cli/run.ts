import { type Command, Option } from 'commander';
import type { DensityOptions } from '../api/densities.js';
import type { ParticleOptions } from '../api/particles.js';
import type { RunOptions } from '../api/schedule.js';
import { InputError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import { stoppable } from '../base/stoppable.js';
import { quoted } from '../base/suggest.js';
import type { AnyRunResult, RunResult } from '../engine/result.js';
import type { Problem } from '../problem/problem.js';
import type { Figure } from '../report/figures/figures.js';
import { withAlgorithmOptions } from './algorithm.js';
import {
  forceOption,
  print,
  repeatable,
  requestedFiles,
  subcommand,
  toNumber,
  toSeed,
  type ResultFile,
} from './output.js';
import { counting, secondsOption, withProgress } from './progress.js';

type Engine = (problem: string | Problem, options: ParticleOptions) => Promise<[AnyRunResult, string]>;

function onGrid(load: () => Promise<(problem: string | Problem, options: RunOptions) => RunResult>): Engine {
  return async (problem, options) => {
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

export type RunFlags = ParticleOptions & {
  readonly engine: keyof typeof ENGINES;
  readonly show?: string[];
  readonly csv?: string;
  readonly plot?: string;
  readonly figure?: string;
  readonly json?: boolean;
  readonly force?: boolean;
};

type Flags = RunFlags & Pick<DensityOptions, 'state' | 'coordinate'> & { readonly densityCsv?: string };

const PLOTTED_SAMPLES = 200;
const LEAST_SECONDS = 0.1;

/** The options that `run` and `sweep` share. */
export function withRunOptions(command: Command, table: string, figures: string): Command {
  command
    .argument('<file>', 'a problem, in YAML or JSON')
    .option(
      '--eta <x|eta0|formula>',
      "the step size, however small; eta0 is the theorem's own; or a formula in k",
    );
  return withAlgorithmOptions(command)
    .option('--steps <k>', 'how many steps to take')
    .option('--time <t>', 'take steps whose sum is nearest to t, or follow the flow for this long')
    .option('--limit', 'give the gap as k tends to infinity')
    .option('--flow', 'follow the flow (15) instead of taking steps')
    .option(
      '--samples <n>',
      'intervals in the trace (default: every step up to 100 steps, else 20; with --plot, 200)',
      toNumber,
    )
    .addOption(
      new Option('--engine <name>', 'how to follow the policy')
        .choices(Object.keys(ENGINES))
        .default('density'),
    )
    .option('--particles <n>', 'particles for each state (default: 16000)', toNumber)
    .option('--seed <n|random>', "the particles' seed (default: 1)", toSeed)
    .addOption(repeatable('--show <formula>', 'also give a formula over the names of `wpg explain --names`'))
    .addOption(secondsOption())
    .option('--csv <file>', table)
    .option('--plot <file.svg>', 'draw a figure')
    .option('--figure <what>', `what --plot draws: ${figures}`)
    .addOption(forceOption());
}

export function runOptionsOf<Given extends RunFlags>(flags: Given): Given {
  if (flags.engine !== 'particles' && (flags.particles !== undefined || flags.seed !== undefined))
    throw new InputError('--particles and --seed need --engine particles; densities are not random.');
  return flags.plot === undefined ? flags : { samples: PLOTTED_SAMPLES, ...flags };
}

/** One of a command's own figures, of which the first is the default, or a shown formula. */
export function chosenFigure({ plot, figure, show = [] }: RunFlags, own: readonly string[]): string {
  if (plot !== undefined && /\.(png|pdf|eps|jpe?g)$/i.test(plot))
    throw new InputError(
      `--plot writes SVG, so ${plot} would mislead. Give a name that ends in .svg, and convert it.`,
    );
  if (figure === undefined) return own[0];
  if (plot === undefined) throw new InputError('--figure says what --plot draws. Add --plot FILE.svg.');
  if ([...own, ...show].includes(figure)) return figure;
  throw new InputError(
    `--figure takes ${own.join(', ')} or a formula that --show gives; found ${quoted(figure)}.`,
  );
}

function checkOutputs(flags: Flags, figure: string): void {
  const { csv, plot, densityCsv, limit, engine, state, coordinate } = flags;
  const needsDensities = densityCsv !== undefined || figure === 'density';
  if (!needsDensities && (state ?? coordinate) !== undefined)
    throw new InputError(
      '--state and --coordinate choose the densities for --density-csv or --figure density.',
    );
  if (limit && (csv ?? plot ?? densityCsv) !== undefined)
    throw new InputError(
      'The limit has no trace. Leave out --csv, --density-csv and --plot, or give --steps or --time.',
    );
  if (needsDensities && engine !== 'density')
    throw new InputError(
      `Densities are written and drawn only by --engine density. Leave out --engine ${engine}.`,
    );
}

interface Outputs {
  /** It is read only once, as it may come from a pipe. */
  readonly problem: string | Problem;
  readonly files: ResultFile<AnyRunResult>[];
  /** The paths that get nothing from a run that was stopped. */
  readonly needWholeRun: (string | undefined)[];
  /** The densities take a run of their own. */
  prepare?(): void;
}

/** The files that the flags ask for. */
async function outputsOf(input: string, flags: Flags): Promise<Outputs> {
  const { csv, plot, densityCsv, force } = flags;
  const figure = chosenFigure(flags, ['gap', 'density']);
  checkOutputs(flags, figure);
  if ((csv ?? plot ?? densityCsv) === undefined) return { problem: input, files: [], needWholeRun: [] };
  const [tables, { FIGURE_FILE, figureSvg }, figures, { prepareDensities }, { checkedProblem }] =
    await Promise.all([
      import('../report/csv.js'),
      import('../report/figures/svg.js'),
      import('../report/figures/figures.js'),
      import('../api/densities.js'),
      import('../theory/checked-problem.js'),
    ]);
  const problem = checkedProblem(input);
  const { state = problem.states[0], coordinate = problem.actions[0] } = flags;
  const written = densityCsv === undefined ? () => [] : lazy(prepareDensities(problem, flags));
  const drawn =
    figure === 'density' && lazy(prepareDensities(problem, { ...runOptionsOf(flags), state, coordinate }));
  const figureOf = (run: AnyRunResult): Figure =>
    drawn ? figures.densityFigure(drawn()[0]) : figures.runFigure(run, figure);
  const files = requestedFiles<AnyRunResult>(input, force, [
    { path: csv, kind: tables.TRACE_FILE, render: tables.traceCsv },
    { path: densityCsv, kind: tables.DENSITY_FILE, render: () => tables.densityCsv(written()) },
    { path: plot, kind: FIGURE_FILE, render: (run) => figureSvg(figureOf(run)) },
  ]);
  const needWholeRun = [densityCsv, figure === 'gap' ? undefined : plot];
  return { problem, files, needWholeRun, prepare: () => [written(), drawn && drawn()] };
}

async function runAction(file: string, flags: Flags): Promise<void> {
  const options = { ...runOptionsOf(flags), interruptible: true };
  const { problem, files, needWholeRun, prepare } = await outputsOf(file, flags);
  const [result, text] = await withProgress(async (show): ReturnType<Engine> => {
    const started = process.uptime();
    const [run, text] = await ENGINES[flags.engine](problem, {
      ...options,
      onProgress: counting(show, 'samples'),
    });
    if (run.stopped || !prepare) return [run, text];
    const seconds = flags.seconds && Math.max(LEAST_SECONDS, flags.seconds + started - process.uptime());
    const prepared = stoppable<AnyRunResult>({ seconds, interruptible: true }, (report) => {
      report(0, 1, () => run);
      prepare();
      return run;
    });
    return [prepared, text];
  });
  const skipped = files.filter(({ path }) => result.stopped && needWholeRun.includes(path));
  for (const { path } of skipped) console.error(`wpg: ${path} needs the whole run, and was not written.`);
  print(
    result,
    flags,
    () => text,
    files.filter((own) => !skipped.includes(own)),
  );
}

export function registerRun(program: Command): void {
  const command = subcommand(program, 'run', 'run WPG on a problem file', [
    'wpg run fixtures/problems/four-state.yaml --eta 0.02 --steps 300 --csv trace.csv',
    'wpg run fixtures/problems/machine.yaml --eta eta0 --time 10',
    'wpg run fixtures/problems/machine.yaml --eta 1 --steps 30 --show "max(KL_star)" --plot gap.svg',
    'wpg run fixtures/problems/machine.yaml --eta "1/sqrt(1 + k)" --steps 100 --critic-every 5',
    'wpg run fixtures/problems/gentle.yaml --flow --time 2',
    'wpg run fixtures/problems/double-well.yaml --eta 0.1 --limit',
    'wpg run fixtures/problems/machine.yaml --engine reference --eta 1 --steps 15',
    'wpg run fixtures/problems/arm-3d.yaml --engine particles --eta 0.2 --steps 10',
  ]);
  withRunOptions(command, 'write the trace', 'gap (default), density or a formula of --show')
    .option('--density-csv <file>', "write each sample's densities, and those of the optimal policy")
    .option('--state <name>', 'the state of those densities (default: all, and in a figure the first)')
    .option('--coordinate <name>', 'their action coordinate (default: all, and in a figure the first)')
    .action(runAction);
}
