import type { Term } from './term.js';
import type { Arithmetic, Operator, SmoothFunction } from './tree.js';

export function constant(value: number): Term {
  return { kind: 'constant', value: value + 0 }; // -0 + 0 is 0
}

export function isConstant(term: Term, value: number): boolean {
  return term.kind === 'constant' && term.value === value;
}

/** An operator's value at plain numbers. */
export function calculate(op: Operator, values: readonly number[]): number {
  const [x, y] = values;
  switch (op) {
    case '+':
      return x + y;
    case '-':
      return x - y;
    case '*':
      return x * y;
    case '/':
      return x / y;
    case '^':
      return x ** y;
    case 'neg':
      return -x;
    case '<':
      return Number(x < y);
    case '<=':
      return Number(x <= y);
    case '>':
      return Number(x > y);
    case '>=':
      return Number(x >= y);
    case '==':
      return Number(x === y);
    case '!=':
      return Number(x !== y);
    case 'and':
      return Number(values.every((value) => value !== 0));
    case 'min':
    case 'max':
      return Math[op](...values);
    case 'sigmoid':
      return 1 / (1 + Math.exp(-x));
    default:
      return Math[op](x);
  }
}

export function unary(op: SmoothFunction | 'neg', arg: Term): Term {
  if (arg.kind === 'constant') return constant(calculate(op, [arg.value]));
  return op === 'neg' && arg.kind === 'unary' && arg.op === 'neg' ? arg.arg : { kind: 'unary', op, arg };
}

/** z, if the term is 1 + exp(z). */
function logisticExponent(term: Term): Term | undefined {
  if (term.kind !== 'binary' || term.op !== '+') return undefined;
  const [one, other] = isConstant(term.left, 1) ? [term.left, term.right] : [term.right, term.left];
  return isConstant(one, 1) && other.kind === 'unary' && other.op === 'exp' ? other.arg : undefined;
}

/** Whether two terms are written alike, looking no more than `depth` operations down. */
function isSame(x: Term, y: Term, depth = 8): boolean {
  if (x === y || depth === 0) return x === y;
  if (x.kind === 'unary') return y.kind === 'unary' && x.op === y.op && isSame(x.arg, y.arg, depth - 1);
  if (x.kind !== 'binary') return x.kind === 'constant' && isConstant(y, x.value);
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
    return constant(calculate(op, [left.value, right.value]));
  }
  if (isAbsorbed(op, left, right)) return constant(op === '^' ? 1 : 0);
  const neutral = op === '+' || op === '-' ? 0 : 1;
  if (isConstant(right, neutral)) return left;
  if (isConstant(left, neutral) && (op === '+' || op === '*')) return right;
  if (isConstant(left, 0) && op === '-') return unary('neg', right);
  // Written out, the logistic function has the gradient infinity/infinity in its tail.
  const exponent = op === '/' && logisticExponent(right);
  if (exponent) return binary('*', left, unary('sigmoid', unary('neg', exponent)));
  return { kind: 'binary', op, left, right };
}
