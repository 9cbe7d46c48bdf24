import { memoised } from '../../base/lazy.js';
import { apply, num, type Formula } from '../../formula/tree.js';
import { exact } from './decimals.js';

/**
 * offset + sum of factor * atom, where an atom is a name or a nonlinear operation. In this normal form the
 * ways to write one formula coincide, and a factor of 1 or an offset of 0 is a number that can be moved.
 */
export interface Linear {
  readonly offset: number;
  readonly terms: readonly Summand[];
}

export interface Summand {
  readonly factor: number;
  readonly atom: Formula;
}

const single = (atom: Formula, factor = 1): Linear => ({ offset: 0, terms: [{ factor, atom }] });

function scaled({ offset, terms }: Linear, by: number): Linear {
  const times = (value: number): number =>
    Math.abs(by) === 1 || value === 0 || value === 1 ? value * by : exact(value * by);
  return { offset: times(offset), terms: terms.map(({ factor, atom }) => ({ factor: times(factor), atom })) };
}

const keyOf = memoised((atom: Formula) => JSON.stringify(atom));

/** The operands of a chain of + and -, each with its sign. Adding them in pairs would take quadratic time. */
function operandsOf(formula: Formula): Linear[] {
  if (formula.kind !== 'apply' || (formula.op !== '+' && formula.op !== '-')) return [toLinear(formula)];
  const [operands, last] = [operandsOf(formula.args[0]), toLinear(formula.args[1])];
  operands.push(formula.op === '+' ? last : scaled(last, -1));
  return operands;
}

function sum(operands: readonly Linear[]): Linear {
  const offset = operands.map((operand) => operand.offset).reduce((x, y) => (x && y ? exact(x + y) : x + y));
  const merged = new Map<string, Summand>();
  for (const { factor, atom } of operands.flatMap(({ terms }) => terms)) {
    const key = keyOf(atom);
    const earlier = merged.get(key);
    merged.set(key, { factor: earlier ? exact(earlier.factor + factor) : factor, atom });
  }
  const terms = [...merged.keys()].sort().flatMap((key) => merged.get(key) ?? []);
  return { offset, terms };
}

/** Splits c * atom into c and the atom; any other form is its own atom. */
function factored(form: Linear): Summand {
  return form.offset === 0 && form.terms.length === 1 ? form.terms[0] : { factor: 1, atom: fromLinear(form) };
}

function product(left: Linear, right: Linear): Linear {
  if (left.terms.length === 0) return scaled(right, left.offset);
  if (right.terms.length === 0) return scaled(left, right.offset);
  const [p, q] = [factored(left), factored(right)];
  return single(apply('*', p.atom, q.atom), exact(p.factor * q.factor));
}

function quotient(left: Linear, right: Linear): Linear {
  if (right.terms.length === 0) return scaled(left, exact(1 / right.offset));
  const top = left.terms.length === 0 ? { factor: left.offset, atom: num(1) } : factored(left);
  return single(apply('/', top.atom, fromLinear(right)), top.factor);
}

function collect(formula: Formula): Linear {
  if (formula.kind === 'number') return { offset: formula.value, terms: [] };
  if (formula.kind === 'name') return single(formula);
  if (formula.op === '+' || formula.op === '-') return sum(operandsOf(formula));
  const args = formula.args.map((arg) => toLinear(arg));
  if (formula.op === 'neg') return scaled(args[0], -1);
  if (formula.op === '*') return product(args[0], args[1]);
  if (formula.op === '/') return quotient(args[0], args[1]);
  return single(apply(formula.op, ...args.map(fromLinear)));
}

export const toLinear: (formula: Formula) => Linear = memoised((formula) => {
  const { offset, terms } = collect(formula);
  return { offset: offset + 0, terms: terms.filter(({ factor }) => factor !== 0) }; // -0 + 0 is 0
});

function multiple(factor: number, atom: Formula): Formula {
  if (Math.abs(factor) === 1) return factor === 1 ? atom : apply('neg', atom);
  return apply('*', num(factor), atom);
}

export function fromLinear({ offset, terms }: Linear): Formula {
  const [first, ...others] = terms.filter(({ factor }) => factor !== 0);
  if (!first) return num(offset);
  const total = others.reduce(
    (left, { factor, atom }) => apply(factor < 0 ? '-' : '+', left, multiple(Math.abs(factor), atom)),
    multiple(first.factor, first.atom),
  );
  return offset === 0 ? total : apply(offset < 0 ? '-' : '+', total, num(Math.abs(offset)));
}

export function normalise(formula: Formula): Formula {
  return fromLinear(toLinear(formula));
}
