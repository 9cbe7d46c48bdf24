/** Interval arithmetic on complex numbers, to bound a formula off the real line. */
import { CURVES, ERF_SLOPE, type Curve } from './curves.js';
import * as real from './interval.js';
import { type Interval, point, REALS } from './interval.js';
import type { Operation } from './tape.js';

/** The numbers in a rectangle whose modulus is in a range. The modulus stays tight where the phase turns quickly. */
export interface Complex {
  readonly re: Interval;
  readonly im: Interval;
  readonly modulus: Interval;
}

const ZERO = point(0);
const ONE = point(1);
const NON_NEGATIVE = { lo: 0, hi: Infinity };
const [[expOf], [logOf], [sinOf], [cosOf]] = [CURVES.exp, CURVES.log, CURVES.sin, CURVES.cos];

export const onRealLine = (re: Interval): Complex => ({ re, im: ZERO, modulus: real.abs(re) });

export const isReal = (z: Complex): boolean => z.im === ZERO;

/** Math.hypot is slow, and needed only where a square may overflow or underflow. */
function hypot(x: number, y: number): number {
  const length = Math.sqrt(x * x + y * y);
  return length > 1e-150 && length < Infinity ? length : Math.hypot(x, y);
}

export function rectangle(re: Interval, im: Interval, modulus: Interval = NON_NEGATIVE): Complex {
  const [x, y] = [real.abs(re), real.abs(im)];
  const { lo, hi } = real.outward(hypot(x.lo, y.lo), hypot(x.hi, y.hi));
  return { re, im, modulus: { lo: Math.max(lo, modulus.lo), hi: Math.min(hi, modulus.hi) } };
}

function polar(modulus: Interval, phase: Interval): Complex {
  return { re: real.mul(modulus, cosOf(phase)), im: real.mul(modulus, sinOf(phase)), modulus };
}

/** The principal argument; unbounded if the rectangle meets the branch cut. */
function phaseOf({ re, im }: Complex): Interval {
  if (re.lo <= 0 && im.lo <= 0 && im.hi >= 0) return REALS;
  const corners = [im.lo, im.hi].flatMap((y) => [Math.atan2(y, re.lo), Math.atan2(y, re.hi)]);
  return real.outward(Math.min(...corners), Math.max(...corners));
}

const scale = (factor: Interval, { re, im, modulus }: Complex): Complex => ({
  re: real.mul(factor, re),
  im: real.mul(factor, im),
  modulus: real.mul(real.abs(factor), modulus),
});

const neg = (z: Complex): Complex => ({ re: real.neg(z.re), im: real.neg(z.im), modulus: z.modulus });

function add(z: Complex, w: Complex): Complex {
  const lo = Math.max(0, real.sub(z.modulus, w.modulus).lo, real.sub(w.modulus, z.modulus).lo);
  return rectangle(real.add(z.re, w.re), real.add(z.im, w.im), { lo, hi: real.add(z.modulus, w.modulus).hi });
}

function mul(z: Complex, w: Complex): Complex {
  if (isReal(z)) return scale(z.re, w);
  if (isReal(w)) return scale(w.re, z);
  return rectangle(
    real.sub(real.mul(z.re, w.re), real.mul(z.im, w.im)),
    real.add(real.mul(z.re, w.im), real.mul(z.im, w.re)),
    real.mul(z.modulus, w.modulus),
  );
}

function square({ re, im, modulus }: Complex): Complex {
  return rectangle(
    real.sub(real.power(re, 2), real.power(im, 2)),
    real.scale(2, real.mul(re, im)),
    real.power(modulus, 2),
  );
}

function power(z: Complex, n: number): Complex | undefined {
  const isWhole = Number.isInteger(n);
  if (n === 2) return square(z);
  if (n === 3) return mul(z, square(z));
  if (isWhole && n > 0 && n % 2 === 0) return power(square(z), n / 2);
  if (z.modulus.lo === 0 && !(isWhole && n > 0)) return undefined;
  if (isWhole && z.re.hi < 0) return scale(point((-1) ** n), power(neg(z), n) as Complex);
  return polar(real.power(z.modulus, n), real.scale(n, phaseOf(z)));
}

const exp = ({ re, im }: Complex): Complex => polar(expOf(re), im);

function log(z: Complex): Complex | undefined {
  const phase = phaseOf(z);
  return real.isBounded(phase) ? rectangle(logOf(z.modulus), phase) : undefined;
}

const sinhOf = ({ lo, hi }: Interval): Interval => real.outward(Math.sinh(lo), Math.sinh(hi));
const coshOf = (x: Interval): Interval =>
  real.outward(Math.cosh(real.abs(x).lo), Math.cosh(real.magnitude(x)));

/** sin or cos, given with its derivative on the real line: f(x + iy) = f(x) cosh y + i f'(x) sinh y. */
function wave([f, slope]: (typeof CURVES)[Curve], { re, im }: Complex): Complex {
  const cosh = coshOf(im);
  return rectangle(real.mul(f(re), cosh), real.mul(slope(re), sinhOf(im)), { lo: 0, hi: cosh.hi });
}

/** tanh(z/2) = (tanh x + i sin y sech x) / (1 + cos y sech x). */
function tanhOfHalf({ re, im }: Complex): Complex | undefined {
  const sech = real.power(coshOf(re), -1);
  const divisor = real.add(ONE, real.mul(cosOf(im), sech));
  if (divisor.lo <= 0) return undefined;
  return scale(real.power(divisor, -1), rectangle(CURVES.tanh[0](re), real.mul(sinOf(im), sech)));
}

/** sigmoid z = (1 + tanh(z/2))/2. That cancels where it is small, so its modulus comes from 1/(1 + exp(-z)). */
function sigmoid(z: Complex): Complex | undefined {
  const tanh = tanhOfHalf(z);
  if (!tanh) return undefined;
  const modulus = real.power(real.abs(add(onRealLine(ONE), exp(neg(z))).modulus), -1);
  const within = (x: Interval): Interval =>
    real.intersect(real.scale(0.5, x), { lo: -modulus.hi, hi: modulus.hi });
  return rectangle(within(real.add(ONE, tanh.re)), within(tanh.im), modulus);
}

/** atan z = (log(1 + iz) - log(1 - iz)) / 2i. */
function atan({ re, im }: Complex): Complex | undefined {
  const [above, below] = [rectangle(real.sub(ONE, im), re), rectangle(real.add(ONE, im), real.neg(re))];
  const phase = real.sub(phaseOf(above), phaseOf(below));
  if (!real.isBounded(phase)) return undefined;
  // |1 - iz|^2 = |1 + iz|^2 + 4 y
  const ratio = (y: Interval, near: Complex): Interval =>
    logOf(real.add(ONE, real.scale(4, real.mul(y, real.power(near.modulus, -2)))));
  const up = ratio({ lo: Math.max(0, im.lo), hi: Math.max(0, im.hi) }, above);
  const down = ratio({ lo: Math.max(0, -im.hi), hi: Math.max(0, -im.lo) }, below);
  return rectangle(real.scale(0.5, phase), real.scale(0.25, real.sub(up, down)));
}

const bump = (z: Complex): Complex => exp(neg(square(z)));
const plusOne = (z: Complex): Complex => add(onRealLine(ONE), z);

/** f(x + iy) = f(x) + i y m, where m is a mean of f' between x and x + iy. It keeps the relative accuracy of f(x). */
function bySlope(curve: Curve, z: Complex, slope: (z: Complex) => Complex | undefined): Complex | undefined {
  const mean = slope(rectangle(z.re, real.hull(ZERO, z.im)));
  return (
    mean && rectangle(real.sub(CURVES[curve][0](z.re), real.mul(z.im, mean.im)), real.mul(z.im, mean.re))
  );
}

const SMALL = 0.01;

/** For small z, log1p(z) and expm1(z) are z (1 + w), with |w| < |z|. */
function nearIdentity(z: Complex): Complex {
  const w = { lo: -z.modulus.hi, hi: z.modulus.hi };
  return mul(z, plusOne(rectangle(w, w)));
}

const log1p = (z: Complex): Complex | undefined => (z.modulus.hi < SMALL ? nearIdentity(z) : log(plusOne(z)));

/** softplus(z) = z + softplus(-z), so no exponential need exceed 1. The branch points are at odd multiples of i pi. */
function softplus(z: Complex): Complex | undefined {
  const { re, im } = z;
  if (re.hi <= 0) return log1p(exp(z));
  if (re.lo >= 0) {
    const rest = log1p(exp(neg(z)));
    return rest && add(z, rest);
  }
  if (real.magnitude(im) >= Math.PI) return undefined;
  const [left, right] = [
    { lo: re.lo, hi: 0 },
    { lo: 0, hi: re.hi },
  ].map((half) => softplus(rectangle(half, im)));
  return left && right && rectangle(real.hull(left.re, right.re), real.hull(left.im, right.im));
}

function logaddexp(z: Complex, w: Complex): Complex | undefined {
  const [larger, smaller] = z.re.lo >= w.re.lo ? [z, w] : [w, z];
  const rest = softplus(add(smaller, neg(larger)));
  return rest && add(larger, rest);
}

/**
 * erfc(x + iy) = erfc(x) exp(y^2) E exp(-2iyT), for T with density exp(-t^2) on t > x. With f = logerfc, T has the mean
 * -f'/2 and the variance (2 + f'')/4, and a characteristic function is within 2 y^2 Var T of that of the mean.
 */
function logerfc({ re, im }: Complex): Complex | undefined {
  const [value, slope, curvature] = CURVES.logerfc.slice(0, 3).map((range) => range(re));
  const square = real.power(im, 2);
  const miss = real.mul(square, real.add(ONE, real.scale(0.5, curvature))).hi;
  if (!(miss < 1)) return undefined;
  const { lo } = CURVES.log1p[0](point(-miss));
  return rectangle(real.sum([value, square, { lo, hi: 0 }]), real.add(real.mul(im, slope), { lo, hi: -lo }));
}

const COMPLEX_CURVES: Record<Curve, (z: Complex) => Complex | undefined> = {
  exp,
  log,
  atan,
  sigmoid,
  sin: (z) => wave(CURVES.sin, z),
  cos: (z) => wave(CURVES.cos, z),
  tanh: (z) => tanhOfHalf(scale(point(2), z)),
  bump,
  softplus,
  log1p,
  logerfc,
  expm1: (z) => (z.modulus.hi < SMALL ? nearIdentity(z) : add(exp(z), onRealLine(point(-1)))),
  cosh: ({ re, im }) => wave(CURVES.cos, rectangle(im, real.neg(re))),
  sinh: ({ re, im }) =>
    rectangle(real.mul(sinhOf(re), cosOf(im)), real.mul(coshOf(re), sinOf(im)), { lo: 0, hi: coshOf(re).hi }),
  erf: (z) => bySlope('erf', z, (w) => scale(ERF_SLOPE, bump(w))),
  erfc: (z) => bySlope('erfc', z, (w) => scale(real.neg(ERF_SLOPE), bump(w))),
  asinh: (z) => bySlope('asinh', z, (w) => power(plusOne(square(w)), -0.5)),
};

/** The range of an operation, given those of the instructions before it. Undefined if it may meet a singularity. */
export function complexRangeOf(step: Operation, ranges: readonly Complex[]): Complex | undefined {
  switch (step.op) {
    case 'add':
      return add(ranges[step.left], ranges[step.right]);
    case 'mul':
      return mul(ranges[step.left], ranges[step.right]);
    case 'logaddexp':
      return logaddexp(ranges[step.left], ranges[step.right]);
    case 'power':
      return power(ranges[step.arg], step.exponent);
    case 'curve':
      return COMPLEX_CURVES[step.curve](ranges[step.arg]);
  }
}
