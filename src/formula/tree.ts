/** A formula as written: the one form in which files, generators and claims hold mathematics. */
export type Formula =
  /** `written` keeps a decimal that has more digits than `value` can hold. */
  | { readonly kind: 'number'; readonly value: number; readonly written?: string }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'apply'; readonly op: Operator; readonly args: readonly Formula[] };

export const SMOOTH_FUNCTIONS = [
  'exp',
  'log',
  'sqrt',
  'sin',
  'cos',
  'tanh',
  'atan',
  'sigmoid',
  'softplus',
  'cosh',
  'sinh',
  'erf',
  'log1p',
  'expm1',
  'asinh',
  'erfc',
  'logerfc',
] as const;
export const KINKED_FUNCTIONS = ['min', 'max', 'abs'] as const;
/** Only claims have these: two run over the states, and three along a run. */
export const CLAIM_FUNCTIONS = ['sum', 'mean', 'next', 'first', 'sum_k'] as const;
export const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='] as const;

export type SmoothFunction = (typeof SMOOTH_FUNCTIONS)[number];
export type Comparison = (typeof COMPARISONS)[number];
/** `logaddexp(x, y)` is log(exp(x) + exp(y)). */
export type Arithmetic = '+' | '-' | '*' | '/' | '^' | 'logaddexp';

/** `neg` is the unary minus. Comparisons and `and` give 1 or 0. `min` and `max` take any number of arguments. */
export type Operator =
  | Arithmetic
  | 'neg'
  | 'and'
  | Comparison
  | SmoothFunction
  | (typeof KINKED_FUNCTIONS)[number]
  | (typeof CLAIM_FUNCTIONS)[number];

/** Negative values are numbers, not `neg` of a number. */
export function num(value: number): Formula {
  return { kind: 'number', value };
}

export function name(identifier: string): Formula {
  return { kind: 'name', name: identifier };
}

export function apply(op: Operator, ...args: Formula[]): Formula {
  return { kind: 'apply', op, args };
}

/** Every name that a formula mentions. */
export function namesIn(formula: Formula, found = new Set<string>()): Set<string> {
  if (formula.kind === 'name') found.add(formula.name);
  if (formula.kind === 'apply') for (const arg of formula.args) namesIn(arg, found);
  return found;
}

/** A formula with each name replaced. */
export function substitute(formula: Formula, replace: (identifier: string) => Formula): Formula {
  if (formula.kind === 'number') return formula;
  if (formula.kind === 'name') return replace(formula.name);
  return apply(formula.op, ...formula.args.map((arg) => substitute(arg, replace)));
}

/** The outermost parts of a formula that apply one of some operators. */
export function callsIn(formula: Formula, ops: readonly Operator[]): Extract<Formula, { kind: 'apply' }>[] {
  if (formula.kind !== 'apply') return [];
  return ops.includes(formula.op) ? [formula] : formula.args.flatMap((arg) => callsIn(arg, ops));
}
