import { quoted, suggestion } from '../base/suggest.js';
import { num, type Formula } from '../formula/tree.js';
import { UPDATES, type Algorithm, type Freedom, type Update } from './algorithm.js';
import type { Field } from './field.js';
import type { PerState } from './problem.js';
import type { StateIndex } from './states.js';
import { MOST_STEPS, requireSchedule } from './step-sizes.js';

const MOST_BACKUPS = 10_000;

const MEANT = { schedule: 'eta', step: 'eta', stepsize: 'eta', lr: 'eta', method: 'update' };
const MEANT_OF_CRITIC = { period: 'every', stale: 'every', sweeps: 'backups', noise: 'error', bias: 'error' };
const MEANT_UPDATES = { npg: 'mirror', natural: 'mirror', pmd: 'mirror', wpg: 'langevin' };

/** The parts of an algorithm, from a file's block or from flags. */
export type AlgorithmFields = Partial<Record<'eta' | 'update' | 'every' | 'backups' | 'error', Field>>;

export function algorithmFields(block?: Field): AlgorithmFields {
  if (!block || block.content === '') return {};
  for (const [key, field] of block.table('a table, as in {critic: {every: 5}}'))
    if (['every', 'backups', 'error'].includes(key))
      field.fail(`it belongs under critic, as in {critic: {${key}: ...}}.`);
  const { eta, update, critic } = block.keys([], ['eta', 'update', 'critic'], MEANT);
  return { eta, update, ...critic?.keys([], ['every', 'backups', 'error'], MEANT_OF_CRITIC) };
}

function readUpdate(field: Field): Update {
  const text = field.text(UPDATES.join(' or '));
  const meant = new Map(Object.entries(MEANT_UPDATES)).get(text.toLowerCase()) ?? text;
  return (
    UPDATES.find((update) => field.is(update)) ??
    field.fail(`there is no update ${quoted(text)}. ${suggestion(meant, [...UPDATES])}`)
  );
}

function readSchedule(field: Field): Formula | undefined {
  const formula = field.formula();
  field.locate(() => requireSchedule(formula));
  return formula.kind === 'name' && formula.name === 'eta' ? undefined : formula;
}

/** One count, or the range that is left free. */
function readCounts(field: Field | undefined, most: number): { fixed?: number; range?: Freedom['every'] } {
  if (!field) return {};
  if (field.is('any')) return { range: [1, Infinity] };
  if (field.kind !== 'list') return { fixed: field.integer(1, most) };
  const [low, high, more] = field.list().map((end) => end.integer(1, most));
  return low <= high && more === undefined
    ? { range: [low, high] }
    : field.fail('write a range as [low, high].');
}

/** A table by state comes from a search, and goes on shrinking state by state. */
function readError(field: Field, states?: StateIndex): PerState<Formula> {
  if (field.is('any')) return { all: num(0) };
  if (field.kind === 'scalar' || !states) return { all: field.formula() };
  return { each: states.eachLive(field).map((entry) => entry?.formula() ?? num(0)) };
}

/** An algorithm in which `any` or a range leaves a part free. Undefined if no part is given. */
export function readFreeAlgorithm(fields: AlgorithmFields, states?: StateIndex): Algorithm | undefined {
  if (Object.values(fields).every((field) => !field)) return undefined;
  const [every, backups] = [readCounts(fields.every, MOST_STEPS), readCounts(fields.backups, MOST_BACKUPS)];
  const free: Freedom = {
    ...(fields.update?.is('any') && { update: true }),
    ...(every.range && { every: every.range }),
    ...(backups.range && { backups: backups.range }),
    ...(fields.error?.is('any') && { error: true }),
  };
  const parts: Algorithm = {
    eta: fields.eta && readSchedule(fields.eta),
    update: fields.update && !free.update ? readUpdate(fields.update) : undefined,
    every: every.fixed ?? every.range?.[0],
    backups: backups.fixed ?? (backups.range?.[1] === Infinity ? undefined : backups.range?.[0]),
    error: fields.error && readError(fields.error, states),
    free: Object.keys(free).length > 0 ? free : undefined,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== undefined));
}

/** One algorithm, with nothing left free. */
export function readAlgorithm(fields: AlgorithmFields, states?: StateIndex): Algorithm | undefined {
  const algorithm = readFreeAlgorithm(fields, states);
  for (const part of Object.keys(algorithm?.free ?? {}) as (keyof Freedom)[])
    fields[part]?.fail('only a conjecture can leave it to the search. Give one value, or use wpg falsify.');
  return algorithm;
}
