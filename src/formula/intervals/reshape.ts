/** Rewrites of exponentials that keep a term's value and spare its enclosure an infinity over infinity. */
import { binary, constant, unary } from '../fold.js';
import {
  completeSquares,
  isAffine,
  partsOf,
  polynomialPart,
  quadraticOf,
  sumOf,
  weighted,
  type Weighted,
} from './quadratic.js';
import type { Term } from '../term.js';

/** x, if the term is x^2 or x * x. */
export function rootOf(term: Term): Term | undefined {
  if (term.kind !== 'binary') return undefined;
  const { op, left, right } = term;
  if (op === '^') return right.kind === 'constant' && right.value === 2 ? left : undefined;
  const sameAction =
    left.kind === 'action' && right.kind === 'action' && left.coordinate === right.coordinate;
  return op === '*' && (left === right || sameAction) ? left : undefined;
}

/** Whether some polynomial summand of an exponent is neither a constant nor minus a square. */
export function hasStrayPolynomial(exponent: Term): boolean {
  const isStray = ({ weight, term }: Weighted): boolean =>
    term.kind !== 'constant' && !(weight < 0 && rootOf(term)) && quadraticOf(term) !== undefined;
  return weighted(exponent).some(isStray);
}

/** exp(-a^2 + 2 a) as exp(-(a - 1)^2 + 1). */
function asGaussian(exponent: Term): Term | undefined {
  if (!hasStrayPolynomial(exponent)) return undefined;
  const parts = weighted(exponent);
  const squares = completeSquares(polynomialPart(parts));
  const completed = squares && sumOf([...squares, ...parts.filter(({ term }) => !quadraticOf(term))]);
  return completed && !hasStrayPolynomial(completed) ? unary('exp', completed) : undefined;
}

/** The weights and exponents, if a term is a sum of constants and at least one exponential of an affine form. */
function exponentials(sum: Term): Weighted[] | undefined {
  const found: Weighted[] = [];
  for (const { weight, term } of weighted(sum)) {
    if (term.kind === 'constant') found.push({ weight: weight * term.value, term: constant(0) });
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
    unary('exp', sumOf(partsOf(polynomialPart(weighted(binary('-', y, x))))));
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
