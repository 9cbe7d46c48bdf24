/** Exact rewrites that spare a term's enclosure the large terms that cancel in a quadratic. */
import { isConstant, isSame, unary } from '../fold.js';
import { isNegative } from '../real.js';
import { completeSquares, isAffine, polynomialPart, quadraticOf } from './quadratic.js';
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

/** A better form of a term's top node, if there is one. */
export function reshaped(term: Term): Term | undefined {
  if (term.kind === 'unary') {
    const exponent = term.op === 'exp' ? withSquares(term.arg) : undefined;
    return exponent && unary('exp', exponent);
  }
  if (term.kind !== 'binary' || (term.op !== '+' && term.op !== '-')) return undefined;
  if (isAffine(polynomialPart(summandsOf(term)))) return undefined;
  const negated = withSquares(unary('neg', term));
  return negated ? unary('neg', negated) : withSquares(term);
}
