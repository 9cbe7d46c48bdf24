import { areEqual } from '../base/arrays.js';
import { InputError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { quoted } from '../base/suggest.js';
import { binary, constant, isAbsorbed, isSame, realOf, unary } from './fold.js';
import { isBounded, power } from './intervals/interval.js';
import { printFormula } from './print.js';
import { decimal, operate, rangeOf, type Real } from './real.js';
import { stableBinary, stableUnary } from './stable/operations.js';
import { argumentsOf, coordinatesOf, nodesOf, type Constant, type Term } from './term.js';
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
  /** What each part of a formula was resolved to last time. A part that stays the same then stays one term. */
  readonly last?: Map<Formula, { readonly args: readonly Term[]; readonly term: Term }>;
}

type Application = Extract<Formula, { op: Operator }>;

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

/** A constant that a double cannot hold, or tell from 0. */
class OutOfRange extends InputError {}

/** 1/sin(pi) is 8e15 in doubles. */
function lostInRounding(formula: Formula): InputError {
  return new OutOfRange(
    `${quoted(printFormula(formula))} may be undefined: a constant in it is within rounding error of 0. Write that constant's value out.`,
  );
}

const tooLarge = (formula: Formula): InputError =>
  new InputError(
    `${quoted(printFormula(formula))} has an argument that is not a finite number. Keep it in range.`,
  );

const isInRange = (x: Real): boolean => Number.isFinite(x.value) && (!x.unit || isBounded(rangeOf(x)));

function fold(formula: Formula, op: Operator, args: readonly Constant[]): Term {
  const result = operate(op, args.map(realOf));
  if (isInRange(result)) return constant(result);
  if (Number.isFinite(result.value)) throw lostInRounding(formula);
  const values = args.map(({ value }) => num(value));
  const [written, found] = [printFormula(formula), printFormula(apply(op, ...values))];
  throw new OutOfRange(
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
  try {
    return resolveParts(formula, scope, false);
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
    // log(1 + exp(1000)) is 1000. It needs the rewriting that a function of the action gets.
    const term = released(resolveParts(formula, scope, true));
    if (term && nodesOf([term]).every(isUsable)) return term;
    throw error;
  }
}

const SATURATING: readonly Operator[] = [
  'exp',
  'expm1',
  'sinh',
  'cosh',
  'sigmoid',
  'softplus',
  'tanh',
  'erf',
  'erfc',
];

/** A constant as c^1, which nothing folds or looks into. */
const held = (term: Constant): Term => ({ kind: 'binary', op: '^', left: term, right: constant(1) });

const isUsable = (term: Term): boolean => term.kind !== 'constant' || isInRange(realOf(term));

/** A term with its held constants folded. One may overflow, as in tanh(exp(1000)), but none may be undefined. */
const released: (term: Term) => Term | undefined = memoised((term: Term): Term | undefined => {
  if (term.kind === 'constant' || term.kind === 'action') return term;
  const args = argumentsOf(term).map(released);
  if (!args.every((arg) => arg !== undefined)) return undefined;
  const folded = term.kind === 'unary' ? unary(term.op, args[0]) : binary(term.op, args[0], args[1]);
  const mayOverflow = SATURATING.includes(term.op) || !args.every(isUsable);
  return isUsable(folded) || (mayOverflow && !Number.isNaN((folded as Constant).value)) ? folded : undefined;
});

/** If `holds`, an exponential or a saturating function of a constant is left unfolded. */
function resolveParts(formula: Formula, scope: Scope, holds: boolean): Term {
  if (formula.kind === 'number') return literal(formula);
  if (formula.kind === 'name') return scope.lookUp(formula.name);
  const { op } = formula;
  if (CLAIM_FUNCTIONS.some((word) => word === op))
    throw new InputError(`${op}(...) belongs in a claim, not in a problem. Write its terms out.`);
  const args = formula.args.map((arg) => resolveParts(arg, scope, holds));
  if (holds || !scope.last) return applied(formula, args, scope, holds);
  const last = scope.last.get(formula);
  if (last && areEqual(last.args, args)) return last.term;
  const made = applied(formula, args, scope, holds);
  const term = last && isSame(made, last.term, 1) ? last.term : made;
  // Where the action is folded away, the scope must be told each time.
  if (made.kind !== 'constant' || args.every(({ kind }) => kind === 'constant'))
    scope.last.set(formula, { args, term });
  return term;
}

/** A formula's operation on its resolved arguments. */
function applied(formula: Application, args: readonly Term[], scope: Scope, holds: boolean): Term {
  const { op } = formula;
  const [left, right] = args;
  if (holds && left.kind === 'constant' && SATURATING.includes(op))
    return unary(op as SmoothFunction, held(left));
  if (args.every((arg) => arg.kind === 'constant')) return fold(formula, op, args);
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
  const folded = holds ? args.map((arg) => released(arg) ?? arg) : args;
  if (folded.every((arg) => arg.kind === 'constant') && folded.every(isUsable))
    return fold(formula, op, folded);
  throw holds && coordinatesOf(args).length === 0 ? tooLarge(formula) : kink(formula, op, args);
}
