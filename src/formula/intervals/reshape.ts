/** Exact rewrites that spare a term's enclosure the large terms that cancel in a polynomial. */
import { isConstant, isSame, unary } from '../fold.js';
import { isNegative } from '../real.js';
import {
  completeSquares,
  isAffine,
  partsOf,
  polynomialPart,
  quadraticOf,
  type Quadratic,
} from './quadratic.js';
import { summandsOf, sumOf, type Summand } from './summands.js';
import type { Term } from '../term.js';

/** x, if the term is x^2 or x * x. */
export function rootOf(term: Term): Term | undefined {
  if (term.kind !== 'binary') return undefined;
  const { op, left, right } = term;
  return (op === '^' && isConstant(right, 2)) || (op === '*' && isSame(left, right)) ? left : undefined;
}

/** Whether some polynomial summand of a sum is neither a constant nor minus a square. */
export function hasStrayPolynomial(sum: Term): boolean {
  const isStray = ({ weight, term }: Summand): boolean =>
    term.kind !== 'constant' && !(isNegative(weight) && rootOf(term)) && quadraticOf(term) !== undefined;
  return summandsOf(sum).some(isStray);
}

/** -a^2 + 2 a as -(a - 1)^2 + 1. */
function withSquares(sum: Term): Term | undefined {
  if (!hasStrayPolynomial(sum)) return undefined;
  const parts = summandsOf(sum);
  const squares = completeSquares(polynomialPart(parts));
  if (!squares) return undefined;
  const completed = sumOf([...squares, ...parts.filter(({ term }) => !quadraticOf(term))]);
  return hasStrayPolynomial(completed) ? undefined : completed;
}

/** (a + 1) - a as 1, where the polynomial summands add up to an affine form. */
function withOneOfEach(parts: readonly Summand[], affine: Quadratic): Term | undefined {
  const written = parts.filter(({ term }) => term.kind !== 'constant' && quadraticOf(term));
  if (written.length <= affine.size - Number(affine.has(''))) return undefined;
  return sumOf([...partsOf(affine), ...parts.filter(({ term }) => !quadraticOf(term))]);
}

/** A better form of a term's top node, if there is one. */
export function reshaped(term: Term): Term | undefined {
  if (term.kind === 'unary') {
    const exponent = term.op === 'exp' ? withSquares(term.arg) : undefined;
    return exponent && unary('exp', exponent);
  }
  if (term.kind !== 'binary' || (term.op !== '+' && term.op !== '-')) return undefined;
  const parts = summandsOf(term);
  const polynomial = polynomialPart(parts);
  if (isAffine(polynomial)) return withOneOfEach(parts, polynomial);
  const negated = withSquares(unary('neg', term));
  return negated ? unary('neg', negated) : withSquares(term);
}
