/** Rewrites of exponentials that keep a term's value and spare its enclosure an infinity over infinity. */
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

/** Whether some polynomial summand of an exponent is neither a constant nor minus a square. */
export function hasStrayPolynomial(exponent: Term): boolean {
  const isStray = ({ weight, term }: Summand): boolean =>
    term.kind !== 'constant' && !(isNegative(weight) && rootOf(term)) && quadraticOf(term) !== undefined;
  return summandsOf(exponent).some(isStray);
}

/** exp(-a^2 + 2 a) as exp(-(a - 1)^2 + 1). */
function asGaussian(exponent: Term): Term | undefined {
  if (!hasStrayPolynomial(exponent)) return undefined;
  const parts = summandsOf(exponent);
  const squares = completeSquares(polynomialPart(parts));
  const completed = squares && sumOf([...squares, ...parts.filter(({ term }) => !quadraticOf(term))]);
  return completed && !hasStrayPolynomial(completed) ? unary('exp', completed) : undefined;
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
  if (term.kind === 'unary') return term.op === 'exp' ? asGaussian(term.arg) : undefined;
  if (term.kind !== 'binary') return undefined;
  const { op, left, right } = term;
  if (op === '/' && right.kind === 'unary' && right.op === 'exp')
    return binary('*', left, unary('exp', unary('neg', right.arg)));
  if (op === '*' && left.kind !== 'constant' && right.kind === 'unary' && right.op === 'sigmoid')
    return asShares(left, binary('+', constant(1), unary('exp', unary('neg', right.arg))));
  return op === '/' ? asShares(left, right) : undefined;
}
