/** How each operation changes an order of growth. `growth.ts` chooses the quantity t that they are orders of. */
import { CURVES, type Curve } from './curves.js';
import * as interval from './interval.js';
import { add, mul, power, type Interval } from './interval.js';
import { EXPONENT_PARTS, partsIn, type Instruction } from './tape.js';

/** The values factor * t^(order/EXPONENT_PARTS), for t >= 1. Orders are whole numbers, so they cancel exactly or not at all. */
export interface Growth {
  readonly order: number;
  readonly factor: Interval;
}

/** An exponential tail is taken to fall as a power of its argument in this range: the farther out, the higher. */
const DECAY_ORDER = { least: 4, most: 32 };
/** A logarithm is taken to grow as this power of its argument. */
const LOG_ORDER = partsIn(1 / 8);
/** The nth derivative of atan is at most n!/|x|^(n + 1), and that of asinh n!/|x|^n, for n up to 3. */
const FACTORIALS = [1, 1, 2, 6];

export function powersOfT(order: number): Interval {
  return { lo: order < 0 ? 0 : 1, hi: order > 0 ? Infinity : 1 };
}

/** A quantity that is between 0 and `most` above max(x, 0). */
function ramp({ order, factor }: Growth, most: number): Growth {
  return { order, factor: add(interval.max(factor, interval.point(0)), { lo: 0, hi: most }) };
}

/** Whether a derivative of a curve falls exponentially as its argument goes to -infinity, or else to +infinity. */
function decays(curve: Curve, order: number, isLeft: boolean): boolean {
  switch (curve) {
    case 'bump':
      return true;
    case 'tanh':
    case 'erf':
      return order > 0;
    case 'erfc':
      return order > 0 || !isLeft;
    case 'sigmoid':
      return order > 0 || isLeft;
    case 'softplus':
      return order > 1 || isLeft;
    case 'expm1':
    case 'logerfc':
      return order > 0 && isLeft;
    default:
      return curve === 'exp' && isLeft;
  }
}

export function ofCurve(
  { curve, order }: Extract<Instruction, { op: 'curve' }>,
  x: Growth,
): Growth | undefined {
  if (x.order <= 0) return undefined;
  const least = interval.abs(x.factor).lo;
  const falling = (n: number, size: number): Growth => ({
    order: -n * x.order,
    factor: interval.outward(-size, size),
  });
  if (least > 0 && decays(curve, order, x.factor.hi < 0)) {
    // Each of these is below 7.1 exp(-|x|), which leaves room for rounding, and |x|^n exp(-|x|) peaks at n.
    const n = Math.min(DECAY_ORDER.most, Math.max(DECAY_ORDER.least, Math.floor(least)));
    const peak = Math.max(least, n);
    return falling(n, 8 * Math.exp(n * Math.log(peak / least) - peak));
  }
  if (curve === 'softplus' && order === 0) return ramp(x, CURVES.softplus[0](interval.point(-least)).hi);
  if (curve === 'logerfc' && order < 2) {
    // The slope is -2 m, and the tail's mean m is less than 0.57 above max(x, 0).
    const { factor } = ramp(x, 0.57);
    if (order === 1) return { order: x.order, factor: interval.scale(-2, factor) };
    return { order: 2 * x.order, factor: add(interval.neg(power(factor, 2)), { lo: -0.7, hi: 0.7 }) };
  }
  if (least === 0) return undefined;
  if (curve === 'atan' || curve === 'asinh') {
    const n = curve === 'atan' ? order + 1 : order;
    if (order > 0) return falling(n, interval.scale(FACTORIALS[order], power(interval.point(least), -n)).hi);
  }
  if (curve !== 'log' && curve !== 'log1p' && curve !== 'asinh') return undefined;
  if (order > 0) {
    const factor = curve === 'log' ? x.factor : add(x.factor, powersOfT(-1));
    return { order: -order * x.order, factor: CURVES.log[order](factor) };
  }
  // f(c t) is within log(t) of f(c), on the side of the sign of c.
  const most = x.order / LOG_ORDER;
  const logOfT =
    x.factor.lo > 0 ? { lo: 0, hi: most } : curve === 'asinh' ? { lo: -most, hi: 0 } : interval.REALS;
  return { order: LOG_ORDER, factor: add(mul(CURVES[curve][0](x.factor), powersOfT(-1)), logOfT) };
}

export function growthOf(step: Instruction, growths: readonly Growth[]): Growth | undefined {
  if (step.op === 'constant' || step.op === 'action') return undefined;
  if ('arg' in step) {
    const x = growths[step.arg];
    if (step.op === 'curve') return ofCurve(step, x);
    const parts = x.order * partsIn(step.exponent);
    const isExact = Number.isSafeInteger(parts) && parts % EXPONENT_PARTS === 0;
    return isExact ? { order: parts / EXPONENT_PARTS, factor: power(x.factor, step.exponent) } : undefined;
  }
  const [x, y] = [growths[step.left], growths[step.right]];
  if (step.op === 'mul') return { order: x.order + y.order, factor: mul(x.factor, y.factor) };
  const order = Math.max(x.order, y.order);
  const [first, second] = [x, y].map((part) => mul(part.factor, powersOfT(part.order - order)));
  if (step.op === 'add') return { order, factor: add(first, second) };
  // logaddexp is above the larger argument by log(2) at most.
  return order > 0 ? { order, factor: add(interval.max(first, second), { lo: 0, hi: 0.7 }) } : undefined;
}
