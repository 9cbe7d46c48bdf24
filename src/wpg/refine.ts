import { UnresolvedError } from '../base/errors.js';
import { format } from '../base/wide.js';
import { FINEST_LEVEL } from './accuracy.js';

/**
 * Computes at ever finer levels until two in a row agree. `disagreement` is their difference as a multiple of
 * what is tolerated. That difference is about the coarser one's error, so it overstates the finer one's.
 */
export function refineUntilAgreed<Result>(
  computeAt: (level: number) => Result,
  disagreement: (coarse: Result, fine: Result) => number,
): { coarse: Result; fine: Result } {
  let coarse = computeAt(0);
  for (let level = 1; ; level++) {
    const fine = computeAt(level);
    const excess = disagreement(coarse, fine);
    if (excess <= 1) return { coarse, fine };
    if (level === FINEST_LEVEL) {
      throw new UnresolvedError(
        `cannot resolve this problem: the two finest grids still differ by ${format(excess, 2)} times the tolerance. Try a smaller eta.`,
      );
    }
    coarse = fine;
  }
}
