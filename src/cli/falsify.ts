import { statSync } from 'node:fs';
import { InvalidArgumentError, type Command } from 'commander';
import type { FalsifyOptions } from '../api/falsify.js';
import { InputError } from '../base/errors.js';
import { finishResponsively } from '../base/steps.js';
import { requireWritable } from '../base/write.js';
import type { ConjectureData } from '../verify/files/conjecture.js';
import { againstExpected } from '../verify/verdict.js';
import type { Conclusion } from '../verify/refute/result.js';
import { algorithmIn, withAlgorithmOptions, type AlgorithmFlags } from './algorithm.js';
import {
  EXIT,
  forceOption,
  print,
  repeatable,
  STATUS,
  STORE,
  subcommand,
  toNumber,
  toSeed,
} from './output.js';
import { counting, withProgress } from './progress.js';
import { withSignal } from './signals.js';

export interface ClaimOptions extends AlgorithmFlags {
  readonly claim?: string[];
  readonly assume?: string[];
  readonly let?: Record<string, string>;
  readonly flow?: boolean;
  readonly out?: string;
  readonly json?: boolean;
}

function define(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, formula] = /^\s*([^=\s]+)\s*=(?!=)(.+)$/s.exec(text) ?? [];
  if (name === undefined || Object.hasOwn(earlier, name))
    throw new InvalidArgumentError('Write NAME=FORMULA, once for each name.');
  return { ...earlier, [name]: formula.trim() };
}

/** The options that state a claim. */
export function withClaimOptions(
  command: Command,
  eta = 'the step size, as a formula in k and the drawn eta',
): Command {
  command
    .addOption(
      repeatable('--claim <text>', 'a relation with <=, >= or ==, over the names of `wpg explain --names`'),
    )
    .addOption(repeatable('--assume <text>', 'a hypothesis, or several joined with `and`'))
    .addOption(repeatable('--let <name=formula>', 'a named formula that the claim may use', define))
    .option('--flow', 'the claim is about the flow (default: if it uses t, and no name of a step)')
    .option('--no-flow', 'the claim is about steps')
    .option('--eta <size>', eta);
  return withAlgorithmOptions(command);
}

export function withSaveOptions(command: Command): Command {
  return command
    .option('--out <file>', 'where to write the counterexample (default: in --store)')
    .option('--store <dir>', 'where counterexamples are kept', STORE)
    .addOption(forceOption());
}

/** The claim that the options state. Throws InputError unless there are either such options or files. */
export function claimIn(options: ClaimOptions, files: readonly string[]): ConjectureData | undefined {
  const { claim, assume, flow, let: definitions } = options;
  const algorithm = algorithmIn(options);
  if (files.length > 0 && algorithm)
    throw new InputError(
      `${files[0]} says itself which algorithm it is about. Write that there, under the key algorithm.`,
    );
  if (files.length > 0 && (claim || assume || definitions || flow !== undefined))
    throw new InputError(
      `Give either ${files[0]} or --claim, --assume, --let and --flow. A claim needs quotes around it.`,
    );
  if (files.length === 0 && !claim) throw new InputError('Give a conjecture file, or --claim "E_next <= E".');
  return claim && { let: definitions, claim: claim.length > 1 ? claim : claim[0], assume, flow, algorithm };
}

/** A counterexample that could not be written is still printed. */
export function statusOf(
  { verdict, unsaved }: Pick<Conclusion, 'verdict' | 'unsaved'>,
  { out }: ClaimOptions,
): number {
  if (unsaved !== undefined) console.error(`wpg: ${unsaved}`);
  return unsaved !== undefined && out !== undefined ? EXIT.badInput : STATUS[verdict];
}

type Flags = ClaimOptions &
  Omit<FalsifyOptions, 'onProgress'> & { readonly junit?: string; readonly workers?: number };

async function falsifyAction(paths: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  const stated = claimIn(flags, paths);
  const [
    { falsifyEach, falsifying },
    { conjectureFrom, conjecturesIn },
    { falsifyText },
    { lemmasJunit, lemmasText },
    { JUNIT_FILE },
  ] = await Promise.all([
    import('../api/falsify.js'),
    import('../verify/files/conjecture.js'),
    import('../report/falsify.js'),
    import('../report/lemmas.js'),
    import('../report/junit.js'),
  ]);
  const reports =
    flags.junit === undefined
      ? []
      : [{ path: flags.junit, kind: JUNIT_FILE, force: flags.force, input: paths[0] }];
  reports.forEach(requireWritable);

  const conjectures = stated ? [conjectureFrom(stated)] : paths.flatMap(conjecturesIn);
  // A folder counts as several, however few it holds.
  if (conjectures.length === 1 && !paths.some((path) => statSync(path).isDirectory())) {
    const result = await withProgress((show) => {
      const onProgress = (share: number, cases: number): void => show(share, `${cases} cases`);
      return finishResponsively(falsifying(conjectures[0], { ...flags, onProgress }, signal));
    });
    print(
      result,
      flags,
      falsifyText,
      reports.map((report) => ({ ...report, render: () => lemmasJunit([result], process.uptime()) })),
    );
    process.exitCode = statusOf({ ...result, verdict: againstExpected(result) }, flags);
    return;
  }
  if (flags.out !== undefined)
    throw new InputError('--out takes one counterexample. For several conjectures, use --store.');
  const result = await withProgress((show) =>
    falsifyEach(conjectures, { ...flags, signal, onProgress: counting(show, 'conjectures') }),
  );
  print(
    result,
    flags,
    lemmasText,
    reports.map((report) => ({ ...report, render: () => lemmasJunit(result.conjectures, process.uptime()) })),
  );
  process.exitCode = statusOf(
    { ...result.conjectures.find(({ unsaved }) => unsaved), verdict: result.verdict },
    flags,
  );
}

export function registerFalsify(program: Command): void {
  const command = subcommand(program, 'falsify', 'look for counterexamples to conjectures, and shrink them', [
    'wpg falsify --claim "E_next <= E"',
    'wpg falsify --claim "V >= L_0" --assume "eta <= eta_0" --out lower-bound.yaml',
    'wpg falsify conjecture.yaml --seed random --seconds 300',
    'wpg falsify lemmas/ --junit lemmas.xml',
  ]).argument('[paths...]', 'conjecture files or folders of them, in place of --claim');
  withSaveOptions(withClaimOptions(command))
    .option('--seed <n|random>', 'chooses the cases (default: 1)', toSeed)
    .option(
      '--seconds <n>',
      'search each for this long (default: a full search; for a lone one, a minute at most)',
      toNumber,
    )
    .option('--no-stored', 'ignore the failures kept in --store')
    .option('--junit <file>', 'where to write a JUnit report')
    .option('--workers <n>', 'threads, for several conjectures (default: up to one for each core)', toNumber)
    .action((paths: string[], flags: Flags) => withSignal((signal) => falsifyAction(paths, flags, signal)));
}
