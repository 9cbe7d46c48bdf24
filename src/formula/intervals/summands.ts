import { areEqual } from '../../base/arrays.js';
import { binary, constant, isSame, realOf } from '../fold.js';
import { add, div, equal, mul, neg, ONE, type Real, ZERO } from '../real.js';
import type { Term } from '../term.js';

export interface Summand {
  readonly weight: Real;
  readonly term: Term;
}

/** Shared `let`s can make a sum exponentially longer than its text; after this many, sums stay whole. */
const MOST_SUMS = 1000;

/** A term as a sum of constant multiples of terms that are neither sums nor multiples. */
export function summandsOf(whole: Term): Summand[] {
  const found: Summand[] = [];
  let sums = 0;
  const open = (term: Term, weight: Real): unknown => {
    if (term.kind === 'unary' && term.op === 'neg') return open(term.arg, neg(weight));
    if (term.kind === 'binary') {
      const { op, left, right } = term;
      if ((op === '+' || op === '-') && sums++ < MOST_SUMS) {
        open(left, weight);
        return open(right, op === '+' ? weight : neg(weight));
      }
      if (op === '*' && left.kind === 'constant') return open(right, mul(weight, realOf(left)));
      if (op === '*' && right.kind === 'constant') return open(left, mul(weight, realOf(right)));
      if (op === '/' && right.kind === 'constant') return open(left, div(weight, realOf(right)));
    }
    return found.push({ weight, term });
  };
  open(whole, ONE);
  return found;
}

export const isSameSummand = (x: Summand, y: Summand, depth?: number): boolean =>
  equal(x.weight, y.weight) && isSame(x.term, y.term, depth);

/** A term as a number plus the summands that depend on the action. */
export function splitConstant(whole: Term): { number: Real; varying: Summand[] } {
  let number = ZERO;
  const varying: Summand[] = [];
  for (const part of summandsOf(whole)) {
    if (part.term.kind === 'constant') number = add(number, mul(part.weight, realOf(part.term)));
    else varying.push(part);
  }
  return { number, varying };
}

/** x - y, if they are written alike but for a finite constant. */
export function constantDifference(x: Term, y: Term): Real | undefined {
  if (x === y) return ZERO;
  const [first, second] = [splitConstant(x), splitConstant(y)];
  if (!areEqual(first.varying, second.varying, isSameSummand)) return undefined;
  const difference = add(first.number, neg(second.number));
  return Number.isFinite(difference.value) ? difference : undefined;
}

export function sumOf(parts: readonly Summand[]): Term {
  return parts.reduce<Term>(
    (sum, { weight, term }) => binary('+', sum, binary('*', constant(weight), term)),
    constant(0),
  );
}
