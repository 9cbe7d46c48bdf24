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
  const args = formula.args.map((arg) => evaluate(arg, read));
  const combine = BINARY[formula.op];
  return combine ? statewise(args, combine) : args[0].map(UNARY[formula.op] as (x: Estimate) => Estimate);
}
