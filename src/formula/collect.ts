import { summandsOf } from './summands.js';
import { ONE, ZERO, type Slot, type Tape } from './tape.js';
import type { Term } from './term.js';

/** Coefficients by monomial: '' is the constant, '0' the first coordinate, '0 1' the product of the first two. */
export type Quadratic = ReadonlyMap<string, number>;

/** Constants are rounded decimals: two that agree this closely were written equal, and cancel. */
const SAME = 1e-14;

function accumulate<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  const total = (totals.get(key) ?? 0) + amount;
  if (Math.abs(total) <= SAME * Math.abs(amount)) totals.delete(key);
  else totals.set(key, total);
}

export function isAffine(quadratic: Quadratic): boolean {
  return [...quadratic.keys()].every((monomial) => !monomial.includes(' '));
}

function times(x: Quadratic | undefined, y: Quadratic | undefined): Quadratic | undefined {
  if (!x || !y || !isAffine(x) || !isAffine(y)) return undefined;
  const product = new Map<string, number>();
  for (const [first, a] of x)
    for (const [second, b] of y) accumulate(product, [first, second].sort().join(' ').trim(), a * b);
  return product;
}

const expansions = new WeakMap<Term, Quadratic | undefined>();

/** A term multiplied out, if it is a polynomial of degree 2 at most. */
export function quadraticOf(term: Term): Quadratic | undefined {
  if (!expansions.has(term)) expansions.set(term, expand(term));
  return expansions.get(term);
}

function expand(term: Term): Quadratic | undefined {
  if (term.kind === 'constant') return new Map([['', term.value]]);
  if (term.kind === 'action') return new Map([[`${term.coordinate}`, 1]]);
  const parts = weighted(term, 1);
  if (parts[0].term !== term)
    return parts.every((part) => quadraticOf(part.term)) ? polynomialSum(parts) : undefined;
  if (term.kind === 'unary') return undefined;
  const { op, left, right } = term;
  if (op === '*') return times(quadraticOf(left), quadraticOf(right));
  const isSquare = op === '^' && right.kind === 'constant' && right.value === 2;
  return isSquare ? times(quadraticOf(left), quadraticOf(left)) : undefined;
}

interface Weighted {
  readonly weight: number;
  readonly term: Term;
}

function weighted(whole: Term, by: number): Weighted[] {
  return summandsOf(whole).map(({ factor, term }) => ({ weight: (by * (factor.lo + factor.hi)) / 2, term }));
}

function polynomialSum(parts: readonly Weighted[]): Quadratic {
  const total = new Map<string, number>();
  for (const { weight, term } of parts)
    for (const [monomial, coefficient] of quadraticOf(term) ?? [])
      accumulate(total, monomial, weight * coefficient);
  return total;
}

/**
 * Records sum(plus) - sum(minus) with like terms collected. Intervals cannot see that p + (1 - p) is constant, or
 * that (a - 1)^2 - (a + 1)^2 is linear.
 */
export function recordDifference(tape: Tape, plus: readonly Term[], minus: readonly Term[]): Slot {
  const parts = [
    ...plus.flatMap((term) => weighted(term, 1)),
    ...minus.flatMap((term) => weighted(term, -1)),
  ];
  const polynomial = polynomialSum(parts);
  const expanded = isAffine(polynomial);
  const totals = new Map<Slot, number>();
  for (const [monomial, coefficient] of expanded ? polynomial : [])
    totals.set(monomial ? tape.record({ kind: 'action', coordinate: Number(monomial) }) : ONE, coefficient);
  for (const { weight, term } of parts)
    if (!expanded || !quadraticOf(term)) accumulate(totals, tape.record(term), weight);
  return [...totals].reduce((total, [slot, weight]) => tape.add(total, tape.scale(weight, slot)), ZERO);
}
