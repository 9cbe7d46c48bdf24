/** Tables that other tools write, and that would mean something else here. */
import { attempt, InputError } from '../base/errors.js';
import { isName, plainNumber } from '../formula/parse.js';
import { isNearOne, type ProblemError } from './fault.js';
import type { Field } from './field.js';
import type { Entry, Motion, Problem } from './problem.js';
import type { Reading } from './read-motion.js';
import { validate } from './validate.js';

const RECIPE = `Actions here are continuous: vectors of real numbers. Let a real action mix the discrete ones:

  let: {w: sigmoid(a)}  # the chance of taking the first of two actions
  reward:
    here: w*1 + (1 - w)*0.5
  transitions:
    here: {there: w*0.9 + (1 - w)*0.2, here: rest}

The recipe is under "Discrete actions" in docs/recipes.md.`;

const itemsOf = (field: Field): readonly Field[] =>
  field.kind === 'list' ? field.list() : field.kind === 'table' ? [...field.table().values()] : [];

const isFlat = (field: Field): boolean => itemsOf(field).every(({ kind }) => kind === 'scalar');

const isDistribution = (field: Field): boolean =>
  isFlat(field) &&
  isNearOne(itemsOf(field).reduce((sum, { content }) => sum + (plainNumber(content as string) ?? NaN), 0));

/** Whether it has a level more than a row, which is flat or a list of flat tables. */
const isStack = (field: Field): boolean =>
  !isFlat(field) && (field.kind === 'table' || itemsOf(field).some((x) => x.kind === 'list' || !isFlat(x)));

const strangersIn = (field: Field, { states }: Reading): string[] =>
  field.kind === 'table' ? [...field.table().keys()].filter((key) => states.match(key) === undefined) : [];

/** Whether the user took the action's coordinates for the choices, as in {left: 1, right: 0}. */
const isByCoordinate = (field: Field, reading: Reading): boolean =>
  reading.actions.length > 1 && strangersIn(field, reading).some((key) => reading.actions.includes(key));

/** Whether a state's entry is keyed by choices: by those, or by several words that are all unknown. */
function isByChoice(entry: Field, reading: Reading): boolean {
  const words = strangersIn(entry, reading).filter((key) => isName(key) && !reading.names.has(key));
  return isByCoordinate(entry, reading) || (words.length > 1 && words.length === itemsOf(entry).length);
}

const BY_ACTION = `this looks like a table by discrete action. ${RECIPE}`;

/** P[a][s][s'], P[s][a][s'], and a row for each pair (s, a). */
export function refuseDiscreteRows(kind: Motion['kind'], field: Field, reading: Reading): void {
  const [rows, count] = [itemsOf(field), reading.states.names.length];
  const isSeveral = (list: Field): boolean =>
    kind === 'transitions' &&
    list.kind === 'list' &&
    list.list().length > 1 &&
    list.list().every(isDistribution);
  const isByPair = rows.length > count && rows.length % count === 0 && isSeveral(field);
  if (isByPair || isByCoordinate(field, reading)) field.fail(BY_ACTION);
  rows.find((row) => isStack(row) || isSeveral(row) || isByChoice(row, reading))?.fail(BY_ACTION);
}

/** R[s][a], R[a][s] and R[a][s][s']. A square table is one by next state. */
export function refuseDiscreteReward(field: Field, reading: Reading): void {
  const [rows, count] = [itemsOf(field), reading.states.names.length];
  const hasOtherRows = field.kind === 'list' && !isFlat(field) && !reading.states.fits(rows.length);
  if (hasOtherRows || isByCoordinate(field, reading)) field.fail(BY_ACTION);
  rows.find((row) => isStack(row) || isByChoice(row, reading))?.fail(BY_ACTION);
  rows
    .find((row) => row.kind === 'list' && isFlat(row) && row.list().length !== count)
    ?.fail(`a list by next state would have ${count} entries, so ${BY_ACTION}`);
}

/** A better message for a row that is no distribution, if every column is one. */
export function explainTransposed(problem: Problem, { part }: ProblemError): string | undefined {
  const { motion, states } = problem;
  if (motion?.kind !== 'transitions' || !('each' in motion.rows)) return undefined;
  if (!motion.rows.each.some((row) => row === part)) return undefined;
  const columns = states.map((): Entry[] => []);
  for (const [s, row] of motion.rows.each.entries()) {
    for (const { target, value } of row) {
      if (typeof target !== 'number' || value === 'rest') return undefined;
      columns[target].push({ target: s, value });
    }
  }
  const transposed = { ...problem, motion: { ...motion, rows: { each: columns } } };
  if (attempt(InputError, () => validate(transposed)) instanceof InputError) return undefined;
  return (
    'transitions: the columns sum to 1, and the rows do not. ' +
    'Transpose the matrix: row s holds the probabilities of moving from s to each state.'
  );
}
