/** Special functions, from the Cephes library. It throws where a result underflows, so those cases are met first. */
import { createRequire } from 'node:module';
import type * as Cephes from 'cephes' with { 'resolution-mode': 'require' };

/** Its CommonJS build is ready at once; the ES module compiles in the background. */
const cephes = createRequire(import.meta.url)('cephes') as typeof Cephes;

/** The exponential of anything lower is about to leave the normal doubles. */
const LEAST_EXPONENT = -708;

/** The complementary error function, with full relative accuracy in its tail. */
export function erfc(x: number): number {
  if (-x * x < LEAST_EXPONENT) return x > 0 ? 0 : 2;
  return cephes.erfc(x);
}

/** The inverse of the standard normal distribution function, for p in (0, 1). */
export const normalQuantile: (p: number) => number = cephes.ndtri;

/** The regularised incomplete beta function I_x(a, b), for positive a and b. */
export const incompleteBeta: (a: number, b: number, x: number) => number = cephes.incbet;

/** The probability that a Gamma(shape) variable lies beyond x, on the side away from its mean. */
export function gammaTail(shape: number, x: number): number {
  if (x === Infinity || shape * Math.log(x) - x - cephes.lgam(shape) < LEAST_EXPONENT) return 0;
  return x > shape ? cephes.igamc(shape, x) : cephes.igam(shape, x);
}
