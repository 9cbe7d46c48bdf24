import { rounded } from '../base/digits.js';
import { InputError } from '../base/errors.js';

/** Rows, weights and `start` sum to 1 within this. */
export const SUM_TOLERANCE = 1e-9;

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
