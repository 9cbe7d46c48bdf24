/**
 * The distance of a term from its bound, as a sum of positive terms. In doubles 1 - sigmoid(a) is 0 beyond a = 37,
 * and as sigmoid(-a) it keeps its digits.
 */
import { memoised } from '../../base/lazy.js';
import { binary, constant, isConstant, realOf, unary } from '../fold.js';
import { rootOf } from '../intervals/reshape.js';
import { summandsOf, sumOf, type Summand } from '../intervals/summands.js';
import { add, decimal, equal, isZero, mul, neg, ONE, ZERO, type Real } from '../real.js';
import type { Term } from '../term.js';
import { collect, negated, scaled, withoutAsymptotes } from './sums.js';

/** 1 for a lower bound and -1 for an upper one. */
type Side = 1 | -1;

/** The term is bound + side * gap, and the gap is not negative. */
interface Gap {
  readonly bound: Real;
  readonly gap: Term;
}

/** A sum that can fall to this share of its constant loses enough digits to be rewritten. */
const NEARLY_CANCELLED = 1e-3;
const HIGHEST_POWER = 16;
const [TWO, HALF] = [decimal(2), decimal(0.5)];

const signed = (side: number, term: Term): Term => (side > 0 ? term : unary('neg', term));
const opposite = (side: Side): Side => -side as Side;
const isNonNegative = (term: Term): boolean => (gapOf(term, 1)?.bound.value ?? -1) >= 0;

const lowerGap = memoised((term: Term) => findGap(term, 1));
const upperGap = memoised((term: Term) => findGap(term, -1));
const gapOf = (term: Term, side: Side): Gap | undefined => (side > 0 ? lowerGap : upperGap)(term);

function findGap(term: Term, side: Side): Gap | undefined {
  if (term.kind === 'constant') return { bound: realOf(term), gap: constant(0) };
  const parts = summandsOf(term);
  if (parts[0].term !== term) return ofSum(parts, side);
  if (term.kind === 'unary') return ofFunction(term, side);
  return term.kind === 'binary' ? ofProduct(term, side) : undefined;
}

function ofSum(parts: readonly Summand[], side: Side): Gap | undefined {
  let bound = ZERO;
  const gaps: Summand[] = [];
  for (const { weight, term } of parts) {
    const part = gapOf(term, weight.value > 0 ? side : opposite(side));
    if (!part) return undefined;
    bound = add(bound, mul(weight, part.bound));
    gaps.push({ weight: weight.value > 0 ? weight : neg(weight), term: part.gap });
  }
  return { bound, gap: sumOf(gaps) };
}

function ofFunction(term: Extract<Term, { kind: 'unary' }>, side: Side): Gap | undefined {
  const { op, arg } = term;
  const inner = gapOf(arg, side);
  // How far the argument is from 0, if it keeps to this side of it.
  const g = inner && isZero(inner.bound) ? inner.gap : undefined;
  const outward = (): Term => (side > 0 ? arg : negated(arg));
  const positive = side > 0 ? { bound: ZERO, gap: term } : undefined;
  switch (op) {
    case 'exp':
    case 'expm1': {
      const lowest = op === 'exp' ? ZERO : neg(ONE);
      if (g) return { bound: add(lowest, ONE), gap: signed(side, unary('expm1', signed(side, g))) };
      return positive && { bound: lowest, gap: op === 'exp' ? term : unary('exp', arg) };
    }
    case 'log':
      if (!inner || !equal(inner.bound, ONE)) return undefined;
      return { bound: ZERO, gap: unary('log1p', side > 0 ? inner.gap : binary('/', inner.gap, arg)) };
    case 'log1p':
      return g && { bound: ZERO, gap: signed(side, term) };
    case 'sigmoid':
      if (g) return { bound: HALF, gap: scaled(HALF, unary('tanh', scaled(HALF, g))) };
      return positive ?? { bound: ONE, gap: unary(op, outward()) };
    case 'tanh':
    case 'erf':
      if (g) return { bound: ZERO, gap: unary(op, g) };
      return {
        bound: decimal(-side),
        gap:
          op === 'erf'
            ? unary('erfc', negated(outward()))
            : scaled(TWO, unary('sigmoid', scaled(TWO, outward()))),
      };
    case 'erfc':
      return positive ?? { bound: TWO, gap: unary(op, outward()) };
    case 'atan':
    case 'sinh':
    case 'asinh':
      return g && { bound: ZERO, gap: unary(op, g) };
    default:
      return op === 'softplus' || op === 'sqrt' || op === 'cosh' ? positive : undefined;
  }
}

function ofProduct(term: Extract<Term, { kind: 'binary' }>, side: Side): Gap | undefined {
  const { op, left, right } = term;
  const root = rootOf(term);
  if (root && side > 0) return { bound: ZERO, gap: term };
  if (root && !isNonNegative(root)) {
    // b^2 - x^2 = (b + x)(b - x)
    const [below, above] = [gapOf(root, 1), gapOf(root, -1)];
    if (!below || !above || !equal(neg(below.bound), above.bound)) return undefined;
    return { bound: mul(above.bound, above.bound), gap: binary('*', below.gap, above.gap) };
  }
  if (op === '^') {
    const n = right.kind === 'constant' ? right.value : NaN;
    if (side > 0) return n % 2 === 0 || isNonNegative(left) ? { bound: ZERO, gap: term } : undefined;
    const isFew = Number.isInteger(n) && n > 1 && n <= HIGHEST_POWER;
    return isFew ? ofFactors(left, binary('^', left, constant(n - 1))) : undefined;
  }
  if (side < 0) return op === '*' ? ofFactors(left, right) : undefined;
  return (op === '*' || op === '/') && isNonNegative(left) && isNonNegative(right)
    ? { bound: ZERO, gap: term }
    : undefined;
}

/** X Y - x y = X (Y - y) + y (X - x), for the upper bounds X and Y. */
function ofFactors(x: Term, y: Term): Gap | undefined {
  const [first, second] = [x, y].map((factor) => isNonNegative(factor) && gapOf(factor, -1));
  if (!first || !second) return undefined;
  const gap = binary('+', scaled(first.bound, second.gap), binary('*', y, first.gap));
  return { bound: mul(first.bound, second.bound), gap };
}

/** c + w x/y as (c y + w x)/y, if x cancels there, as in 1 - x/(1 + x). */
function overOneDivisor(parts: readonly Summand[], offset: Real): Term | undefined {
  const quotient =
    parts.length === 2 ? parts.find(({ term }) => term.kind === 'binary' && term.op === '/') : undefined;
  if (quotient?.term.kind !== 'binary') return undefined;
  const { left, right } = quotient.term;
  const apart = summandsOf(binary('+', scaled(offset, right), scaled(quotient.weight, left)));
  const together = sumOf(collect(apart));
  const numerator = withoutAsymptotes(together);
  const isSimpler = numerator !== together || collect(apart).length < summandsOf(right).length;
  return isSimpler ? binary('/', numerator, right) : undefined;
}

/** A term written so that it keeps its relative accuracy as it nears 0; the very term if no better form is known. */
export const uncancelled = memoised((given: Term): Term => {
  if (given.kind === 'action' || given.kind === 'constant') return given;
  const paired = withoutAsymptotes(given, ['softplus', 'sigmoid', 'tanh']);
  const parts = collect(summandsOf(paired));
  const term = parts.length < summandsOf(paired).length ? sumOf(parts) : paired;
  const offset = parts.find((part) => isConstant(part.term, 1))?.weight;
  if (!offset && !parts.some((part) => part.term.kind === 'unary' && part.term.op === 'log')) return term;
  for (const side of [1, -1] as const) {
    const found = gapOf(term, side);
    const least = found ? side * found.bound.value : -1;
    if (found && least >= 0 && least <= NEARLY_CANCELLED * Math.abs(offset?.value ?? 0))
      return binary('+', constant(found.bound), signed(side, found.gap));
  }
  return (offset && overOneDivisor(parts, offset)) ?? term;
});
