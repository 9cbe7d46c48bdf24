/** Tables that other tools write, and that would mean something else here. */
import { attempt, InputError } from '../base/errors.js';
import { plainNumber } from '../formula/parse.js';
import { isNearOne, type ProblemError } from './fault.js';
import type { Field } from './field.js';
import type { Entry, Motion, Problem } from './problem.js';
import type { Reading } from './read-motion.js';
import { validate } from './validate.js';

const RECIPE = `but actions here are continuous: vectors of real numbers. Let a real action mix the discrete ones:

  let: {w: sigmoid(a)}  # the chance of the first of two actions
  reward:
    here: w*1 + (1 - w)*0.5
  transitions:
    here: {there: w*0.9 + (1 - w)*0.2, here: rest}

For more than two, take a softmax. The recipe is under "Discrete actions" in docs/recipes.md.`;

const itemsOf = (field: Field): readonly Field[] =>
  field.kind === 'list' ? field.list() : field.kind === 'table' ? [...field.table().values()] : [];

const isFlat = (field: Field): boolean => itemsOf(field).every(({ kind }) => kind === 'scalar');

const isDistribution = (field: Field): boolean =>
  isFlat(field) &&
  isNearOne(itemsOf(field).reduce((sum, { content }) => sum + (plainNumber(content as string) ?? NaN), 0));

/** Whether it has a level more than a row, which is flat or a list of flat tables. */
const isStack = (field: Field): boolean =>
  !isFlat(field) && (field.kind === 'table' || itemsOf(field).some((x) => x.kind === 'list' || !isFlat(x)));

/** Whether the user took the action's coordinates for the choices, as in {left: 1, right: 0}. */
function isByAction(field: Field, { states, actions }: Reading): boolean {
  if (field.kind !== 'table' || actions.length < 2) return false;
  return [...field.table().keys()].some((key) => actions.includes(key) && states.match(key) === undefined);
}

function refuse(field: Field | undefined, shape: string): void {
  field?.fail(`this looks like ${shape} for each discrete action, ${RECIPE}`);
}

/** P[a][s][s'], P[s][a][s'], and a row for each pair (s, a). */
export function refuseDiscreteRows(kind: Motion['kind'], field: Field, reading: Reading): void {
  const [rows, count] = [itemsOf(field), reading.states.names.length];
  const isSeveral = (list: Field): boolean =>
    kind === 'transitions' &&
    list.kind === 'list' &&
    list.list().length > 1 &&
    list.list().every(isDistribution);
  const isByPair = rows.length > count && rows.length % count === 0 && isSeveral(field);
  if (isByPair || isByAction(field, reading)) refuse(field, 'a table');
  refuse(
    rows.find((row) => isStack(row) || isSeveral(row)),
    'a table',
  );
}

/** R[s][a], R[a][s] and R[a][s][s']. A square table is one by next state. */
export function refuseDiscreteReward(field: Field, reading: Reading): void {
  const count = reading.states.names.length;
  const isOtherLength = (row: Field): boolean =>
    row.kind === 'list' && isFlat(row) && row.list().length !== count;
  const rows = itemsOf(field);
  const isTransposed = field.kind === 'list' && !isFlat(field) && !reading.states.fits(rows.length);
  if (isTransposed || isByAction(field, reading)) refuse(field, 'an amount');
  refuse(
    rows.find((row) => isStack(row) || isByAction(row, reading)),
    'an amount',
  );
  refuse(rows.find(isOtherLength), `a list by next state that lacks its ${count} entries, or like an amount`);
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
