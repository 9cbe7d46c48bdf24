/** Exact fractions. Most of the cost of such arithmetic is in finding lowest terms, so that is left until they are needed. */
import { Fraction } from 'fraction.js';

/** n/d, with d > 0. */
export interface Ratio {
  readonly n: bigint;
  readonly d: bigint;
}

export const neg = ({ n, d }: Ratio): Ratio => ({ n: -n, d });

export const add = (x: Ratio, y: Ratio): Ratio =>
  x.d === y.d ? { n: x.n + y.n, d: x.d } : { n: x.n * y.d + y.n * x.d, d: x.d * y.d };

export const mul = (x: Ratio, y: Ratio): Ratio => ({ n: x.n * y.n, d: x.d * y.d });

export const inverse = ({ n, d }: Ratio): Ratio => (n < 0n ? { n: -d, d: -n } : { n: d, d: n });

export const equal = (x: Ratio, y: Ratio): boolean => x.n * y.d === y.n * x.d;

export function power(x: Ratio, exponent: number): Ratio {
  const [{ n, d }, times] = [exponent < 0 ? inverse(x) : x, BigInt(Math.abs(exponent))];
  return { n: n ** times, d: d ** times };
}

export function inLowestTerms(x: Ratio): Ratio {
  if (x.d === 1n) return x;
  const { s, n, d } = new Fraction(x.n, x.d);
  return { n: s * n, d };
}

export function nearestDouble({ n, d }: Ratio): number {
  const [top, bottom] = [Number(n), Number(d)];
  if (Number.isSafeInteger(top) && Number.isSafeInteger(bottom)) return top / bottom;
  const places = String(d).length + 25;
  return Number(`${(n * 10n ** BigInt(places)) / d}e-${places}`);
}

/** Whether a fraction is exactly this double. Doubles with over 64 binary places do not count. */
export function isDouble({ n, d }: Ratio, value: number): boolean {
  const scaled = value * 2 ** 64;
  return Number.isInteger(scaled) && BigInt(scaled) * d === n << 64n;
}
