import { apply, name, namesIn, type Formula, type Operator } from '../../formula/tree.js';
import { fromLinear, toLinear } from './linear.js';
import { without } from './draft.js';

/** The functions that may stand in for another, simplest first. */
const STAND_INS: readonly Operator[] = ['tanh', 'sigmoid', 'cos', 'sin'];

/** The weight of a formula's nonlinear parts and of its uses of the action. Numbers are priced elsewhere. */
export function sizeOf(formula: Formula): number {
  const atomSize = (atom: Formula): number => {
    if (atom.kind !== 'apply') return atom.kind === 'name' ? 10 : 0;
    const rank = STAND_INS.includes(atom.op) ? STAND_INS.indexOf(atom.op) : STAND_INS.length;
    return atom.args.reduce((sum, arg) => sum + sizeOf(arg), 10 + rank);
  };
  return toLinear(formula).terms.reduce((sum, { atom }) => sum + atomSize(atom), 0);
}

function* simplerAtoms(atom: Formula): Generator<Formula> {
  if (atom.kind !== 'apply') return;
  const [action] = namesIn(atom);
  if (action) yield apply('tanh', name(action));
  yield* atom.args.filter((arg) => arg.kind !== 'number');
  if (atom.args.length === 1) yield* STAND_INS.map((op) => apply(op, ...atom.args));
  for (const [i, arg] of atom.args.entries())
    for (const simpler of smallerFormulas(arg)) yield apply(atom.op, ...atom.args.with(i, simpler));
}

/** A longer sum with few distinct factors is of copies. Those go with their coordinates, and not one by one. */
const MOST_TERMS = 12;

/** Formulas with a term fewer, or a plainer function. Some may be unbounded, or no smaller: callers check. */
export function* smallerFormulas(formula: Formula): Generator<Formula> {
  const { offset, terms } = toLinear(formula);
  if (terms.length > MOST_TERMS && new Set(terms.map(({ factor }) => factor)).size <= MOST_TERMS / 2) return;
  if (terms.length > 2) for (const term of terms) yield fromLinear({ offset, terms: [term] });
  for (const i of terms.keys()) yield fromLinear({ offset, terms: without(terms, i) });
  for (const [i, { factor, atom }] of terms.entries())
    for (const simpler of simplerAtoms(atom))
      yield fromLinear({ offset, terms: terms.with(i, { factor, atom: simpler }) });
}
