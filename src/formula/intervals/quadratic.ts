/** Polynomials of degree 2 at most, with exact coefficients. */
import { memoised } from '../../base/lazy.js';
import { binary, constant, isConstant, realOf } from '../fold.js';
import { add, div, isNegative, isZero, mul, neg, ONE, ZERO, type Real } from '../real.js';
import { summandsOf, sumOf, type Summand } from './summands.js';
import type { Term } from '../term.js';

/** Coefficients by monomial: '' is the constant, '0' the first coordinate, '0 1' the product of the first two. */
export type Quadratic = ReadonlyMap<string, Real>;

export function accumulate<Key>(totals: Map<Key, Real>, key: Key, amount: Real): void {
  const total = add(totals.get(key) ?? ZERO, amount);
  if (isZero(total)) totals.delete(key);
  else totals.set(key, total);
}

export function isAffine(quadratic: Quadratic | undefined): quadratic is Quadratic {
  return quadratic !== undefined && [...quadratic.keys()].every((monomial) => !monomial.includes(' '));
}

/** The summands of an affine form. */
export function partsOf(affine: Quadratic): Summand[] {
  return [...affine].map(([monomial, weight]) => ({
    weight,
    term: monomial ? { kind: 'action', coordinate: Number(monomial) } : constant(1),
  }));
}

/** The sum of those parts that are quadratics. */
export function polynomialPart(parts: readonly Summand[]): Map<string, Real> {
  const total = new Map<string, Real>();
  for (const { weight, term } of parts)
    for (const [monomial, coefficient] of quadraticOf(term) ?? [])
      accumulate(total, monomial, mul(weight, coefficient));
  return total;
}

function times(x: Quadratic | undefined, y: Quadratic | undefined): Quadratic | undefined {
  if (!isAffine(x) || !isAffine(y)) return undefined;
  const product = new Map<string, Real>();
  for (const [first, a] of x)
    for (const [second, b] of y) accumulate(product, [first, second].sort().join(' ').trim(), mul(a, b));
  return product;
}

/** A term multiplied out, if it is a polynomial of degree 2 at most. */
export const quadraticOf = memoised((term: Term): Quadratic | undefined => {
  if (term.kind === 'constant') return new Map([['', realOf(term)]]);
  if (term.kind === 'action') return new Map([[`${term.coordinate}`, ONE]]);
  const parts = summandsOf(term);
  if (parts[0].term !== term)
    return parts.every((part) => quadraticOf(part.term)) ? polynomialPart(parts) : undefined;
  if (term.kind === 'unary') return undefined;
  const { op, left, right } = term;
  if (op === '*') return times(quadraticOf(left), quadraticOf(right));
  return op === '^' && isConstant(right, 2) ? times(quadraticOf(left), quadraticOf(left)) : undefined;
});

/** A quadratic as a constant less some squares, if it can be written so: w x^2 + x b is w (x + c)^2 - w c^2, for c = b/(2 w). */
export function completeSquares(quadratic: Quadratic): Summand[] | undefined {
  const rest = new Map(quadratic);
  const squares: Summand[] = [];
  for (;;) {
    const pivot = [...rest].find(([monomial, weight]) => /^(\d+) \1$/.test(monomial) && isNegative(weight));
    if (!pivot) return [...rest.keys()].some(Boolean) ? undefined : [...squares, ...partsOf(rest)];
    const [[coordinate], weight] = [pivot[0].split(' '), pivot[1]];
    rest.delete(pivot[0]);
    const shift = new Map<string, Real>();
    for (const [monomial, coefficient] of rest) {
      const factors = monomial.split(' ');
      if (!factors.includes(coordinate)) continue;
      shift.set(factors.find((factor) => factor !== coordinate) ?? '', div(coefficient, add(weight, weight)));
      rest.delete(monomial);
    }
    for (const [monomial, coefficient] of times(shift, shift) ?? [])
      accumulate(rest, monomial, neg(mul(weight, coefficient)));
    const root = sumOf(partsOf(new Map([[coordinate, ONE], ...shift])));
    squares.push({ weight, term: binary('^', root, constant(2)) });
  }
}
