import * as special from '../../base/special.js';
import {
  abs,
  add,
  intersect,
  max,
  mul,
  neg,
  outward,
  point,
  power,
  REALS,
  scale,
  sub,
  type Interval,
} from './interval.js';
import type { SmoothFunction } from '../tree.js';

/** The range of a function of one variable over an interval. */
export type Range = (x: Interval) => Interval;

/** `bump` is exp(-x^2): as a product, its derivatives would be 0 times infinity on an unbounded interval. */
export type Curve = Exclude<SmoothFunction, 'sqrt'> | 'bump';

export const isCurve = (name: string): name is Curve => Object.hasOwn(CURVES, name);

const ROUNDING = 1e-15;
/** x^2 reaches 700 before exp(-x^2) underflows. */
const EXPONENT_ROUNDING = 2e-13;
/** `tailMean` loses two digits more in its excess. */
const TAIL_ROUNDING = 1e-12;

export function isWave(name: string): boolean {
  return name === 'sin' || name === 'cos';
}

/**
 * The range of a function that is monotone between its `turns`. `slack` is the relative error of a function
 * that takes more than a few roundings.
 */
function piecewise(f: (x: number) => number, turns: readonly number[] = [], slack = 0): Range {
  const FAR = 1e150; // every function passed here has reached its limit, and x^2 does not overflow
  const at = (x: number): number => f(Math.max(-FAR, Math.min(FAR, x)));
  const peaks = turns.map(f);
  return (x) => {
    const [first, last] = [at(x.lo), at(x.hi)];
    let lo = Math.min(first, last);
    let hi = Math.max(first, last);
    for (let i = 0; i < turns.length; i++) {
      if (turns[i] < x.lo || turns[i] > x.hi) continue;
      lo = Math.min(lo, peaks[i]);
      hi = Math.max(hi, peaks[i]);
    }
    const error = slack * Math.max(-lo, hi);
    return outward(lo - error, hi + error);
  };
}

/** The range of an increasing function, which may be unbounded. `slack` is its relative error. */
function increasing(f: (x: number) => number, slack = ROUNDING): Range {
  const error = { lo: 1 - slack, hi: 1 + slack };
  return (x) => mul(outward(f(x.lo), f(x.hi)), error);
}

function within(lo: number, hi: number, range: Range): Range {
  const limits = { lo, hi };
  return (x) => intersect(range(x), limits);
}

/** The range of sin or cos, whose crests lie at `crest` + 2 pi k. */
function wave(f: (x: number) => number, crest: number): Range {
  const passes = (x: Interval, phase: number): boolean => {
    const doubt = 1e-15 * (Math.abs(x.lo) + Math.abs(x.hi) + 1);
    return Math.floor((x.hi - phase) / (2 * Math.PI) + doubt) >= (x.lo - phase) / (2 * Math.PI) - doubt;
  };
  return within(-1, 1, (x) => {
    if (!(x.hi - x.lo < 2 * Math.PI)) return REALS;
    const [first, last] = [f(x.lo), f(x.hi)];
    return outward(
      passes(x, crest + Math.PI) ? -1 : Math.min(first, last),
      passes(x, crest) ? 1 : Math.max(first, last),
    );
  });
}

const sin = wave(Math.sin, Math.PI / 2);
const cos = wave(Math.cos, 0);
const exp = within(0, Infinity, (x) => outward(Math.exp(x.lo), Math.exp(x.hi)));
const sech2 = (x: number): number => 1 / Math.cosh(x) ** 2;
const bump = (x: number): number => Math.exp(-x * x);
const both = (x: number): number[] => [-x, x];
const negated =
  (range: Range): Range =>
  (x) =>
    neg(range(x));
const positive =
  (range: Range): Range =>
  (x) =>
    x.lo < 0 || x.hi === 0 ? REALS : range(x);

const TANH_INFLECTION = Math.atanh(1 / Math.sqrt(3));

const bumpCurvature = piecewise(
  (x) => (4 * x * x - 2) * bump(x),
  [0, ...both(Math.sqrt(1.5))],
  EXPONENT_ROUNDING,
);

const bumpThird = piecewise(
  (x) => (12 - 8 * x * x) * (x * bump(x)),
  [3 - Math.sqrt(6), 3 + Math.sqrt(6)].flatMap((twiceSquare) => both(Math.sqrt(twiceSquare / 2))),
  EXPONENT_ROUNDING,
);

const tanhSlope = within(0, 1, piecewise(sech2, [0], ROUNDING));
const sigmoidSlope = within(
  0,
  0.25,
  piecewise((x) => sech2(x / 2) / 4, [0], ROUNDING),
);
const atanSlope: Range = (x) => power(add(point(1), power(x, 2)), -1);

/** s^n (a - b s), for the slope s of a curve: the form of three of the third derivatives. */
function inSlope(slope: Range, n: number, a: number, b: number): Range {
  return (x) => {
    const s = slope(x);
    return mul(power(s, n), add(point(a), scale(-b, s)));
  };
}

/** The ranges of f and its first three derivatives. */
type Ranges = readonly [Range, Range, Range, Range];

const LOG: Ranges = [
  positive((x) => outward(Math.log(x.lo), Math.log(x.hi))),
  positive((x) => power(x, -1)),
  positive((x) => neg(power(x, -2))),
  positive((x) => scale(2, power(x, -3))),
];

const SIGMOID: Ranges = [
  within(0, 1, piecewise(special.sigmoid)),
  sigmoidSlope,
  piecewise((x) => (-Math.tanh(x / 2) * sech2(x / 2)) / 4, both(2 * TANH_INFLECTION), ROUNDING),
  inSlope(sigmoidSlope, 1, 1, 6),
];

const BUMP: Ranges = [
  within(0, 1, piecewise(bump, [0], EXPONENT_ROUNDING)),
  piecewise((x) => -2 * x * bump(x), both(Math.SQRT1_2), EXPONENT_ROUNDING),
  (x) => bumpCurvature(outward(x.lo, x.hi)), // widened, as 4 x^2 - 2 cancels
  (x) => bumpThird(outward(x.lo, x.hi)),
];

/** The ranges of f, given its own and those of f'. */
const integral = (f: Range, [first, second, third]: readonly Range[]): Ranges => [f, first, second, third];

export const ERF_SLOPE = outward(special.ERF_SLOPE, special.ERF_SLOPE);
const erfSlopes = BUMP.map(
  (range): Range =>
    (x) =>
      mul(ERF_SLOPE, range(x)),
);
const sinh = increasing(Math.sinh);
const cosh = within(1, Infinity, (x) => increasing(Math.cosh)(abs(x)));
const log1p = increasing(Math.log1p);

/** The slope of logerfc is -2 m, for the tail's mean m. That is convex, with m' = 2 m (m - x) between 0 and 1. */
const tailMean = within(
  0,
  Infinity,
  increasing((x) => special.tailMean(x).mean, TAIL_ROUNDING),
);
const tailExcess = negated(increasing((x) => -special.tailMean(x).excess, TAIL_ROUNDING));
const tailSlope = within(
  0,
  1,
  piecewise((x) => 2 * special.tailMean(x).mean * special.tailMean(x).excess, [], TAIL_ROUNDING),
);

export const CURVES: Record<Curve, Ranges> = {
  exp: [exp, exp, exp, exp],
  log: LOG,
  sin: [sin, cos, negated(sin), negated(cos)],
  cos: [cos, negated(sin), negated(cos), sin],
  tanh: [
    within(-1, 1, piecewise(Math.tanh)),
    tanhSlope,
    piecewise((x) => -2 * Math.tanh(x) * sech2(x), both(TANH_INFLECTION), ROUNDING),
    inSlope(tanhSlope, 1, 4, 6),
  ],
  sigmoid: SIGMOID,
  atan: [
    piecewise(Math.atan),
    atanSlope,
    piecewise((x) => (-2 * x) / (1 + x * x) / (1 + x * x), both(1 / Math.sqrt(3)), ROUNDING),
    inSlope(atanSlope, 2, 6, 8),
  ],
  bump: BUMP,
  softplus: integral(within(0, Infinity, increasing(special.softplus)), SIGMOID),
  cosh: [cosh, sinh, cosh, sinh],
  sinh: [sinh, cosh, sinh, cosh],
  expm1: [within(-1, Infinity, increasing(Math.expm1)), exp, exp, exp],
  log1p: integral(
    (x) => (x.lo < -1 || x.hi === -1 ? REALS : log1p(x)),
    LOG.slice(1).map((range) => (x) => range(add(point(1), x))),
  ),
  erf: integral(within(-1, 1, increasing(special.erf, 4 * ROUNDING)), erfSlopes),
  erfc: integral(
    within(0, 2, negated(increasing((x) => -special.erfc(x), EXPONENT_ROUNDING))),
    erfSlopes.map(negated),
  ),
  logerfc: [
    negated(increasing((x) => -special.logerfc(x), 20 * ROUNDING)),
    (x) => scale(-2, tailMean(x)),
    (x) => scale(-2, tailSlope(x)),
    // The third derivative is least, -0.84, near x = -0.7.
    within(-1, 0, (x) =>
      scale(
        4,
        sub(mul(tailMean(x), max(point(0), sub(point(1), tailSlope(x)))), mul(tailSlope(x), tailExcess(x))),
      ),
    ),
  ],
  asinh: [
    increasing(Math.asinh),
    (x) => power(atanSlope(x), 0.5),
    piecewise((x) => -x / Math.hypot(1, x) / (1 + x * x), both(Math.SQRT1_2), ROUNDING),
    inSlope(atanSlope, 1.5, 2, 3),
  ],
};

/** The range of log(exp(x) + exp(y)), which increases in both. It rounds as the sum of the larger and a correction. */
export function logaddexp(x: Interval, y: Interval): Interval {
  const at = (p: number, q: number): Interval =>
    Number.isFinite(p - q)
      ? add(point(Math.max(p, q)), CURVES.softplus[0](neg(abs(sub(point(p), point(q))))))
      : point(Math.max(p, q));
  return { lo: at(x.lo, y.lo).lo, hi: at(x.hi, y.hi).hi };
}
