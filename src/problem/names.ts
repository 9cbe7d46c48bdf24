import { quoted, suggestion } from '../base/suggest.js';
import { FORMULA_LIMITS } from '../formula/parse.js';
import { FUNCTIONS } from '../formula/spelling.js';
import type { Formula, Operator } from '../formula/tree.js';
import { ProblemError } from './fault.js';
import { LIMITS } from './limits.js';
import type { PerState, Problem } from './problem.js';

/** The extent of a formula with each `let` written out. */
interface Extent {
  readonly size: number;
  readonly depth: number;
}

const LEAF: Extent = { size: 1, depth: 1 };

function explainUnknown(name: string, problem: Problem, known: string[]): string {
  if (problem.definitions.some((definition) => definition.name === name)) {
    return `${quoted(name)} is not yet defined. Put each definition before those that use it.`;
  }
  if (name === 'x')
    return 'these states have no value x. Use s, the index, or give states as {from, to, count}.';
  if (name === 'rest') return 'rest is not a number. It stands alone, as one probability of a row.';
  if (FUNCTIONS.includes(name as Operator)) return `${name} is a function. Write ${name}(...).`;
  const unknown = `unknown name ${quoted(name)}.`;
  if (name === 'e') return `${unknown} Write exp(z) for e^z.`;
  if (name === 'gamma' || name === 'tau' || name === 'beta') {
    return `${unknown} Formulas do not see it: add "${name}: ${problem[name]}" under let.`;
  }
  const s = problem.states.indexOf(name);
  return s < 0
    ? `${unknown} ${suggestion(name, known)}`
    : `${unknown} Formulas know that state by its index, ${s}.`;
}

/** Checks that every formula uses known names and is within the limits, before any state is compiled. */
export function checkNamesAndSizes(problem: Problem, hasValues: boolean): void {
  const { states, actions, definitions, reward, motion } = problem;
  const known = new Map([...actions, 's', ...(hasValues ? ['x'] : []), 'pi'].map((name) => [name, LEAF]));
  let tableSize = 0;

  const check = (whole: Formula, label: string, copies: number): Extent => {
    const fail = (message: string): never => {
      throw new ProblemError(whole, `${label}: ${message}`);
    };
    const measure = (formula: Formula): Extent => {
      tableSize += copies;
      if (formula.kind === 'number') return LEAF;
      if (formula.kind === 'name') {
        return known.get(formula.name) ?? fail(explainUnknown(formula.name, problem, [...known.keys()]));
      }
      let [size, depth] = [1, 0];
      for (const arg of formula.args) {
        const extent = measure(arg);
        size += extent.size;
        depth = Math.max(depth, extent.depth);
      }
      return { size, depth: depth + 1 };
    };
    const { size, depth } = measure(whole);
    if (size > LIMITS.expandedSize || depth > FORMULA_LIMITS.depth) {
      const limit = `${LIMITS.expandedSize} operations, or ${FORMULA_LIMITS.depth} deep`;
      fail(`with each let written out, it is over the limit of ${limit}. Simplify it.`);
    }
    if (tableSize > LIMITS.tableSize) {
      fail(
        `all states together are over the limit of ${LIMITS.tableSize} terms. Use fewer states or shorter formulas.`,
      );
    }
    // Looking a let up takes as much stack as a few operations.
    return { size, depth: depth + 2 };
  };
  const checkEach = <T>(table: PerState<T>, visit: (value: T, copies: number) => unknown): void => {
    if ('all' in table) visit(table.all, states.length);
    else for (const value of table.each) visit(value, 1);
  };

  checkEach(problem.init, (init) => (tableSize += init === 'optimal' ? 0 : init.length * actions.length));
  for (const { name, formula } of definitions) known.set(name, check(formula, `let ${name}`, states.length));
  checkEach(reward, (formula, copies) => check(formula, 'reward', copies));
  if (motion?.kind === 'dynamics') {
    check(motion.mean, 'dynamics.mean', states.length);
    check(motion.std, 'dynamics.std', states.length);
  } else if (motion) {
    checkEach(motion.rows, (row, copies) => {
      for (const { target, value } of row) {
        if (typeof target !== 'number') check(target, motion.kind, copies);
        if (value !== 'rest') check(value, motion.kind, copies);
      }
    });
  }
}
