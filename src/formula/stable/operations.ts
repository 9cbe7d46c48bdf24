/**
 * The operations of a formula, as terms in which no part overflows, underflows or cancels where the whole does not.
 * A term is defined where the formula is, and is left as it was written unless it needs another form.
 */
import { binary, constant, isConstant, unary } from '../fold.js';
import { magnitude } from '../intervals/interval.js';
import type { Term } from '../term.js';
import type { Arithmetic, SmoothFunction } from '../tree.js';
import { uncancelled } from './gaps.js';
import { rangeOf, signOf } from './range.js';
import {
  combine,
  isExtreme,
  MODERATE,
  overflows,
  partsOf,
  raise,
  scaledOf,
  share,
  termOf,
  underflows,
} from './scaled.js';
import { simplified, withoutAsymptotes } from './sums.js';

const HALF = constant(0.5);

const isLarge = (term: Term): boolean => !(magnitude(rangeOf(term)) <= Math.exp(MODERATE));

function log(arg: Term): Term {
  const x = scaledOf(arg);
  if (!isExtreme(x) || signOf(x.factor) < 0) return unary('log', uncancelled(arg));
  return simplified(binary('+', unary('log', x.factor), x.exponent));
}

/** A power of a base with no exponent to speak of is `written`. */
function power(base: Term, exponent: Term, written = (x: Term) => binary('^', x, exponent)): Term {
  const isWhole = exponent.kind === 'constant' && Number.isInteger(exponent.value);
  if (base.kind === 'constant' || (isWhole && exponent.value >= 0)) return written(base);
  const x = scaledOf(base);
  if (!isExtreme(x) || (!isWhole && signOf(x.factor) < 0)) return written(uncancelled(base));
  return termOf(raise(x, exponent));
}

function product(left: Term, right: Term): Term {
  if (left.kind === 'constant' || right.kind === 'constant') return binary('*', left, right);
  if (!isLarge(left) && !isLarge(right)) return binary('*', left, right);
  const [x, y] = [scaledOf(left), scaledOf(right)];
  if ((overflows(x) && underflows(y)) || (underflows(x) && overflows(y))) return termOf(combine('*', x, y));
  return binary('*', isLarge(right) ? uncancelled(left) : left, isLarge(left) ? uncancelled(right) : right);
}

function quotient(left: Term, right: Term): Term {
  if (right.kind === 'constant') return binary('/', left, right);
  const y = scaledOf(right);
  if (!isExtreme(y)) return binary('/', left, uncancelled(right));
  const isWhole = !underflows(y) && !overflows(scaledOf(left));
  const above = isWhole ? [{ factor: left, exponent: constant(0) }] : partsOf(left);
  return above.map((x) => termOf(share(x, partsOf(right)))).reduce((x, y) => binary('+', x, y));
}

/** Whether softplus or a root is among the last few summands. Each partial sum is looked at, so that is enough. */
function hasAsymptote(term: Term, depth = 5): boolean {
  if (term.kind === 'unary' && (term.op === 'softplus' || term.op === 'sqrt')) return true;
  if (depth === 0 || term.kind === 'action' || term.kind === 'constant') return false;
  if (term.kind === 'unary') return term.op === 'neg' && hasAsymptote(term.arg, depth - 1);
  return hasAsymptote(term.left, depth - 1) || hasAsymptote(term.right, depth - 1);
}

export function stableUnary(op: SmoothFunction | 'neg', arg: Term): Term {
  if (op === 'log') return log(arg);
  if (op === 'sqrt') return power(arg, HALF, (x) => unary(op, x));
  // log1p stays only where it is defined everywhere, so every check of a logarithm's argument finds a log.
  if (op === 'log1p' && !(rangeOf(arg).lo > -0.999 && !overflows(scaledOf(arg))))
    return log(binary('+', constant(1), arg));
  if (op === 'asinh' && overflows(scaledOf(arg)) && rangeOf(arg).lo >= 0)
    return log(binary('+', arg, binary('^', binary('+', constant(1), binary('*', arg, arg)), HALF)));
  return unary(op, arg);
}

export function stableBinary(op: Arithmetic, left: Term, right: Term): Term {
  const written = binary(op, left, right);
  if (written.kind !== 'binary' || written === left || written === right) return written;
  if (op === '*') return product(left, right);
  if (op === '/') return quotient(left, right);
  if (op === '^') return isConstant(right, 0.5) ? stableUnary('sqrt', left) : power(left, right);
  return hasAsymptote(written) ? withoutAsymptotes(written) : written;
}
