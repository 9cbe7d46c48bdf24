import { add, intersect, mul, neg, outward, point, power, REALS, scale, type Interval } from './interval.js';
import type { SmoothFunction } from '../tree.js';

/** The range of a function of one variable over an interval. */
export type Range = (x: Interval) => Interval;

/** `bump` is exp(-x^2): as a product, its derivatives would be 0 times infinity on an unbounded interval. */
export type Curve = Exclude<SmoothFunction, 'sqrt'> | 'bump';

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
const ROUNDING = 1e-15;
/** x^2 reaches 700 before exp(-x^2) underflows. */
const EXPONENT_ROUNDING = 2e-13;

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
export const CURVES: Record<Curve, readonly [Range, Range, Range, Range]> = {
  exp: [exp, exp, exp, exp],
  log: [
    positive((x) => outward(Math.log(x.lo), Math.log(x.hi))),
    positive((x) => power(x, -1)),
    positive((x) => neg(power(x, -2))),
    positive((x) => scale(2, power(x, -3))),
  ],
  sin: [sin, cos, negated(sin), negated(cos)],
  cos: [cos, negated(sin), negated(cos), sin],
  tanh: [
    within(-1, 1, piecewise(Math.tanh)),
    tanhSlope,
    piecewise((x) => -2 * Math.tanh(x) * sech2(x), both(TANH_INFLECTION), ROUNDING),
    inSlope(tanhSlope, 1, 4, 6),
  ],
  sigmoid: [
    within(
      0,
      1,
      piecewise((x) => 1 / (1 + Math.exp(-x))),
    ),
    sigmoidSlope,
    piecewise((x) => (-Math.tanh(x / 2) * sech2(x / 2)) / 4, both(2 * TANH_INFLECTION), ROUNDING),
    inSlope(sigmoidSlope, 1, 1, 6),
  ],
  atan: [
    piecewise(Math.atan),
    atanSlope,
    piecewise((x) => (-2 * x) / (1 + x * x) / (1 + x * x), both(1 / Math.sqrt(3)), ROUNDING),
    inSlope(atanSlope, 2, 6, 8),
  ],
  bump: [
    within(0, 1, piecewise(bump, [0], EXPONENT_ROUNDING)),
    piecewise((x) => -2 * x * bump(x), both(Math.SQRT1_2), EXPONENT_ROUNDING),
    (x) => bumpCurvature(outward(x.lo, x.hi)), // widened, as 4 x^2 - 2 cancels
    (x) => bumpThird(outward(x.lo, x.hi)),
  ],
};
