import { rounded } from '../base/digits.js';
import { InputError } from '../base/errors.js';

/** A compiled row sums to 1 within this, at every action. */
export const SUM_TOLERANCE = 1e-9;

/** Rows, weights and `start` are rescaled if they miss 1 by no more than the round-off of a sum in float32. */
export const RESCALED_WITHIN = 2e-6;

export const isNearOne = (sum: number): boolean => Math.abs(sum - 1) <= RESCALED_WITHIN;

/** A mistake in a Problem. The reader of a file knows the line from which `part` came. */
export class ProblemError extends InputError {
  constructor(
    /** A formula, an entry, a row or the motion. */
    readonly part: object,
    message: string,
  ) {
    super(message);
  }
}

/** A computed number in a message: enough digits to show a miss of SUM_TOLERANCE, and no round-off. */
export function shown(value: number, digits = 12): string {
  return String(rounded(value, digits));
}
