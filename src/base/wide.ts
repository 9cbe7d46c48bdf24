/**
 * Reals with an unbounded exponent, for constants such as alpha = 7e-1365.
 * Whatever fits a double is a plain number, so ordinary arithmetic stays cheap.
 */
export type Wide = number | Scaled;

/** mantissa * 10^exponent, with 1 <= |mantissa| < 10 and |exponent| >= 300. */
interface Scaled {
  readonly mantissa: number;
  readonly exponent: number;
}

const PLAIN_EXPONENT = 300;
const NEGLIGIBLE_DIGITS = 20;

const isPlain = (x: number): boolean => Math.abs(x) > 1e-300 && Math.abs(x) < 1e300;
const isSpecial = (x: Wide): boolean => typeof x === 'number' && (x === 0 || !Number.isFinite(x));

function split(x: Wide): Scaled {
  if (typeof x !== 'number') return x;
  if (isSpecial(x)) return { mantissa: x, exponent: 0 };
  const exponent = Math.floor(Math.log10(Math.abs(x)));
  const half = Math.trunc(exponent / 2); // 10^exponent itself may be subnormal
  const mantissa = x / 10 ** half / 10 ** (exponent - half);
  return Math.abs(mantissa) < 1
    ? { mantissa: mantissa * 10, exponent: exponent - 1 }
    : { mantissa, exponent };
}

function join(factor: number, power: number): Wide {
  if (isSpecial(factor)) return factor;
  const { mantissa, exponent: shift } = split(factor);
  const exponent = power + shift;
  return Math.abs(exponent) < PLAIN_EXPONENT ? mantissa * 10 ** exponent : { mantissa, exponent };
}

/** The nearest double: 0 or Infinity outside its range. */
export function toNumber(x: Wide): number {
  return typeof x === 'number' ? x : x.mantissa * 10 ** x.exponent;
}

export function sign(x: Wide): number {
  return Math.sign(typeof x === 'number' ? x : x.mantissa);
}

export function neg(x: Wide): Wide {
  return typeof x === 'number' ? -x : { mantissa: -x.mantissa, exponent: x.exponent };
}

export function abs(x: Wide): Wide {
  return sign(x) < 0 ? neg(x) : x;
}

export function add(x: Wide, y: Wide): Wide {
  if (typeof x === 'number' && typeof y === 'number') return x + y;
  if (isSpecial(x)) return x === 0 ? y : x;
  if (isSpecial(y)) return y === 0 ? x : y;
  const [a, b] = [split(x), split(y)];
  const lead = a.exponent - b.exponent;
  if (Math.abs(lead) > NEGLIGIBLE_DIGITS) return lead > 0 ? x : y;
  return join(a.mantissa + b.mantissa * 10 ** -lead, a.exponent);
}

export function sub(x: Wide, y: Wide): Wide {
  return add(x, neg(y));
}

export function mul(x: Wide, y: Wide): Wide {
  if (typeof x === 'number' && typeof y === 'number' && isPlain(x * y)) return x * y;
  const [a, b] = [split(x), split(y)];
  return join(a.mantissa * b.mantissa, a.exponent + b.exponent);
}

export function div(x: Wide, y: Wide): Wide {
  if (typeof x === 'number' && typeof y === 'number' && isPlain(x / y)) return x / y;
  const [a, b] = [split(x), split(y)];
  return join(a.mantissa / b.mantissa, a.exponent - b.exponent);
}

export function product(...factors: Wide[]): Wide {
  return factors.reduce(mul, 1);
}

export function log10(x: Wide): number {
  return typeof x === 'number' ? Math.log10(x) : Math.log10(x.mantissa) + x.exponent;
}

export function log(x: Wide): number {
  return typeof x === 'number' ? Math.log(x) : log10(x) * Math.LN10;
}

export function fromLog10(power: number): Wide {
  if (!Number.isFinite(power)) return 10 ** power;
  const exponent = Math.floor(power);
  return join(10 ** (power - exponent), exponent);
}

export function exp(x: Wide): Wide {
  const plain = Math.exp(toNumber(x));
  return isPlain(plain) ? plain : fromLog10(toNumber(x) * Math.LOG10E);
}

/** exp(x) - 1, accurate for tiny x. */
export function expm1(x: Wide): Wide {
  const plain = toNumber(x);
  if (Math.abs(plain) < 1e-17) return x;
  return plain < 600 ? Math.expm1(plain) : exp(x);
}

export function pow(base: Wide, power: Wide): Wide {
  const n = toNumber(power);
  if (typeof base === 'number' && (isSpecial(base) || isPlain(base ** n))) return base ** n;
  return mul(sign(base) < 0 ? (-1) ** n : 1, fromLog10(log10(abs(base)) * n));
}

/** The sign of x - y; NaN if either is NaN. */
export function compare(x: Wide, y: Wide): number {
  return x === y ? 0 : sign(sub(x, y));
}

export function min(...values: Wide[]): Wide {
  return values.reduce((least, x) => neg(max(neg(least), neg(x))));
}

export function max(...values: Wide[]): Wide {
  return values.reduce((best, x) => (Number.isNaN(x) || compare(x, best) > 0 ? x : best));
}

/** The nearest integer. Beyond 2^53 every value counts as one. */
export function round(x: Wide): Wide {
  return Math.abs(toNumber(x)) < 2 ** 53 ? Math.round(toNumber(x)) : x;
}

/** Reads a decimal such as "1e-400"; NaN for anything else. */
export function parse(text: string): Wide {
  const match = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d{1,15}))?$/i.exec(text.trim());
  if (!match) return NaN;
  return isPlain(Number(text)) ? Number(text) : join(Number(match[1]), Number(match[2] ?? 0));
}

/** Decimal text with at most `digits` significant digits. */
export function format(x: Wide, digits = 4): string {
  if (typeof x !== 'number') {
    const [mantissa, carry] = x.mantissa.toExponential(digits - 1).split('e');
    return `${Number(mantissa)}e${x.exponent + Number(carry)}`;
  }
  const rounded = Number(x.toPrecision(digits));
  const positional = isSpecial(x) || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e7);
  return positional ? String(rounded) : rounded.toExponential().replace('e+', 'e');
}

/** As results carry it: a number, or a decimal string outside the range of a double. */
export type WideJson = number | string;

export function toJson(x: Wide): WideJson {
  return typeof x === 'number' ? x : format(x, 15);
}

export function fromJson(x: WideJson): Wide {
  return typeof x === 'number' ? x : parse(x);
}
