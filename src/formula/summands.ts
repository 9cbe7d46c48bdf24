import { mul, neg, point, power, type Interval } from './interval.js';
import type { Term } from './term.js';

export interface Summand {
  readonly factor: Interval;
  readonly term: Term;
}

/** Shared `let`s can make a sum exponentially longer than its text; past this depth a sum stays whole. */
const MAX_DEPTH = 10;

/** A term as a sum of constant multiples of terms that are neither sums nor multiples. */
export function summandsOf(term: Term, factor = point(1), depth = 0): Summand[] {
  const open = (part: Term, by: Interval): Summand[] => summandsOf(part, by, depth + 1);
  if (depth < MAX_DEPTH && term.kind === 'unary' && term.op === 'neg') return open(term.arg, neg(factor));
  if (depth < MAX_DEPTH && term.kind === 'binary') {
    const { op, left, right } = term;
    if (op === '+' || op === '-')
      return [...open(left, factor), ...open(right, op === '+' ? factor : neg(factor))];
    if (op === '*' && left.kind === 'constant') return open(right, mul(factor, point(left.value)));
    if (op === '*' && right.kind === 'constant') return open(left, mul(factor, point(right.value)));
    if (op === '/' && right.kind === 'constant')
      return open(left, mul(factor, power(point(right.value), -1)));
  }
  return [{ factor, term }];
}
