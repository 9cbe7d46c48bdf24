import type { Command } from 'commander';
import type { ConformOptions } from '../api/conform.js';
import { InputError } from '../base/errors.js';
import { requireWritable } from '../base/write.js';
import type { ConformResult } from '../conform/result.js';
import { EXIT, forceOption, print, subcommand, toNumber, toSeed } from './output.js';
import { secondsOption, withProgress } from './progress.js';
import { withSignal } from './signals.js';

type Options = ConformOptions & {
  readonly json?: boolean;
  readonly junit?: string;
  readonly force?: boolean;
};

const STATUS = { conforms: EXIT.held, differs: EXIT.refuted, undecided: EXIT.noAnswer };

const toBox = (text: string): number[] =>
  text.split(',').map((bound) => toNumber(bound.replace(/inf(inity)?/i, 'Infinity')));

/** Commander drops the `--` that tells a command from a file, so this looks for it again. */
function implementationOf(words: string[]): string | string[] {
  const dashes = process.argv.indexOf('--');
  if (dashes < 0 && words.length === 1) return words[0];
  if (dashes >= 0 && words.length === process.argv.length - dashes - 1) return words;
  throw new InputError('Give either one .py or .mjs file, or -- and then a command.');
}

export function registerConform(program: Command): void {
  subcommand(program, 'conform', "test someone else's implementation of update (16)", [
    'wpg conform impl.py',
    'wpg conform impl.mjs --convention eta/2 --junit conform.xml',
    'wpg conform impl.py --box -1,1',
    'wpg conform -- julia impl.jl',
  ])
    .usage('[options] FILE | [options] -- COMMAND...')
    .argument(
      '<implementation...>',
      'a .py or .mjs file that defines step or critic hooks, or a command that speaks JSON lines',
    )
    .option(
      '--convention <step>',
      "the paper's step in terms of yours: eta (default), eta/2, 2eta, eta/tau, eta/2tau",
    )
    .option('--box <lo,hi>', 'declares that each coordinate of the actions is clipped to these bounds', toBox)
    .option('--level <rate>', 'the family-wise false-alarm rate (default: 1e-6)', toNumber)
    .option('--seed <n|random>', 'chooses the inputs that are sent (default: 1)', toSeed)
    .option('--timeout <seconds>', 'the time allowed for one call (default: 20)', toNumber)
    .option('--python <program>', 'the interpreter for a .py file (default: python3)')
    .option('--junit <file>', 'also write a JUnit report')
    .addOption(secondsOption())
    .addOption(forceOption())
    .action(async (words: string[], options: Options) => {
      const [{ conform }, { conformJunit, conformText }, { JUNIT_FILE }] = await Promise.all([
        import('../api/conform.js'),
        import('../report/conform.js'),
        import('../report/junit.js'),
      ]);
      const { junit: path, force } = options;
      const render = (result: ConformResult): string => conformJunit(result, process.uptime());
      const files =
        path === undefined ? [] : [{ path, kind: JUNIT_FILE, force, input: words.at(-1), render }];
      files.forEach(requireWritable);
      const implementation = implementationOf(words);
      const result = await withSignal((signal) =>
        withProgress(() => conform(implementation, { ...options, signal })),
      );
      print(result, options, conformText, files);
      process.exitCode = STATUS[result.verdict];
    });
}
