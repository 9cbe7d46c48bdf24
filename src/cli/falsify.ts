import type { Command } from 'commander';
import type { FalsifyOptions } from '../api/falsify.js';
import { InputError } from '../base/errors.js';
import { finishResponsively } from '../base/steps.js';
import type { Conclusion } from '../verify/refute/result.js';
import { EXIT, forceOption, print, STATUS, STORE, subcommand, toNumber, toSeed } from './output.js';
import { interruption } from './signals.js';

export interface ClaimOptions {
  readonly claim?: string[];
  readonly assume?: string[];
  readonly flow?: boolean;
  readonly out?: string;
  readonly json?: boolean;
}

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** The options with which `falsify` and `shrink` take a claim and save its counterexample. */
export function withClaimOptions(command: Command): Command {
  return command
    .option(
      '--claim <text>',
      'a relation with <=, >= or ==, over the names of `wpg explain --names`',
      collect,
    )
    .option('--assume <text>', 'a hypothesis; repeat it, or join several with `and`', collect)
    .option('--flow', 'the claim is about the flow (default: if it uses t, and no name of a step)')
    .option('--no-flow', 'the claim is about steps')
    .option('--out <file>', 'where to write the counterexample (default: in reports/counterexamples/)')
    .addOption(forceOption());
}

/** A counterexample that could not be written is still printed. */
export function statusOf({ verdict, unsaved }: Conclusion, { out }: ClaimOptions): number {
  if (unsaved !== undefined) console.error(`wpg: ${unsaved}`);
  return unsaved !== undefined && out !== undefined ? EXIT.badInput : STATUS[verdict];
}

export function registerFalsify(program: Command): void {
  const command = subcommand(program, 'falsify', 'look for a counterexample to a conjecture, and shrink it', [
    'wpg falsify --claim "E_next <= E"',
    'wpg falsify --claim "V >= L_0" --assume "eta <= eta_0" --out lower-bound.yaml',
    'wpg falsify conjecture.yaml --seed random --seconds 300',
  ]).argument('[file]', 'a conjecture file, in place of --claim');
  withClaimOptions(command)
    .option('--seed <n|random>', 'chooses the cases (default: 1)', toSeed)
    .option(
      '--seconds <n>',
      'search for this long (default: until a full search is done, 24 s at most)',
      toNumber,
    )
    .option('--no-stored', 'ignore the failures kept in reports/counterexamples/')
    .action(async (file: string | undefined, options: ClaimOptions & FalsifyOptions) => {
      const { claim, assume, flow } = options;
      if (file !== undefined && (claim || assume || flow !== undefined))
        throw new InputError(
          `Give either ${file} or --claim, --assume and --flow. A claim needs quotes around it.`,
        );
      const source = file ?? (claim && { claim: claim.length > 1 ? claim : claim[0], assume, flow });
      if (source === undefined) throw new InputError('Give a conjecture file, or --claim "E_next <= E".');
      const { signal, release } = interruption();
      const [{ falsifyInSteps }, { falsifyText }, { progressBar }] = await Promise.all([
        import('../api/falsify.js'),
        import('../report/falsify.js'),
        import('./progress.js'),
      ]);
      const bar = progressBar();
      const onProgress = (share: number, cases: number): void => bar.update(share, `${cases} cases`);
      const result = await finishResponsively(
        falsifyInSteps(source, { ...options, store: STORE, onProgress }, signal),
      )
        .finally(bar.stop)
        .finally(release);
      print(result, options, falsifyText);
      process.exitCode = statusOf(result, options);
    });
}
