import type { Command } from 'commander';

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

export const jsonText = (result: unknown): string => JSON.stringify(result, null, 2);

/** Prints a result to standard output, as JSON or as the text that `render` makes of it. */
export function print<Result>(
  result: Result,
  options: { json?: boolean },
  render: (result: Result) => string,
): void {
  console.log(options.json ? jsonText(result) : render(result));
}
