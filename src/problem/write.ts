import { printFormula } from '../formula/print.js';
import type { Formula } from '../formula/tree.js';
import {
  countedActions,
  rewardKey,
  type Entry,
  type Init,
  type Motion,
  type PerState,
  type Problem,
  type Reward,
} from './problem.js';
import { countedStates } from './states.js';
import { toYaml } from './yaml.js';

export type Data = string | number | readonly Data[] | { readonly [key: string]: Data };

/** A problem file's content, as plain JSON. */
export type ProblemData = Readonly<Record<string, Data>>;

const REFERENCE = '{"mean":0}';

const formulaData = (formula: Formula): Data =>
  formula.kind === 'number' && !formula.written ? formula.value : printFormula(formula);

/** The count, if the names are those that a count gives. */
function namesData(names: readonly string[], counted: (count: number) => string[]): Data {
  return counted(names.length).every((name, i) => name === names[i]) ? names.length : names;
}

/** A terminal state is left out where its entry is `blank`, as it is read if it has none. */
function byState<T>(
  { states, terminal }: Problem,
  table: PerState<T>,
  data: (value: T) => Data,
  blank?: string,
): Data {
  if ('all' in table) return data(table.all);
  const ends = new Set(terminal);
  const entries = states.map((name, s) => [name, data(table.each[s])]);
  return Object.fromEntries(
    entries.filter(([, entry], s) => !ends.has(s) || JSON.stringify(entry) !== blank),
  );
}

function namesOneStateTwice(row: readonly Entry[]): boolean {
  const named = row.filter(({ target }) => typeof target === 'number');
  return new Set(named.map(({ target }) => target)).size < named.length;
}

function rowData(row: readonly Entry[], states: readonly string[], names: ReadonlySet<string>): Data {
  const used = new Set<string>();
  const keyOf = (target: number | Formula): string => {
    if (typeof target === 'number') return states[target];
    // Brackets tell a formula from a state, or from an earlier key, that is spelt the same.
    let key = printFormula(target);
    while (names.has(key) || used.has(key)) key = `(${key})`;
    used.add(key);
    return key;
  };
  const pairs = row.map(({ target, value }) => [
    keyOf(target),
    value === 'rest' ? value : formulaData(value),
  ]);
  return namesOneStateTwice(row)
    ? pairs.map((pair) => Object.fromEntries([pair]))
    : Object.fromEntries(pairs);
}

function motionData(motion: Motion, problem: Problem): Data {
  const { states } = problem;
  if (motion.kind === 'dynamics') return { mean: formulaData(motion.mean), std: formulaData(motion.std) };
  const { rows } = motion;
  const names = new Set(states);
  // A row that is written as a list stands only in a table by state.
  const table = 'all' in rows && namesOneStateTwice(rows.all) ? { each: states.map(() => rows.all) } : rows;
  return byState(problem, table, (row) => rowData(row, states, names), '{}');
}

function rewardData(problem: Problem): Data {
  const { states, reward } = problem;
  const names = new Set(states);
  // A table by next state stands only in a table by state.
  const table =
    'all' in reward && reward.all.kind === 'table' ? { each: states.map(() => reward.all) } : reward;
  const data = (entry: Reward): Data =>
    entry.kind === 'table' ? rowData(entry.entries, states, names) : formulaData(entry);
  return byState(problem, table, data, '0');
}

/** One state's name, or the probabilities other than 0. */
function startData(start: readonly number[], states: readonly string[]): Data {
  const entries = states.map((name, s) => [name, start[s]] as const).filter(([, share]) => share !== 0);
  const isOneState =
    entries.length === 1 && entries[0][1] === 1 && entries[0][0].trim().toLowerCase() !== 'uniform';
  return isOneState ? entries[0][0] : Object.fromEntries(entries);
}

function initData(init: Init): Data {
  if (init === 'optimal') return init;
  const parts = init.map(({ weight, mean, std }) => ({
    ...(init.length > 1 && { weight }),
    mean,
    ...(std !== undefined && { std }),
  }));
  return parts.length === 1 ? parts[0] : parts;
}

/** The content of a file that means the same problem, with defaults left out. `toYaml` makes it text. */
export function problemToData(problem: Problem): ProblemData {
  const { states, range, actions, gamma, tau, beta, definitions, motion, start, constants = {} } = problem;
  const init = byState(problem, problem.init, initData, REFERENCE);
  const lets = definitions.map(({ name, formula }) => [name, formulaData(formula)]);
  return {
    states: range ? { ...range, count: states.length } : namesData(states, countedStates),
    ...(actions.join() !== 'a' && { actions: namesData(actions, countedActions) }),
    gamma,
    tau,
    beta,
    ...(lets.length > 0 && { let: Object.fromEntries(lets) }),
    [rewardKey(problem)]: rewardData(problem),
    ...(motion && { [motion.kind]: motionData(motion, problem) }),
    ...(problem.terminal && { terminal: problem.terminal.map((s) => states[s]) }),
    ...(JSON.stringify(init) !== REFERENCE && { init }),
    ...(start && { start: startData(start, states) }),
    ...(Object.keys(constants).length > 0 && { constants }),
  };
}

export const problemText = (problem: Problem): string => toYaml(problemToData(problem));
