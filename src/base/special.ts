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
  return Number.isNaN(x) ? x : cephes.erfc(x);
}

export const erf = (x: number): number => (Math.abs(x) < 1 ? cephes.erf(x) : 1 - erfc(x));

/** The slope of erf at 0. */
export const ERF_SLOPE = 2 / Math.sqrt(Math.PI);

/** From here on, this many terms of Laplace's continued fraction for erfc reach round-off. */
const FRACTION = { from: 3, terms: 60 };

/** The mean of a variable with density exp(-t^2) on t > x, and how far that is beyond x. */
export function tailMean(x: number): { mean: number; excess: number } {
  if (x < FRACTION.from) {
    const mean = ((ERF_SLOPE / 2) * Math.exp(-x * x)) / erfc(x);
    return { mean, excess: mean - x };
  }
  let excess = 0;
  for (let n = FRACTION.terms; n > 0; n--) excess = n / 2 / (x + excess);
  return { mean: x + excess, excess };
}

/** log(erfc(x)), also where erfc underflows. */
export function logerfc(x: number): number {
  if (x < 0.5) return Math.log1p(-erf(x));
  return x < FRACTION.from ? Math.log(erfc(x)) : -x * x - Math.log((2 * tailMean(x).mean) / ERF_SLOPE);
}

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** log(exp(x) + exp(y)). */
export const logaddexp = (x: number, y: number): number =>
  x === y ? x + Math.LN2 : Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y)));

/** log(1 + exp(x)). */
export const softplus = (x: number): number => logaddexp(x, 0);

/** The inverse of the standard normal distribution function, for p in (0, 1). */
export const normalQuantile: (p: number) => number = cephes.ndtri;

/** The regularised incomplete beta function I_x(a, b), for positive a and b. */
export const incompleteBeta: (a: number, b: number, x: number) => number = cephes.incbet;

/** The probability that a Gamma(shape) variable lies beyond x, on the side away from its mean. */
export function gammaTail(shape: number, x: number): number {
  if (x === Infinity || shape * Math.log(x) - x - cephes.lgam(shape) < LEAST_EXPONENT) return 0;
  return x > shape ? cephes.igamc(shape, x) : cephes.igam(shape, x);
}
