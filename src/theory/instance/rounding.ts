/** Directed rounding, for sums and products of a few hundred positive numbers, where nothing cancels. */
import { erfc } from '../../base/special.js';
import { mul, outward, point, power, type Interval } from '../../formula/intervals/interval.js';

const RELATIVE_ERROR = 1e-12;
/** Covers underflow. */
const TINY = 1e-300;

export const up = (x: number): number => x * (1 + RELATIVE_ERROR) + TINY;
export const down = (x: number): number => Math.max(0, x * (1 - RELATIVE_ERROR) - TINY);

/** Encloses the exact value of such an expression. */
export const around = (x: number): Interval => ({ lo: down(x), hi: up(x) });

export const over = (x: Interval, y: Interval | number): Interval =>
  mul(x, power(typeof y === 'number' ? point(y) : y, -1));

/** P(Z > z), for a standard normal Z. Cephes computes erfc to a relative error of 1e-13. */
export function normalTail(z: Interval): Interval {
  const { lo, hi } = mul(z, outward(Math.SQRT1_2, Math.SQRT1_2));
  return { lo: down(erfc(hi) / 2), hi: Math.min(1, up(erfc(lo) / 2)) };
}
