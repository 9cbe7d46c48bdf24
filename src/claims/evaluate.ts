import { UnresolvedError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { erf, ERF_SLOPE, sigmoid } from '../base/special.js';
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Formula, Operator } from '../formula/tree.js';
import * as estimates from './estimate.js';
import { estimate, type Estimate } from './estimate.js';

/** The value of a name or a formula: one estimate, or one for each state. */
export type Reading = readonly Estimate[];

/** A single estimate stands for every state. */
export function entry<T>(reading: readonly T[], index: number): T {
  return reading[reading.length === 1 ? 0 : index];
}

/** Combines readings state by state. A single reading is combined over its states, as in max(V). */
export function statewise<T>(readings: readonly (readonly T[])[], combine: (x: T, y: T) => T): readonly T[] {
  if (readings.length === 1) return [readings[0].reduce((x, y) => combine(x, y))];
  return readings.reduce((left, right) => {
    const combined: T[] = [];
    for (let s = 0; s < Math.max(left.length, right.length); s++)
      combined.push(combine(entry(left, s), entry(right, s)));
    return combined;
  });
}

/** Numbers from the solver, with the error that two resolutions may share. By default each is its own unit. */
export function measured(values: number | ArrayLike<number>, floor: number, unit?: number): Reading {
  if (typeof values === 'number') return [estimate(values, floor, unit)];
  const reading: Estimate[] = [];
  for (let s = 0; s < values.length; s++) reading.push(estimate(values[s], floor, unit));
  return reading;
}

/** A number that the case gives, free of error. */
export function given(value: Wide): Reading {
  return [estimates.stated(value)];
}

/** A number from a closed form, whose round-off grows with its exponent. */
export function closedForm(value: Wide): Reading {
  const size = wide.abs(value);
  const floor = value === 0 ? 0 : wide.mul(size, 1e-14 * (1 + Math.abs(wide.log(size))));
  return [estimates.stated(value, floor)];
}

const HALF = estimate(0.5);
const expm1 = (x: Estimate): Estimate => estimates.neg(estimates.oneMinusExp(x));

function logaddexp(x: Estimate, y: Estimate): Estimate {
  const [larger, smaller] = wide.compare(x.value, y.value) > 0 ? [x, y] : [y, x];
  return estimates.add(larger, estimates.log1p(estimates.exp(estimates.sub(smaller, larger))));
}

const UNARY: Partial<Record<Operator, (x: Estimate) => Estimate>> = {
  neg: estimates.neg,
  abs: estimates.abs,
  exp: estimates.exp,
  log: estimates.log,
  sqrt: (x) => estimates.pow(x, HALF),
  sin: estimates.gently(Math.sin),
  cos: estimates.gently(Math.cos),
  tanh: estimates.gently(Math.tanh),
  atan: estimates.gently(Math.atan),
  sigmoid: estimates.gently(sigmoid),
  asinh: estimates.gently(Math.asinh),
  erf: estimates.gently(erf, ERF_SLOPE),
  erfc: (x) => estimates.exp(estimates.logerfc(x)),
  logerfc: estimates.logerfc,
  expm1,
  log1p: estimates.log1p,
  softplus: (x) => logaddexp(x, estimate(0)),
  cosh: (x) => estimates.mul(HALF, estimates.add(estimates.exp(x), estimates.exp(estimates.neg(x)))),
  sinh: (x) => estimates.mul(HALF, estimates.sub(expm1(x), expm1(estimates.neg(x)))),
};

const BINARY: Partial<Record<Operator, (x: Estimate, y: Estimate) => Estimate>> = {
  '+': estimates.add,
  '-': estimates.sub,
  '*': estimates.mul,
  '/': estimates.div,
  '^': estimates.pow,
  logaddexp,
  and: estimates.mul,
  min: estimates.min,
  max: estimates.max,
  '<': estimates.compared((sign) => sign < 0),
  '<=': estimates.compared((sign) => sign <= 0),
  '>': estimates.compared((sign) => sign > 0),
  '>=': estimates.compared((sign) => sign >= 0),
  '==': estimates.compared((sign) => sign === 0),
  '!=': estimates.compared((sign) => sign !== 0),
};

/** The names at one point of a case, and the way to other points. */
export interface Scope {
  readonly place: { readonly k?: Wide; readonly t?: Wide };
  readonly states: number;
  /** Throws UnresolvedError where the numerics give no answer. */
  read(name: string): Reading;
  first(): this;
  /** Along a run: the point one step later. */
  next(): this;
  /** Along a run: the points k = 0, 1, 2, ... */
  everyStep(): Iterable<this>;
}

/** The sum over the states. A single value stands for each of them. */
export function sumOverStates<T>(reading: readonly T[], states: number, add: (x: T, y: T) => T): T {
  return Array.from({ length: states }, (_, s) => entry(reading, s)).reduce((x, y) => add(x, y));
}

/** `sum_k` visits every step, and keeps a total for each. */
const MOST_SUMMED_STEPS = 100_000;

function* partialSums(term: Formula, first: Scope): Generator<Reading> {
  let total: Reading | undefined;
  for (const step of first.everyStep()) {
    const reading = evaluate(term, step);
    yield (total = total ? statewise([total, reading], estimates.add) : reading);
  }
}

/** For the first point of a run and a formula: its sums over 0 to k, as far as they have been asked for. */
const partialSumsOf = memoised((first: Scope) =>
  memoised((term: Formula) => ({ known: [] as Reading[], later: partialSums(term, first) })),
);

function sumOverSteps(term: Formula, scope: Scope): Reading {
  const k = wide.toNumber(scope.place.k ?? 0);
  if (k > MOST_SUMMED_STEPS) throw new UnresolvedError(`sum_k adds up at most ${MOST_SUMMED_STEPS} steps.`);
  const { known, later } = partialSumsOf(scope.first())(term);
  while (known.length <= k) {
    const { done, value } = later.next();
    if (done) throw new UnresolvedError('sum_k cannot follow the run any further.');
    known.push(value);
  }
  return known[k];
}

/** Evaluates state by state. `min` and `max` of a single argument run over the states, as `sum` and `mean` do. */
export function evaluate(formula: Formula, scope: Scope): Reading {
  if (formula.kind === 'number') return given(formula.value);
  if (formula.kind === 'name') return scope.read(formula.name);
  const { op } = formula;
  const [first, second] = formula.args;
  if (op === 'next' || op === 'first') return evaluate(first, scope[op]());
  if (op === 'sum_k') return sumOverSteps(first, scope);
  if (op === '-' && first.kind === 'number' && first.value === 1) {
    if (second.kind === 'apply' && second.op === 'exp')
      return evaluate(second.args[0], scope).map(estimates.oneMinusExp);
  }
  const args = formula.args.map((arg) => evaluate(arg, scope));
  if (op === 'sum' || op === 'mean') {
    const total = sumOverStates(args[0], scope.states, estimates.add);
    return [op === 'sum' ? total : estimates.div(total, estimate(scope.states))];
  }
  const combine = BINARY[op];
  return combine ? statewise(args, combine) : args[0].map(UNARY[op] as (x: Estimate) => Estimate);
}
