/** Sums whose large terms cancel, written so that they do not. */
import { binary, constant, isSame, realOf, unary } from '../fold.js';
import { isBounded } from '../intervals/interval.js';
import { isAffine, partsOf, polynomialPart, quadraticOf } from '../intervals/quadratic.js';
import { rootOf } from '../intervals/reshape.js';
import { summandsOf, sumOf, type Summand } from '../intervals/summands.js';
import { add, div, equal, isZero, mul, neg, ONE, operate, type Real } from '../real.js';
import type { Term } from '../term.js';
import { isTotal, rangeOf } from './range.js';

const UNIT = constant(1);
/** How far down two terms are compared. */
const DEPTH = 12;
/** Every pair of summands is tried, in every partial sum. */
const MOST_SUMMANDS = 24;

export const scaled = (weight: Real, term: Term): Term => binary('*', constant(weight), term);
const times = (factor: Real, parts: readonly Summand[]): Summand[] =>
  parts.map(({ weight, term }) => ({ weight: mul(factor, weight), term }));
const varying = (parts: readonly Summand[]): Summand[] =>
  parts.filter(({ term }) => term.kind !== 'constant');

/** Some summands with like terms collected. The constant is a multiple of the term 1. */
export function collect(parts: readonly Summand[]): Summand[] {
  const polynomial = polynomialPart(parts);
  const merged = isAffine(polynomial)
    ? [...partsOf(polynomial), ...parts.filter(({ term }) => !quadraticOf(term))]
    : parts;
  const found: Summand[] = [];
  for (const part of merged) {
    const { weight, term } =
      part.term.kind === 'constant' ? { weight: mul(part.weight, realOf(part.term)), term: UNIT } : part;
    const i = found.findIndex((other) => isSame(other.term, term, DEPTH) && isTotal(term));
    if (i < 0) found.push({ weight, term });
    else found[i] = { weight: add(found[i].weight, weight), term };
  }
  return found.filter(({ weight }) => !isZero(weight));
}

const collectedOf = (term: Term): Summand[] => collect(summandsOf(term));
export const negated = (term: Term): Term => sumOf(times(neg(ONE), collectedOf(term)));

/** An identity: a term is `linear` + `other`. */
interface Reflection {
  readonly linear: Term;
  readonly other: Term;
}

/** softplus(u) = u + softplus(-u), and sqrt(r^2 + c^2) = r + c exp(-asinh(r/c)) for either sign of r. */
function reflectionsOf(term: Term): Reflection[] {
  if (term.kind === 'unary' && term.op === 'softplus')
    return [{ linear: term.arg, other: unary('softplus', negated(term.arg)) }];
  if (term.kind !== 'unary' || term.op !== 'sqrt') return [];
  const parts = collectedOf(term.arg);
  const [[square], floor] = [varying(parts), parts.find((part) => part.term.kind === 'constant')];
  const root =
    floor && parts.length === 2 && parts.every(({ weight }) => weight.value > 0) && rootOf(square.term);
  if (!root) return [];
  const [rate, c] = [square, floor].map(({ weight }) => operate('sqrt', [weight]));
  const angle = unary('asinh', scaled(div(rate, c), root));
  return [
    { linear: scaled(rate, root), other: scaled(c, unary('exp', unary('neg', angle))) },
    { linear: scaled(neg(rate), root), other: scaled(c, unary('exp', angle)) },
  ];
}

const isLeading = ({ term }: Summand): boolean =>
  !isBounded(rangeOf(term)) && !(term.kind === 'unary' && term.op === 'log');

/** A sum with as much of its ith summand reflected as the other summands cancel, if they cancel any. */
function reflected(parts: readonly Summand[], i: number): Summand[] | undefined {
  const { weight, term } = parts[i];
  for (const { linear, other } of reflectionsOf(term)) {
    const moved = collectedOf(linear);
    const leading = moved.some(isLeading) ? moved.filter(isLeading) : varying(moved);
    const shares = leading.map((part) => {
      const match = parts.find((found) => isSame(found.term, part.term, DEPTH) && isTotal(part.term));
      return match && neg(div(match.weight, mul(weight, part.weight)));
    });
    if (shares.length === 0 || !shares.every((share) => share && !share.unit && share.value > 0)) continue;
    const amount = mul(weight, operate('min', [ONE, ...(shares as Real[])]));
    return collect([
      ...parts,
      { weight: neg(amount), term },
      ...times(amount, [...moved, ...summandsOf(other)]),
    ]);
  }
  return undefined;
}

/** f(u) - f(v), for u - v = c > 0, as a product of positive terms or a function of one. */
function differenceOf(f: string, u: Term, v: Term, c: Real): Term {
  if (f === 'tanh') {
    const two = add(ONE, ONE);
    return scaled(two, differenceOf('sigmoid', scaled(two, u), scaled(two, v), mul(two, c)));
  }
  const rise = neg(operate('expm1', [neg(c)]));
  if (f === 'sigmoid') return scaled(rise, binary('*', unary('sigmoid', u), unary('sigmoid', negated(v))));
  const height = constant(add(c, operate('log', [rise])));
  return unary('softplus', binary('-', height, unary('softplus', negated(v))));
}

/** f(u) - f(v) as one term, if v is u - c, as in a smooth clip or a window; and softplus(u) - softplus(-u). */
function differenceAt(f: string, u: Term, v: Term): Term | undefined {
  if (f === 'softplus' && collectedOf(binary('+', u, v)).length === 0) return u;
  const shift = sumOf(collectedOf(binary('+', u, unary('neg', v))));
  return shift.kind === 'constant' && shift.value > 1e-12 ? differenceOf(f, u, v, realOf(shift)) : undefined;
}

/** A sum with its ith summand, w f(u), joined to another that is -w f(v). */
function paired(parts: readonly Summand[], i: number, functions: readonly string[]): Summand[] | undefined {
  const { weight, term } = parts[i];
  if (term.kind !== 'unary' || !functions.includes(term.op)) return undefined;
  for (const [j, { weight: opposite, term: other }] of parts.entries()) {
    if (other.kind !== 'unary' || other.op !== term.op || !equal(opposite, neg(weight))) continue;
    const both = differenceAt(term.op, term.arg, other.arg);
    if (both)
      return collect([...parts.filter((_, k) => k !== i && k !== j), ...times(weight, summandsOf(both))]);
  }
  return undefined;
}

function cancelled(parts: Summand[], functions: readonly string[]): Summand[] {
  for (let i = parts.length - 1; i >= 0; i--) {
    const simpler = reflected(parts, i) ?? paired(parts, i, functions);
    if (simpler) return cancelled(simpler, functions);
  }
  return parts;
}

/** A sum with like terms collected, and without the cancellation between softplus, a root of a square, and their asymptotes. */
export const simplified = (sum: Term): Term => sumOf(cancelled(collectedOf(sum), ['softplus']));

export const difference = (x: Term, y: Term): Term => simplified(binary('+', x, unary('neg', y)));

/** The same, or the very sum if it has no such cancellation. Differences of `functions` are looked for too. */
export function withoutAsymptotes(sum: Term, functions: readonly string[] = ['softplus']): Term {
  const written = summandsOf(sum);
  if (written.length > MOST_SUMMANDS) return sum;
  const parts = collect(written);
  const simpler = cancelled(parts, functions);
  return simpler === parts ? sum : sumOf(simpler);
}
