import { UnresolvedError } from '../base/errors.js';
import { format } from '../base/wide.js';

/** Work grows quickly with the level, so the first one only just reaches 1e-8 on an ordinary problem. */
export const LEVELS = [-0.5, 0.4, 1.4, 2.6, 4, 5.5, 7];

/**
 * Computes at ever finer levels until two in a row agree. `disagreement` is their difference as a multiple of
 * what is tolerated. That difference is about the coarser one's error, so it overstates the finer one's.
 */
export function refineUntilAgreed<Result>(
  computeAt: (level: number) => Result,
  disagreement: (coarse: Result, fine: Result) => number,
): { coarse: Result; fine: Result } {
  let coarse = computeAt(LEVELS[0]);
  for (let i = 1; ; i++) {
    const fine = computeAt(LEVELS[i]);
    const excess = disagreement(coarse, fine);
    if (excess <= 1) return { coarse, fine };
    if (i === LEVELS.length - 1) {
      throw new UnresolvedError(
        `cannot resolve this problem: the two finest grids still differ by ${format(excess, 2)} times the tolerance. Try a smaller eta.`,
      );
    }
    coarse = fine;
  }
}
