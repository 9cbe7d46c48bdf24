import type { Finding } from './result.js';
import type { Sample } from './sample.js';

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

/** `box` is tested only where one is declared. */
export type StepTest = (typeof STEP_TESTS)[number] | 'box';

/** One statistic of the noise z. */
export interface Check extends Finding {
  readonly test: StepTest;
  /** Exact, or an upper bound, when z is i.i.d. standard normal. */
  readonly p: number;
  /** For the checks that the diagnosis has to tell apart: what was measured, and its value. */
  readonly kind?: 'neighbours' | 'within a pair' | 'sums' | 'spread' | 'magnitudes';
  readonly size?: number;
}

/** A check that failed, and where. */
export type Alarm = Check & { readonly sample: Sample };

/** Bonferroni's rule: with this test for each, the chance of any false alarm is at most `level`. */
export function alarms<C extends Check>(checks: readonly C[], level: number): C[] {
  return checks.filter(({ p }) => !(p >= level / checks.length));
}
