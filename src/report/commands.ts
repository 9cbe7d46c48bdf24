/** Commands for a reader to paste into a POSIX shell. Whatever came from a result stays one argument. */
import { join } from 'shlex';
import type { CheckResult, ClaimResult } from '../verify/check/result.js';

const wpg = (...args: string[]): string => join(['wpg', ...args]);

/** An argument that begins with a dash would be read as an option. */
const operand = (text: string): string[] => (text.startsWith('-') ? ['--', text] : [text]);

export const replayCommand = (file: string): string => wpg('replay', ...operand(file));

/** Replays a claim's counterexample or, if none was saved, draws the failing case again from the seed. */
export function refutationCommand(
  { id, counterexample, refutation }: ClaimResult,
  { seed, problem }: CheckResult,
): string | undefined {
  if (counterexample !== undefined) return replayCommand(counterexample);
  if (!refutation) return undefined;
  const source = problem === undefined ? [] : [`--problem=${problem}`];
  return wpg('check', `--seed=${seed}`, `--runs=${refutation.index + 1}`, ...source, ...operand(id));
}
