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

/** Numbers from the solver, with the error that two resolutions may share. */
export function measured(values: number | ArrayLike<number>, floor: number): Reading {
  return typeof values === 'number'
    ? [estimate(values, floor)]
    : Array.from(values, (x) => estimate(x, floor));
}

/** A number that the case gives, free of error. */
export function given(value: Wide): Reading {
  return [estimate(value)];
}

/** A number from a closed form, whose round-off grows with its exponent. */
export function closedForm(value: Wide): Reading {
  const size = wide.abs(value);
  return [estimate(value, value === 0 ? 0 : wide.mul(size, 1e-14 * (1 + Math.abs(wide.log(size)))))];
}

const HALF = estimate(0.5);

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
  sigmoid: estimates.gently((x) => 1 / (1 + Math.exp(-x))),
};

const BINARY: Partial<Record<Operator, (x: Estimate, y: Estimate) => Estimate>> = {
  '+': estimates.add,
  '-': estimates.sub,
  '*': estimates.mul,
  '/': estimates.div,
  '^': estimates.pow,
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

/** Evaluates state by state. `min` and `max` of a single argument run over the states. */
export function evaluate(formula: Formula, read: (name: string) => Reading): Reading {
  if (formula.kind === 'number') return given(formula.value);
  if (formula.kind === 'name') return read(formula.name);
  const [first, second] = formula.args;
  if (formula.op === '-' && first.kind === 'number' && first.value === 1) {
    if (second.kind === 'apply' && second.op === 'exp')
      return evaluate(second.args[0], read).map(estimates.oneMinusExp);
  }
  let result = evaluate(first, read);
  const combine = BINARY[formula.op];
  if (!combine) return result.map(UNARY[formula.op] as (x: Estimate) => Estimate);
  if (formula.args.length === 1) return [result.reduce(combine)];
  for (let index = 1; index < formula.args.length; index++) {
    const [left, right] = [result, evaluate(formula.args[index], read)];
    result = (left.length > 1 ? left : right).map((_, s) => combine(entry(left, s), entry(right, s)));
  }
  return result;
}
