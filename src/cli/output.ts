import { Option, type Command } from 'commander';
import { writeFile, writeStandardOutput, type Output } from '../base/write.js';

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

/** Writes a result's files, and prints it to standard output, as JSON or as the text that `render` makes of it. */
export function print<Result>(
  result: Result,
  options: { json?: boolean },
  render: (result: Result) => string,
  files: readonly ResultFile<Result>[] = [],
): void {
  try {
    for (const file of files) writeFile(file, file.render(result));
  } catch (error) {
    console.error(render(result)); // a full disk must not cost the user a long run
    throw error;
  }
  writeStandardOutput(options.json ? jsonText(result) : `${render(result)}\n`);
}
