import { digitsOf } from '../../base/digits.js';
import type { Range } from '../case.js';
import { short } from '../dice.js';

/** Where a number lives: in (0, 1), above 0, or anywhere. */
export type Domain = 'share' | 'positive' | 'real';

/** One adjustable number of a case. */
export interface Knob {
  /** Its place, in a problem file's words. */
  readonly label: string;
  readonly value: number;
  readonly domain: Domain;
  /** The value at which it need not be mentioned: 0 for a shift, 1 for a factor. */
  readonly simplest: number;
  /** Further bounds, which a scene or the user has set. */
  readonly range?: Range;
}

const EXACT_DIGITS = 12;

/** Removes the noise of binary arithmetic, as in 0.30000000000000004. */
export function exact(value: number): number {
  return short(value, EXACT_DIGITS);
}

const complement = (share: number): number => Number((1 - share).toFixed(EXACT_DIGITS));

export function allows({ domain, range }: Knob, value: number): boolean {
  if (range && (value < range[0] || value > range[1])) return false;
  return Number.isFinite(value) && (domain === 'real' || value > 0) && (domain !== 'share' || value < 1);
}

/** The cost of each digit of a number that has more than two. */
export const LONG_DIGIT = 1000;

function digitsCost(digits: string): number {
  if (digits.length > 2) return LONG_DIGIT * digits.length;
  if (digits.length === 2) return digits.endsWith('5') ? 35 : 45;
  return digits === '1' ? 0 : '25'.includes(digits) ? 5 : 15;
}

/**
 * How hard a value is to read, as a whole number: 0 for the simplest, then 1, 2, 0.5, 10, 0.1, 5, ..., 2.5, ...
 * A third digit costs more than any number of short values. Finitely many values lie below any cost.
 */
export function cost({ domain, simplest }: Knob, value: number): number {
  if (value === simplest) return 0;
  if (value === 0) return 5;
  const digits = digitsOf(value);
  const mirrored = domain === 'share' && value > 0.5 && digitsOf(complement(value)).length <= 2; // 0.99 reads like 0.01
  const size = mirrored ? complement(value) : Math.abs(value);
  const decades = Math.round(10 * Math.abs(Math.log10(size)));
  return 10 + digitsCost(mirrored ? digitsOf(size) : digits) + decades + (value < 0 ? 3 : mirrored ? 1 : 0);
}

export function totalCost(knobs: readonly Knob[]): number {
  return knobs.reduce((sum, knob) => sum + cost(knob, knob.value), 0);
}

/** The distinct values that a knob allows, cheapest first. */
function byCost(knob: Knob, values: readonly number[]): number[] {
  const priced = [...new Set(values)]
    .filter((value) => allows(knob, value))
    .map((value) => ({ value, price: cost(knob, value) }));
  return priced.sort((a, b) => a.price - b.price || b.value - a.value).map(({ value }) => value);
}

const ONE_DIGIT = [-6, -5, -4, -3, -2, -1, 0, 1, 2, 3].flatMap((power) =>
  [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => Number(`${digit}e${power}`)),
);

const roundValues = (domain: Domain): number[] =>
  byCost({ label: '', value: NaN, domain, simplest: NaN }, [
    ...ONE_DIGIT,
    ...ONE_DIGIT.map((x) => -x),
    0.95,
    0.98,
    0.99,
  ]);
const ROUND_VALUES = {
  share: roundValues('share'),
  positive: roundValues('positive'),
  real: roundValues('real'),
};

/** The round values of a knob, cheapest first, whatever its present value. */
export function ladder(knob: Knob): readonly number[] {
  const values = [knob.simplest, ...ROUND_VALUES[knob.domain].filter((value) => value !== knob.simplest)];
  return knob.range ? byCost(knob, [...values, ...knob.range]) : values;
}

/** The decimals of at most `digits` significant digits on either side of a value. */
function bracket(value: number, digits: number): number[] {
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(value))) - digits + 1);
  return [Math.floor(value / unit), Math.ceil(value / unit)].map((count) => short(count * unit, digits));
}

/** The 1s, 2s and 5s within a decade or so, the power of ten halfway to 1, and what is round just below 1. */
function roundNeighbours(value: number): number[] {
  if (value === 0) return [];
  const power = Math.round(Math.log10(Math.abs(value)));
  const sizes = [
    `1e${power - 1}`,
    `2e${power - 1}`,
    `5e${power - 1}`,
    `1e${power}`,
    `2e${power}`,
    `5e${power}`,
    `1e${power + 1}`,
    `1e${Math.trunc(power / 2)}`,
  ];
  return [
    ...sizes.map((size) => Math.sign(value) * Number(size)),
    ...(value > 0.5 && value < 1
      ? [
          0.8,
          0.9,
          0.99,
          ...bracket(1 - value, 1).map(complement),
          complement(10 ** Math.floor(Math.log10(1 - value))),
        ]
      : []),
  ];
}

/** Cheaper values worth a try, cheapest first: the very simplest, and short decimals near the present one. */
export function simplerValues(knob: Knob): number[] {
  const { value } = knob;
  const price = cost(knob, value);
  if (price === 0) return [];
  const brackets = value === 0 ? [] : [1, 2, 3, 5].flatMap((digits) => bracket(value, digits));
  const candidates = [...ladder(knob).slice(0, 3), -value, ...roundNeighbours(value), ...brackets];
  return byCost(knob, candidates).filter((candidate) => cost(knob, candidate) < price);
}
