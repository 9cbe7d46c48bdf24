import { erfc, gammaTail, incompleteBeta, normalQuantile } from '../../base/special.js';

// Two-sided p-values from each statistic's own distribution. Normal approximations cannot be trusted at a level of 1e-9.

export function normalP(z: number): number {
  return erfc(Math.abs(z) * Math.SQRT1_2);
}

/** The z at which `normalP` is p. */
export function normalThreshold(p: number): number {
  return p / 2 > 0 ? -normalQuantile(p / 2) : Infinity;
}

/** A standard normal, given that it exceeds `bound`, from a uniform number. */
export function normalBeyond(bound: number, uniform: number): number {
  // Farther out the tail's mass underflows, and all of it lies next to the bound.
  return bound <= 30 ? -normalQuantile((uniform * erfc(bound * Math.SQRT1_2)) / 2) : bound;
}

export function chiSquareP(sum: number, degrees: number): number {
  return Math.min(1, 2 * gammaTail(degrees / 2, sum / 2));
}

export function binomialP(count: number, trials: number, chance: number): number {
  if (trials === 0) return 1;
  const tail =
    count > trials * chance
      ? incompleteBeta(count, trials - count + 1, chance)
      : incompleteBeta(trials - count, count + 1, 1 - chance);
  return Math.min(1, 2 * tail);
}
