import betainc from '@stdlib/math-base-special-betainc';
import gammainc from '@stdlib/math-base-special-gammainc';
import gammaincinv from '@stdlib/math-base-special-gammaincinv';

// Two-sided p-values from each statistic's own distribution. Normal approximations cannot be trusted at a level of 1e-9.

export function normalP(z: number): number {
  return gammainc((z * z) / 2, 0.5, true, true);
}

/** The z at which `normalP` is p. */
export function normalThreshold(p: number): number {
  return Math.sqrt(2 * gammaincinv(p, 0.5, true));
}

export function chiSquareP(sum: number, degrees: number): number {
  return Math.min(1, 2 * gammainc(sum / 2, degrees / 2, true, sum > degrees));
}

export function binomialP(count: number, trials: number, chance: number): number {
  const tail =
    count > trials * chance
      ? betainc(chance, count, trials - count + 1)
      : betainc(chance, count + 1, trials - count, true, true);
  return Math.min(1, 2 * tail);
}
