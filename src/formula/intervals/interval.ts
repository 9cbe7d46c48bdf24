/**
 * Interval arithmetic, rounded outward. Either end may be infinite, but the members are reals, so 0 times an
 * unbounded interval is 0. An operation that may be undefined on its argument gives an unbounded result.
 */
export interface Interval {
  readonly lo: number;
  readonly hi: number;
}

export const REALS: Interval = { lo: -Infinity, hi: Infinity };

/** Covers the rounding of one operation, or of a short expression in Math's functions. */
const RELATIVE_ERROR = 4 * Number.EPSILON;
/** Covers underflow. */
const TINY = 1e-300;

const below = (x: number): number => (x === Infinity ? Number.MAX_VALUE : x - Math.abs(x) * RELATIVE_ERROR);
const above = (x: number): number => -below(-x);

export function point(x: number): Interval {
  return { lo: x, hi: x };
}

/** Widens computed ends so that they hold the exact ones. */
export function outward(lo: number, hi: number): Interval {
  return { lo: below(lo) - TINY, hi: above(hi) + TINY };
}

export function middle({ lo, hi }: Interval): number {
  return (lo + hi) / 2;
}

/** The largest absolute value. */
export function magnitude(x: Interval): number {
  return Math.max(-x.lo, x.hi);
}

export function abs(x: Interval): Interval {
  return { lo: Math.max(0, x.lo, -x.hi), hi: magnitude(x) };
}

export function isBounded(x: Interval): boolean {
  return magnitude(x) < Infinity;
}

/** The range of the larger of two quantities. */
export function max(x: Interval, y: Interval): Interval {
  return { lo: Math.max(x.lo, y.lo), hi: Math.max(x.hi, y.hi) };
}

export function hull(x: Interval, y: Interval): Interval {
  return { lo: Math.min(x.lo, y.lo), hi: Math.max(x.hi, y.hi) };
}

/** Combines two enclosures of the same quantity. */
export function intersect(x: Interval, y: Interval): Interval {
  return { lo: Math.max(x.lo, y.lo), hi: Math.min(x.hi, y.hi) };
}

export function neg(x: Interval): Interval {
  return { lo: -x.hi, hi: -x.lo };
}

export function add(x: Interval, y: Interval): Interval {
  return { lo: below(x.lo + y.lo), hi: above(x.hi + y.hi) };
}

export function sum(terms: readonly Interval[]): Interval {
  return terms.length === 0 ? point(0) : terms.reduce(add);
}

export function sub(x: Interval, y: Interval): Interval {
  return add(x, neg(y));
}

function productBelow(x: number, y: number): number {
  if (x === 0 || y === 0) return 0;
  const bound = below(x * y) - TINY;
  return bound < 0 && x > 0 === y > 0 ? 0 : bound;
}

const productAbove = (x: number, y: number): number => -productBelow(-x, y);

export function mul(x: Interval, y: Interval): Interval {
  if (x.lo >= 0)
    return {
      lo: productBelow(y.lo >= 0 ? x.lo : x.hi, y.lo),
      hi: productAbove(y.hi >= 0 ? x.hi : x.lo, y.hi),
    };
  if (x.hi <= 0)
    return {
      lo: productBelow(y.hi >= 0 ? x.lo : x.hi, y.hi),
      hi: productAbove(y.lo >= 0 ? x.hi : x.lo, y.lo),
    };
  return {
    lo: Math.min(productBelow(x.lo, y.hi), productBelow(x.hi, y.lo)),
    hi: Math.max(productAbove(x.lo, y.lo), productAbove(x.hi, y.hi)),
  };
}

export function scale(factor: number, x: Interval): Interval {
  return mul(point(factor), x);
}

/** A rounded exponent costs |log x^n| roundings of the result, and |log x^n| < 745 within the range of a double. */
const FRACTIONAL_POWER = { lo: 1 - 1e-13, hi: 1 + 1e-13 };

/** x^n. A negative base needs an integer n. An n that is no multiple of 1/2 may be the rounding of a fraction. */
export function power(x: Interval, n: number): Interval {
  if (n === 0) return point(1);
  if (x.lo >= 0) {
    const [first, last] = [Math.abs(x.lo) ** n, Math.abs(x.hi) ** n];
    const range = n > 0 ? outward(first, last) : outward(last, first);
    const { lo, hi } = Number.isInteger(2 * n) ? range : mul(range, FRACTIONAL_POWER);
    return { lo: Math.max(lo, 0), hi };
  }
  if (!Number.isInteger(n)) return REALS;
  const mirror = (y: Interval): Interval => (n % 2 === 0 ? y : neg(y));
  if (x.hi <= 0) return mirror(power(neg(x), n));
  return hull(mirror(power({ lo: 0, hi: -x.lo }, n)), power({ lo: 0, hi: x.hi }, n));
}
