import { mul, neg, point, power, type Interval } from './interval.js';
import type { Term } from '../term.js';

export interface Summand {
  readonly factor: Interval;
  readonly term: Term;
}

/** Shared `let`s can make a sum exponentially longer than its text; after this many, sums stay whole. */
const MOST_SUMS = 1000;

/** A term as a sum of constant multiples of terms that are neither sums nor multiples. */
export function summandsOf(whole: Term): Summand[] {
  const found: Summand[] = [];
  let sums = 0;
  const open = (term: Term, factor: Interval): unknown => {
    if (term.kind === 'unary' && term.op === 'neg') return open(term.arg, neg(factor));
    if (term.kind === 'binary') {
      const { op, left, right } = term;
      if ((op === '+' || op === '-') && sums++ < MOST_SUMS) {
        open(left, factor);
        return open(right, op === '+' ? factor : neg(factor));
      }
      if (op === '*' && left.kind === 'constant') return open(right, mul(factor, point(left.value)));
      if (op === '*' && right.kind === 'constant') return open(left, mul(factor, point(right.value)));
      if (op === '/' && right.kind === 'constant')
        return open(left, mul(factor, power(point(right.value), -1)));
    }
    return found.push({ factor, term });
  };
  open(whole, point(1));
  return found;
}
