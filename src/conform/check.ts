import type { Finding } from './result.js';

export const STEP_TESTS = [
  'finite',
  'mean',
  'drift',
  'variance',
  'shape',
  'tails',
  'coordinates',
  'particles',
  'calls',
  'serial',
  'input',
] as const;

export type StepTest = (typeof STEP_TESTS)[number];

/** One statistic of the noise z. */
export interface Check extends Finding {
  readonly test: StepTest;
  /** Exact, or an upper bound, when z is i.i.d. standard normal. */
  readonly p: number;
  /** For the checks that the diagnosis has to tell apart: what was measured, and its value. */
  readonly kind?: 'neighbours' | 'within a pair' | 'sums' | 'spread' | 'magnitudes';
  readonly size?: number;
}

/** Bonferroni's rule: with this test for each, the chance of any false alarm is at most `level`. */
export function alarms<C extends Check>(checks: readonly C[], level: number): C[] {
  return checks.filter(({ p }) => !(p >= level / checks.length));
}
