import { quoted, suggestion } from '../base/suggest.js';
import { FORMULA_LIMITS } from '../formula/parse.js';
import { FUNCTIONS } from '../formula/spelling.js';
import type { Formula, Operator } from '../formula/tree.js';
import { ProblemError } from './fault.js';
import { LIMITS } from './limits.js';
import { inState, rewardKey, type PerState, type Problem, type Reward } from './problem.js';
import { checkTargetsAreClear } from './rows.js';
import type { StateScope } from './scope.js';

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
  if (name === 'x' || name === 'x_next')
    return `these states have no value x. Use ${name.replace('x', 's')}, the index, or give states as {from, to, count}.`;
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
export function checkNamesAndSizes(scope: StateScope): void {
  const { problem } = scope;
  const { states, actions, definitions, reward, motion } = problem;
  const ofStates = scope.values ? ['s', 'x', 's_next', 'x_next'] : ['s', 's_next'];
  const known = new Map([...actions, ...ofStates, 'pi'].map((name) => [name, LEAF]));
  // What depends on the next state is compiled once for each move.
  const moves = (s: number): number =>
    !motion ? 1 : motion.kind === 'dynamics' ? states.length : inState(motion.rows, s).length;
  const allMoves = states.reduce((total, _, s) => total + moves(s), 0);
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
  const checkPresent = (formula: Formula, label: string, copies: number): void => {
    check(formula, label, copies);
    if (!scope.looksAhead(formula)) return;
    throw new ProblemError(
      formula,
      `${label}: only the amount of a reward or cost may depend on the next state. Use s or x here.`,
    );
  };
  const checkReward = (entry: Reward, copies: number, copiesAhead: number): void => {
    const label = rewardKey(problem);
    if (entry.kind !== 'table')
      return void check(entry, label, scope.looksAhead(entry) ? copiesAhead : copies);
    for (const { target, value } of entry.entries) {
      if (typeof target !== 'number') checkPresent(target, label, copies);
      check(value, label, copies);
    }
  };

  checkEach(problem.init, (init) => (tableSize += init === 'optimal' ? 0 : init.length * actions.length));
  for (const { name, formula } of definitions)
    known.set(name, check(formula, `let ${name}`, scope.looksAhead(formula) ? allMoves : states.length));
  if ('all' in reward) checkReward(reward.all, states.length, allMoves);
  else reward.each.forEach((entry, s) => checkReward(entry, 1, moves(s)));
  const rewards = 'all' in reward ? [reward.all] : reward.each;
  checkTargetsAreClear(
    rewards.map((entry) => (entry.kind === 'table' ? entry.entries : [])),
    rewardKey(problem),
    states,
  );
  if (motion?.kind === 'dynamics') {
    checkPresent(motion.mean, 'dynamics.mean', states.length);
    checkPresent(motion.std, 'dynamics.std', states.length);
  } else if (motion) {
    checkEach(motion.rows, (row, copies) => {
      for (const { target, value } of row) {
        if (typeof target !== 'number') checkPresent(target, motion.kind, copies);
        if (value !== 'rest') checkPresent(value, motion.kind, copies);
      }
    });
  }
}
