/** A claim's `let`: named formulas over its scene, which may use one another. */
import { InputError } from '../base/errors.js';
import { getOrAdd } from '../base/lazy.js';
import { parseFormula } from '../formula/parse.js';
import { apply, type Formula } from '../formula/tree.js';

export type Definitions = Readonly<Record<string, string | number>>;

/** Each `let` can double a formula. */
const MOST_TERMS = 10_000;

/** A function that writes out the definitions in a formula. It throws InputError for a cycle. */
export function expander(definitions: Definitions = {}): (formula: Formula) => Formula {
  const known = new Map<string, Formula>();
  const sizes = new Map<Formula, number>();

  function expand(formula: Formula, within: readonly string[]): Formula {
    if (formula.kind === 'apply') {
      const args = formula.args.map((arg) => expand(arg, within));
      const size = args.reduce((total, arg) => total + (sizes.get(arg) ?? 1), 1);
      if (size > MOST_TERMS)
        throw new InputError(
          `with each let written out, it is over the limit of ${MOST_TERMS} terms. Simplify it.`,
        );
      const expanded = apply(formula.op, ...args);
      sizes.set(expanded, size);
      return expanded;
    }
    if (formula.kind === 'number' || !Object.hasOwn(definitions, formula.name)) return formula;
    const { name } = formula;
    if (within.includes(name)) {
      const cycle = [...within.slice(within.indexOf(name)), name].join(' -> ');
      throw new InputError(`the lets form a cycle: ${cycle}. Define one of them without the next.`);
    }
    return getOrAdd(known, name, () => expand(parseFormula(String(definitions[name])), [...within, name]));
  }
  return (formula) => expand(formula, []);
}
