import { decimal, equal, operate, type Real } from './real.js';
import type { Constant, Term } from './term.js';
import type { Arithmetic, SmoothFunction } from './tree.js';

/** A double stands for its shortest decimal. */
export function constant(x: number | Real): Constant {
  if (typeof x === 'number') return { kind: 'constant', value: x + 0 }; // -0 + 0 is 0
  return { kind: 'constant', value: x.value + 0, real: x };
}

export function realOf(term: Constant): Real {
  return term.real ?? decimal(term.value);
}

/** Whether a term is exactly this decimal. */
export function isConstant(term: Term, value: number): boolean {
  return term.kind === 'constant' && term.value === value && (!term.real || equal(term.real, decimal(value)));
}

export function unary(op: SmoothFunction | 'neg', arg: Term): Term {
  if (arg.kind === 'constant') return constant(operate(op, [realOf(arg)]));
  return op === 'neg' && arg.kind === 'unary' && arg.op === 'neg' ? arg.arg : { kind: 'unary', op, arg };
}

/** Whether two terms are written alike, looking no more than `depth` operations down. */
export function isSame(x: Term, y: Term, depth = 8): boolean {
  if (x === y || depth === 0) return x === y;
  if (x.kind === 'unary') return y.kind === 'unary' && x.op === y.op && isSame(x.arg, y.arg, depth - 1);
  if (x.kind === 'action') return y.kind === 'action' && x.coordinate === y.coordinate;
  if (x.kind === 'constant')
    return y.kind === 'constant' && x.value === y.value && equal(realOf(x), realOf(y));
  if (y.kind !== 'binary' || x.op !== y.op) return false;
  return isSame(x.left, y.left, depth - 1) && isSame(x.right, y.right, depth - 1);
}

/** Whether `left op right` has one value wherever it is defined: 0*x, x*0, 0/x, x - x, x^0 and 1^x. */
export function isAbsorbed(op: Arithmetic, left: Term, right: Term): boolean {
  if (op === '-') return isSame(left, right);
  if (op === '^') return isConstant(right, 0) || isConstant(left, 1);
  return (op === '*' && isConstant(right, 0)) || ((op === '*' || op === '/') && isConstant(left, 0));
}

/** `left op right`, without the parts that do nothing. */
export function binary(op: Arithmetic, left: Term, right: Term): Term {
  if (left.kind === 'constant' && right.kind === 'constant') {
    return constant(operate(op, [realOf(left), realOf(right)]));
  }
  if (op === 'logaddexp') {
    const [x, y] = right.kind === 'constant' ? [right, left] : [left, right];
    return x.kind === 'constant'
      ? binary('+', x, unary('softplus', binary('-', y, x)))
      : { kind: 'binary', op, left, right };
  }
  if (isAbsorbed(op, left, right)) return constant(op === '^' ? 1 : 0);
  const neutral = op === '+' || op === '-' ? 0 : 1;
  if (isConstant(right, neutral)) return left;
  if (isConstant(left, neutral) && (op === '+' || op === '*')) return right;
  if (isConstant(left, 0) && op === '-') return unary('neg', right);
  return { kind: 'binary', op, left, right };
}
