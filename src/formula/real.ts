/**
 * The constants of a formula as real numbers. A decimal is the fraction that it spells, and arithmetic on fractions is
 * exact: 0.1 + 0.2 - 0.3 is 0, and 1e16 + 1 - 1e16 is 1. Any other number, such as pi or exp(2), is known by a name
 * and an enclosure, and only its multiples cancel.
 */
import { calculate } from './calculate.js';
import { CURVES, isCurve, logaddexp } from './intervals/curves.js';
import * as interval from './intervals/interval.js';
import type { Interval } from './intervals/interval.js';
import * as ratios from './ratio.js';
import type { Ratio } from './ratio.js';
import type { Operator } from './tree.js';

/** Two with one name are one number. */
interface Irrational {
  readonly name: string | symbol;
  readonly range: Interval;
}

/** The number ratio * unit, or just the ratio. */
export interface Real {
  readonly ratio: Ratio;
  readonly unit?: Irrational;
  /** The double that stands for it in a solver: for a fraction, the nearest. */
  readonly value: number;
}

/** Repeated squaring doubles the length of a fraction or a name. Beyond this many characters neither is kept. */
const LONGEST = 500;
const LARGEST_WHOLE = 10n ** BigInt(LONGEST);

const UNITY: Ratio = { n: 1n, d: 1n };

const isShort = ({ n, d }: Ratio): boolean => (n < 0n ? -n : n) < LARGEST_WHOLE && d < LARGEST_WHOLE;

function rangeOfFraction(ratio: Ratio, nearest = ratios.nearestDouble(ratio)): Interval {
  return ratios.isDouble(ratio, nearest) ? interval.point(nearest) : interval.outward(nearest, nearest);
}

export function rangeOf({ ratio, unit, value }: Real): Interval {
  return unit ? interval.mul(rangeOfFraction(ratio), unit.range) : rangeOfFraction(ratio, value);
}

/** Equal for two numbers only if they are equal. */
export function nameOf({ ratio, unit }: Real): string | symbol {
  if (typeof unit?.name === 'symbol') return Symbol();
  const { n, d } = ratios.inLowestTerms(ratio);
  return `${n}/${d}${unit ? ` ${unit.name}` : ''}`;
}

/** The result of an operation that cannot be carried out exactly. */
function enclosed(op: string, args: readonly Real[], range: Interval, value: number): Real {
  const names = args.map(nameOf);
  const name = names.every((part) => typeof part === 'string') && `${op}(${names.join()})`;
  const unit = { name: name && name.length <= LONGEST ? name : Symbol(), range };
  return { ratio: UNITY, unit, value };
}

/** ratio * unit. `estimate` is its value if the unit stays. */
function multiple(given: Ratio, unit?: Irrational, estimate?: number): Real {
  const ratio = isShort(given) ? given : ratios.inLowestTerms(given);
  const isFraction = !unit || ratio.n === 0n;
  const x = isFraction
    ? { ratio, value: ratios.nearestDouble(ratio) }
    : { ratio, unit, value: estimate as number };
  if (isShort(ratio)) return x;
  return { ratio: UNITY, unit: { name: Symbol(), range: rangeOf(x) }, value: x.value };
}

/** The decimal in a text, or the shortest one that reads back as a finite double. */
export function decimal(written: number | string): Real {
  const value = Number(written);
  if (Number.isSafeInteger(written)) return { ratio: { n: BigInt(value), d: 1n }, value };
  const [mantissa, exponent = 0] = String(written).split(/e/i);
  const [whole, places = ''] = mantissa.split('.');
  const shift = Number(exponent) - places.length;
  if (Math.abs(shift) > LONGEST) return enclosed(String(written), [], interval.outward(value, value), value);
  const [digits, scale] = [BigInt(whole + places), 10n ** BigInt(Math.abs(shift))];
  return { ratio: shift < 0 ? { n: digits, d: scale } : { n: digits * scale, d: 1n }, value };
}

export const ZERO = decimal(0);
export const ONE = decimal(1);
export const PI = enclosed('pi', [], interval.outward(Math.PI, Math.PI), Math.PI);

export const isZero = (x: Real): boolean => x.ratio.n === 0n;
export const isNegative = (x: Real): boolean => rangeOf(x).hi < 0;
const isWhole = (x: Real): boolean => !x.unit && x.ratio.n % x.ratio.d === 0n;

/** Whether they are known to be equal. */
export function equal(x: Real, y: Real): boolean {
  return x.unit?.name === y.unit?.name && ratios.equal(x.ratio, y.ratio);
}

export function neg(x: Real): Real {
  return { ratio: ratios.neg(x.ratio), unit: x.unit, value: 0 - x.value };
}

export function add(x: Real, y: Real): Real {
  if (isZero(x) || isZero(y)) return isZero(x) ? y : x;
  if (x.unit?.name === y.unit?.name) return multiple(ratios.add(x.ratio, y.ratio), x.unit, x.value + y.value);
  return enclosed('+', [x, y], interval.add(rangeOf(x), rangeOf(y)), x.value + y.value);
}

export function mul(x: Real, y: Real): Real {
  if (x === ONE || y === ONE) return x === ONE ? y : x;
  const [ratio, value] = [ratios.mul(x.ratio, y.ratio), x.value * y.value];
  if (!x.unit || !y.unit) return multiple(ratio, x.unit ?? y.unit, value);
  const units = [x, y].map((factor) => ({ ...factor, ratio: UNITY }));
  return multiple(ratio, enclosed('*', units, interval.mul(x.unit.range, y.unit.range), value).unit, value);
}

export function div(x: Real, y: Real): Real {
  const value = x.value / y.value;
  if (!y.unit && !isZero(y)) return multiple(ratios.mul(x.ratio, ratios.inverse(y.ratio)), x.unit, value);
  if (y.unit && x.unit?.name === y.unit.name) return multiple(ratios.mul(x.ratio, ratios.inverse(y.ratio)));
  return mul(x, enclosed('1/', [y], interval.power(rangeOf(y), -1), 1 / y.value));
}

function power(x: Real, y: Real): Real {
  const value = x.value ** y.value;
  if (isZero(y) || equal(x, ONE)) return ONE;
  if (isZero(x) && rangeOf(y).lo > 0) return ZERO;
  if (!isWhole(y) || !Number.isSafeInteger(y.value)) {
    const exponent = interval.mul(rangeOf(y), CURVES.log[0](rangeOf(x)));
    return enclosed('^', [x, y], rangeOf(x).lo < 0 ? interval.REALS : CURVES.exp[0](exponent), value);
  }
  if (y.value === 2) return mul(x, x);
  const base = ratios.inLowestTerms(x.ratio);
  const length = Math.abs(y.value) * Math.log10(Math.abs(Number(base.n * base.d)));
  if (!x.unit && !isZero(x) && length < LONGEST) return multiple(ratios.power(base, y.value));
  return enclosed('^', [x, y], interval.power(rangeOf(x), y.value), value);
}

function sqrt(x: Real): Real {
  const value = Math.sqrt(x.value);
  if (Number.isFinite(value) && equal(power(decimal(value), decimal(2)), x)) return decimal(value);
  const { lo, hi } = rangeOf(x);
  return enclosed('sqrt', [x], interval.power({ lo: hi < 0 ? lo : Math.max(0, lo), hi }, 0.5), value);
}

function max(x: Real, y: Real): Real {
  const { lo, hi } = rangeOf(add(x, neg(y)));
  if (lo >= 0 || hi <= 0) return lo >= 0 ? x : y;
  return enclosed('max', [x, y], interval.max(rangeOf(x), rangeOf(y)), Math.max(x.value, y.value));
}

/** An operator's value at real numbers. Comparisons are decided on the doubles. */
export function operate(op: Operator, args: readonly Real[]): Real {
  const [x, y] = args;
  const inDoubles = (): number =>
    calculate(
      op,
      args.map(({ value }) => value),
    );
  switch (op) {
    case '+':
      return add(x, y);
    case '-':
      return add(x, neg(y));
    case '*':
      return mul(x, y);
    case '/':
      return div(x, y);
    case '^':
      return power(x, y);
    case 'logaddexp':
      return enclosed(op, args, logaddexp(rangeOf(x), rangeOf(y)), inDoubles());
    case 'neg':
      return neg(x);
    case 'sqrt':
      return sqrt(x);
    case 'abs':
      return max(x, neg(x));
    case 'max':
      return args.reduce(max);
    case 'min':
      return neg(args.map(neg).reduce(max));
    default: {
      const isRational = !isCurve(op) || (op !== 'softplus' && equal(x, op === 'log' ? ONE : ZERO));
      return isRational ? decimal(inDoubles()) : enclosed(op, args, CURVES[op][0](rangeOf(x)), inDoubles());
    }
  }
}
