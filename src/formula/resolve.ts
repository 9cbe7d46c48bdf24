import { InputError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { quoted } from '../base/suggest.js';
import { binary, constant, isAbsorbed, realOf } from './fold.js';
import { isBounded, power } from './intervals/interval.js';
import { printFormula } from './print.js';
import { decimal, operate, rangeOf } from './real.js';
import { stableBinary, stableUnary } from './stable/operations.js';
import type { Constant, Term } from './term.js';
import {
  CLAIM_FUNCTIONS,
  SMOOTH_FUNCTIONS,
  apply,
  num,
  type Formula,
  type Operator,
  type SmoothFunction,
} from './tree.js';

export interface Scope {
  lookUp(name: string): Term;
  /** Told of each x that is folded out of 0*x and the like: the result stands only where x is defined. */
  discard?(term: Term): void;
}

/** abs, min, max or a comparison of something that depends on the action. */
export class KinkError extends InputError {
  constructor(
    readonly op: Operator,
    /** Terms that change sign at the kink. */
    readonly switches: readonly Term[],
    message: string,
  ) {
    super(message);
  }
}

function kink(formula: Formula, op: Operator, args: readonly Term[]): KinkError {
  const moving = args.find((arg) => arg.kind !== 'constant') as Term;
  const others = args.filter((arg) => arg !== moving);
  const switches = others.length === 0 ? [moving] : others.map((other) => binary('-', moving, other));
  return new KinkError(op, switches, `${quoted(printFormula(formula))} is not smooth in the action`);
}

/** 1/sin(pi) is 8e15 in doubles. */
function lostInRounding(formula: Formula): InputError {
  return new InputError(
    `${quoted(printFormula(formula))} may be undefined: a constant in it is within rounding error of 0. Write that constant's value out.`,
  );
}

function fold(formula: Formula, op: Operator, args: readonly Constant[]): Term {
  const result = operate(op, args.map(realOf));
  if (Number.isFinite(result.value)) {
    if (!result.unit || isBounded(rangeOf(result))) return constant(result);
    throw lostInRounding(formula);
  }
  const values = args.map(({ value }) => num(value));
  const [written, found] = [printFormula(formula), printFormula(apply(op, ...values))];
  throw new InputError(
    `${quoted(written)} is ${written === found ? '' : `${found}, which is `}not a finite number. ` +
      'Keep its arguments in range; a factor of 0 does not excuse it.',
  );
}

/** Every state shares a formula's numbers, so each is read as a fraction once. */
const literal = memoised(({ value, written }: Extract<Formula, { kind: 'number' }>) =>
  constant(decimal(written ?? value)),
);

/** A formula as a function of the action: names replaced, and all that is free of the action folded. */
export function resolve(formula: Formula, scope: Scope): Term {
  if (formula.kind === 'number') return literal(formula);
  if (formula.kind === 'name') return scope.lookUp(formula.name);
  const { op } = formula;
  if (CLAIM_FUNCTIONS.some((word) => word === op))
    throw new InputError(`${op}(...) belongs in a claim, not in a problem. Write its terms out.`);
  const args = formula.args.map((arg) => resolve(arg, scope));
  if (args.every((arg) => arg.kind === 'constant')) return fold(formula, op, args);
  const [left, right] = args;
  if (op === '+' || op === '-' || op === '*' || op === '/' || op === '^' || op === 'logaddexp') {
    if (op === '/' && right.kind === 'constant' && right.value === 0) {
      throw new InputError(`${quoted(printFormula(formula))} divides by zero. Keep the divisor away from 0.`);
    }
    if (
      op === '/' &&
      right.kind === 'constant' &&
      right.real?.unit &&
      !isBounded(power(right.real.unit.range, -1))
    )
      throw lostInRounding(formula);
    if (isAbsorbed(op, left, right)) scope.discard?.({ kind: 'binary', op, left, right });
    return stableBinary(op, left, right);
  }
  if (op === 'neg' || SMOOTH_FUNCTIONS.includes(op as SmoothFunction)) {
    return stableUnary(op as SmoothFunction | 'neg', left);
  }
  throw kink(formula, op, args);
}
