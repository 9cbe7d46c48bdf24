/** Exact rewrites that spare a term's enclosure an infinity over infinity, or large terms that cancel. */
import { binary, constant, isConstant, isSame, realOf, unary } from '../fold.js';
import { isNegative, mul } from '../real.js';
import { completeSquares, isAffine, partsOf, polynomialPart, quadraticOf } from './quadratic.js';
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

/** The weights and exponents, if a term is a sum of constants and at least one exponential of an affine form. */
function exponentials(sum: Term): Summand[] | undefined {
  const found: Summand[] = [];
  for (const { weight, term } of summandsOf(sum)) {
    if (term.kind === 'constant') found.push({ weight: mul(weight, realOf(term)), term: constant(0) });
    else if (term.kind === 'unary' && term.op === 'exp' && isAffine(quadraticOf(term.arg)))
      found.push({ weight, term: term.arg });
    else return undefined;
  }
  return found.some(({ term }) => term.kind !== 'constant') ? found : undefined;
}

/** A softmax written out: exp(x)/(exp(x) + exp(y)) as 1/(1 + exp(y - x)). */
function asShares(numerator: Term, denominator: Term): Term | undefined {
  const above = exponentials(numerator);
  const below = above && exponentials(denominator);
  if (!above || !below) return undefined;
  const relative = (x: Term, y: Term): Term =>
    unary('exp', sumOf(partsOf(polynomialPart(summandsOf(binary('-', y, x))))));
  const share = (x: Term): Term =>
    binary('/', constant(1), sumOf(below.map(({ weight, term }) => ({ weight, term: relative(x, term) }))));
  return sumOf(above.map(({ weight, term }) => ({ weight, term: share(term) })));
}

/** A better form of a term's top node, if there is one. */
export function reshaped(term: Term): Term | undefined {
  if (term.kind === 'unary') {
    const exponent = term.op === 'exp' ? withSquares(term.arg) : undefined;
    return exponent && unary('exp', exponent);
  }
  if (term.kind !== 'binary') return undefined;
  const { op, left, right } = term;
  if (op === '+' || op === '-') {
    if (isAffine(polynomialPart(summandsOf(term)))) return undefined;
    const negated = withSquares(unary('neg', term));
    return negated ? unary('neg', negated) : withSquares(term);
  }
  if (op === '/' && right.kind === 'unary' && right.op === 'exp')
    return binary('*', left, unary('exp', unary('neg', right.arg)));
  if (op === '*' && left.kind !== 'constant' && right.kind === 'unary' && right.op === 'sigmoid')
    return asShares(left, binary('+', constant(1), unary('exp', unary('neg', right.arg))));
  return op === '/' ? asShares(left, right) : undefined;
}
