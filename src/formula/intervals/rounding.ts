/** The rounding in evaluating a formula as it is written. A tape would rewrite it, and so round differently. */
import { getOrAdd } from '../../base/lazy.js';
import { realOf } from '../fold.js';
import { rangeOf } from '../real.js';
import type { Term } from '../term.js';
import { CURVES, logaddexp } from './curves.js';
import { add, hull, type Interval, mul, neg, point, power, sub } from './interval.js';

/**
 * How far each term, in doubles, can be from its exact value at an action. Interval arithmetic encloses both.
 * `action` has the value of each coordinate that is used, by its index.
 */
export function roundingAt(terms: readonly Term[], action: readonly number[]): number[] {
  const known = new Map<Term, Interval>();
  const range = (term: Term): Interval =>
    term.kind === 'action'
      ? point(action[term.coordinate])
      : getOrAdd(known, term, () => rangeOfNode(term, range));
  return terms.map(range).map(({ lo, hi }) => hi - lo);
}

/** The range of one operation as it is written, given those of its arguments. */
export function rangeOfNode(
  term: Exclude<Term, { kind: 'action' }>,
  range: (arg: Term) => Interval,
): Interval {
  if (term.kind === 'constant') return hull(point(term.value), rangeOf(realOf(term)));
  if (term.kind === 'unary') {
    const x = range(term.arg);
    if (term.op === 'neg') return neg(x);
    return term.op === 'sqrt' ? powerOf(x, 0.5) : CURVES[term.op][0](x);
  }
  const [x, y] = [range(term.left), range(term.right)];
  if (term.op === '/') return mul(x, power(y, -1));
  if (term.op !== '^') return { '+': add, '-': sub, '*': mul, logaddexp }[term.op](x, y);
  const { right } = term;
  // A power is monotone in its exponent.
  return right.kind === 'constant' && !right.real?.unit
    ? powerOf(x, right.value)
    : hull(powerOf(x, y.lo), powerOf(x, y.hi));
}

/** A formula is defined at the action, so the base of a fractional power is negative only by rounding. */
const powerOf = (x: Interval, n: number): Interval =>
  power(Number.isInteger(n) ? x : { lo: Math.max(0, x.lo), hi: x.hi }, n);
