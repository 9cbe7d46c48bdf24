import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../base/errors.js';
import { type Stop, stopNote } from '../base/stoppable.js';
import { requireWritable, writeFile, writeStandardOutput, type Output } from '../base/write.js';

/** Where the commands write results, and where they keep failures so that later runs try them first. */
export const LATEST = 'reports/latest';
export const STORE = 'reports/counterexamples';

export const EXIT = { held: 0, refuted: 1, badInput: 2, noAnswer: 3 } as const;

export const STATUS = {
  held: EXIT.held,
  refuted: EXIT.refuted,
  vacuous: EXIT.noAnswer,
  undecided: EXIT.noAnswer,
};

/** Anything that is not a number becomes NaN, which the library refuses with a message. */
export const toNumber = (text: string): number => (text.trim() === '' ? NaN : Number(text));

export const toSeed = (text: string): number | 'random' => (text === 'random' ? text : toNumber(text));

class RepeatableOption extends Option {}

const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** A flag that may be given several times. By default its values make a list. */
export function repeatable(
  flags: string,
  description: string,
  gather: (text: string, earlier: never) => unknown = collect,
): Option {
  return new RepeatableOption(flags, `${description}; repeatable`).argParser(
    gather as (text: string) => unknown,
  );
}

/** Any other flag that takes a value may be given only once: commander would silently keep the last. */
export function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    if (!(option.required || option.optional) || option.variadic || option instanceof RepeatableOption)
      continue;
    let isGiven = false;
    command.on(`option:${option.name()}`, () => {
      if (isGiven) throw new InputError(`${option.long} is given twice, and takes one value. Give it once.`);
      isGiven = true;
    });
  }
}

/** A subcommand with what all of them share: `--json`, and examples under `--help`. */
export function subcommand(program: Command, name: string, description: string, examples: string[]): Command {
  return program
    .command(name)
    .description(description)
    .option('--json', 'print one JSON document and nothing else')
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

/** For every command that writes a file. */
export const forceOption = (): Option => new Option('--force', 'replace a file that wpg did not write');

export const jsonText = (result: unknown): string => `${JSON.stringify(result, null, 2)}\n`;

/** A file that a command makes of its result. */
export type ResultFile<Result> = Output & { render(result: Result): string };

/** The files whose flags were given. Throws an InputError, before any work, if one of them cannot be written. */
export function requestedFiles<Result>(
  input: string,
  force: boolean | undefined,
  offered: readonly (Omit<ResultFile<Result>, 'path'> & { readonly path?: string })[],
): ResultFile<Result>[] {
  const files = offered.flatMap(({ path, ...file }) =>
    path === undefined ? [] : { ...file, path, force, input },
  );
  files.forEach(requireWritable);
  const twice = files.find(({ path }, i) =>
    files.slice(0, i).some((other) => resolve(other.path) === resolve(path)),
  );
  if (twice)
    throw new InputError(`Two outputs would both be written to ${twice.path}. Give each its own file.`);
  return files;
}

/**
 * Writes a result's files, and prints it to standard output, as JSON or as the text that `render` makes of it.
 * One that was stopped says so, and is no answer unless its command finds a verdict in it.
 */
export function print<Result>(
  result: Result,
  options: { json?: boolean },
  render: (result: Result) => string,
  files: readonly ResultFile<Result>[] = [],
): void {
  const { stopped } = result as { stopped?: Stop };
  if (stopped) {
    console.error(`wpg: ${stopNote(stopped)}`);
    process.exitCode = EXIT.noAnswer;
  }
  try {
    for (const file of files) writeFile(file, file.render(result));
  } catch (error) {
    console.error(render(result)); // a full disk must not cost the user a long run
    throw error;
  }
  writeStandardOutput(options.json ? jsonText(result) : `${render(result)}\n`);
}
