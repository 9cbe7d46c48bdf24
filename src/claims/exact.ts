/**
 * Formulas in exact arithmetic, for relations whose sides agree within their error. Numbers are the decimals that
 * they print as. Whatever is measured or transcendental is a symbol, which cancels only against itself.
 */
import { Fraction } from 'fraction.js';
import * as wide from '../base/wide.js';
import { printFormula } from '../formula/print.js';
import type { Comparison, Formula, Operator } from '../formula/tree.js';
import { evaluate, statewise, sumOverStates, type Scope } from './evaluate.js';

/** A rational number, or a symbol. */
export type Exact = Fraction | string;

/** Longer numbers and higher powers stay symbols. */
const [MOST_DIGITS, HIGHEST_POWER] = [5000, 16];

export function decimal(x: wide.Wide): Exact {
  const text = typeof x === 'number' ? x.toExponential() : wide.format(x, 15);
  const [, whole, part = '', power] = /^(-?\d)\.?(\d+)?e(.+)$/.exec(text) ?? [];
  const exponent = Number(power) - part.length;
  if (!(Math.abs(exponent) <= MOST_DIGITS)) return text;
  return new Fraction(BigInt(whole + part)).mul(new Fraction(10).pow(exponent));
}

const is = (x: Exact | undefined, value: number): boolean => typeof x === 'object' && x.equals(value);
const textOf = (x: Exact): string => (typeof x === 'string' ? x : x.toFraction());

function rational(op: Operator, x: Fraction, y: Fraction = x): Fraction | undefined {
  if (op === 'neg' || op === 'abs') return x[op]();
  if (op === '+') return x.add(y);
  if (op === '-') return x.sub(y);
  if (op === '*') return x.mul(y);
  if (op === '/' && !is(y, 0)) return x.div(y);
  if (op === '^' && y.d === 1n && y.abs().lte(HIGHEST_POWER) && (y.gt(0) || !is(x, 0))) return x.pow(y);
  if (op === 'min' || op === 'max') return x.lt(y) === (op === 'min') ? x : y;
  if (
    is(x, 0) &&
    ['sqrt', 'sin', 'tanh', 'atan', 'sinh', 'erf', 'log1p', 'expm1', 'asinh', 'logerfc'].includes(op)
  )
    return x;
  if (is(x, 0) && ['exp', 'cos', 'cosh', 'erfc'].includes(op)) return new Fraction(1);
  return op === 'log' && is(x, 1) ? new Fraction(0) : undefined;
}

function symbolic(op: Operator, x: Exact, y?: Exact): Exact {
  if (op === '*' && (is(x, 0) || is(y, 0))) return new Fraction(0);
  if (op === '/' && is(x, 0) && !is(y, 0)) return x;
  if (op === '-' && x === y) return new Fraction(0);
  if ((op === 'min' || op === 'max') && x === y) return x;
  if (y !== undefined && ((op === '+' && is(x, 0)) || (op === '*' && is(x, 1)))) return y;
  if (((op === '+' || op === '-') && is(y, 0)) || ((op === '*' || op === '/') && is(y, 1))) return x;
  return `${op}(${textOf(x)}, ${textOf(y ?? '')})`;
}

function applied(op: Operator, x: Exact, y?: Exact): Exact {
  return (typeof x === 'object' && typeof y !== 'string' && rational(op, x, y)) || symbolic(op, x, y);
}

export interface ExactScope extends Scope {
  /** A name as a decimal, if the case states it or an equality gives it, and otherwise as a symbol. */
  readExactly(name: string): readonly Exact[];
}

/** The symbol for what is measured in one state at one step or time. */
export const symbolAt = ({ place: { k, t } }: Scope, text: string, s: number): string =>
  `${text}[${s}, ${wide.format(k ?? t ?? 0, 15)}]`;

export function evaluateExactly(formula: Formula, scope: ExactScope): readonly Exact[] {
  if (formula.kind === 'number') return [decimal(formula.value)];
  if (formula.kind === 'name') return scope.readExactly(formula.name);
  const { op } = formula;
  if (op === 'next' || op === 'first') return evaluateExactly(formula.args[0], scope[op]());
  if (op === 'sum_k' && scope.place.k !== 0)
    return evaluate(formula, scope).map((_, s) => symbolAt(scope, printFormula(formula), s));
  const args = formula.args.map((arg) => evaluateExactly(arg, scope));
  if (op === 'sum_k') return args[0];
  if (op === 'sum' || op === 'mean') {
    const total = sumOverStates(args[0], scope.states, (x, y) => applied('+', x, y));
    return [op === 'sum' ? total : applied('/', total, decimal(scope.states))];
  }
  if (args.length === 1 && op !== 'min' && op !== 'max') return args[0].map((x) => applied(op, x));
  return statewise(args, (x, y) => applied(op, x, y));
}

/** False also where the difference of the sides is a symbol. */
export function holdsExactly(op: Comparison, lhs: Exact, rhs: Exact): boolean {
  const difference = applied('-', lhs, rhs);
  if (typeof difference === 'string') return false;
  const sign = difference.compare(0);
  return op === '!=' ? sign !== 0 : op.includes(['<', '=', '>'][sign + 1]);
}
