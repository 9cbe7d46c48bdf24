/** Sums with their like terms collected. Constants are combined in double precision, as when a formula is compiled. */
import { memoised } from '../../base/lazy.js';
import { binary, constant } from '../fold.js';
import { summandsOf } from './summands.js';
import type { Term } from '../term.js';

/** Coefficients by monomial: '' is the constant, '0' the first coordinate, '0 1' the product of the first two. */
export type Quadratic = ReadonlyMap<string, number>;

export interface Weighted {
  readonly weight: number;
  readonly term: Term;
}

/** Constants are rounded decimals: two that agree this closely were written equal, and cancel. */
const SAME = 1e-14;

export function accumulate<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  const total = (totals.get(key) ?? 0) + amount;
  if (Math.abs(total) <= SAME * Math.abs(amount)) totals.delete(key);
  else totals.set(key, total);
}

/** The summands of `by` times a term. */
export function weighted(whole: Term, by = 1): Weighted[] {
  return summandsOf(whole).map(({ factor, term }) => ({ weight: (by * (factor.lo + factor.hi)) / 2, term }));
}

export function sumOf(parts: readonly Weighted[]): Term {
  return parts.reduce(
    (sum, { weight, term }) => binary('+', sum, binary('*', constant(weight), term)),
    constant(0),
  );
}

export function isAffine(quadratic: Quadratic | undefined): quadratic is Quadratic {
  return quadratic !== undefined && [...quadratic.keys()].every((monomial) => !monomial.includes(' '));
}

/** The summands of an affine form. */
export function partsOf(affine: Quadratic): Weighted[] {
  return [...affine].map(([monomial, weight]) => ({
    weight,
    term: monomial ? { kind: 'action', coordinate: Number(monomial) } : constant(1),
  }));
}

/** The sum of those parts that are quadratics. */
export function polynomialPart(parts: readonly Weighted[]): Map<string, number> {
  const total = new Map<string, number>();
  for (const { weight, term } of parts)
    for (const [monomial, coefficient] of quadraticOf(term) ?? [])
      accumulate(total, monomial, weight * coefficient);
  return total;
}

function times(x: Quadratic | undefined, y: Quadratic | undefined): Quadratic | undefined {
  if (!isAffine(x) || !isAffine(y)) return undefined;
  const product = new Map<string, number>();
  for (const [first, a] of x)
    for (const [second, b] of y) accumulate(product, [first, second].sort().join(' ').trim(), a * b);
  return product;
}

/** A term multiplied out, if it is a polynomial of degree 2 at most. */
export const quadraticOf = memoised((term: Term): Quadratic | undefined => {
  if (term.kind === 'constant') return new Map([['', term.value]]);
  if (term.kind === 'action') return new Map([[`${term.coordinate}`, 1]]);
  const parts = weighted(term);
  if (parts[0].term !== term)
    return parts.every((part) => quadraticOf(part.term)) ? polynomialPart(parts) : undefined;
  if (term.kind === 'unary') return undefined;
  const { op, left, right } = term;
  if (op === '*') return times(quadraticOf(left), quadraticOf(right));
  const isSquare = op === '^' && right.kind === 'constant' && right.value === 2;
  return isSquare ? times(quadraticOf(left), quadraticOf(left)) : undefined;
});

/** A quadratic as a constant less some squares, if it can be written so. */
export function completeSquares(quadratic: Quadratic): Weighted[] | undefined {
  const rest = new Map(quadratic);
  const squares: Weighted[] = [];
  for (;;) {
    const pivot = [...rest].find(([monomial, weight]) => /^(\d+) \1$/.test(monomial) && weight < 0);
    if (!pivot) return [...rest.keys()].some(Boolean) ? undefined : [...squares, ...partsOf(rest)];
    const [[coordinate], weight] = [pivot[0].split(' '), pivot[1]];
    const root = new Map([[coordinate, 1]]);
    for (const [monomial, coefficient] of rest) {
      const others = monomial.split(' ').filter((factor) => factor !== coordinate);
      if (monomial === coordinate || (others.length === 1 && others[0] !== monomial))
        root.set(others[0] ?? '', coefficient / (2 * weight));
    }
    const term = binary('^', sumOf(partsOf(root)), constant(2));
    for (const [monomial, coefficient] of times(root, root) ?? [])
      accumulate(rest, monomial, -weight * coefficient);
    squares.push({ weight, term });
  }
}
