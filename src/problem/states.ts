import { quoted, suggestion } from '../base/suggest.js';
import { plainNumber } from '../formula/parse.js';
import type { Field } from './field.js';
import { LIMITS } from './limits.js';
import type { Problem } from './problem.js';

/** 0, 1, ...: the names of states that are only counted. */
export function countedStates(count: number): string[] {
  return Array.from({ length: count }, (_, s) => String(s));
}

/** x in each state: its place in the range, or the number that names it. Undefined if some name is a word. */
export function stateValues({ states, range }: Problem): number[] | undefined {
  const last = states.length - 1;
  // Weighting the ends makes them exact, and a symmetric range symmetric.
  if (range)
    return states.map((_, s) =>
      s === 0 ? range.from : s === last ? range.to : (range.from * (last - s) + range.to * s) / last,
    );
  const values = states.map(plainNumber);
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** The names in a list: distinct, and no more than `most`. */
export function readNames(field: Field, most: number): string[] {
  const items = field.list();
  if (items.length === 0) field.fail('the list is empty. Give at least one name.');
  if (items.length > most) field.fail(`${items.length} names are over the limit of ${most}. Use fewer.`);
  const names = new Set<string>();
  for (const item of items) {
    const name = item.text('a name');
    if (names.has(name)) item.fail(`${quoted(name)} is listed twice. Give each its own name.`);
    names.add(name);
  }
  return [...names];
}

/** A count, where the field might also have been a list of names. */
export function readCount(field: Field, most: number): number {
  const text = field.text('a count, or a list of names');
  if (/^\s*\p{L}|,/u.test(text))
    field.fail(`${quoted(text)} is not a count. Put names in brackets: [${text}].`);
  return field.integer(1, most);
}

export function readStates(field: Field): Pick<Problem, 'states' | 'range'> {
  if (field.kind === 'list') return { states: readNames(field, LIMITS.states) };
  if (field.kind === 'scalar') return { states: countedStates(readCount(field, LIMITS.states)) };
  const keys = field.keys(['from', 'to', 'count'], [], { min: 'from', max: 'to', n: 'count', num: 'count' });
  const [from, to, count] = [keys.from.number(), keys.to.number(), keys.count.integer(1, LIMITS.states)];
  if (count === 1 ? from !== to : !(from < to)) {
    field.fail(`${count} values cannot run from ${from} to ${to}. Use from < to and a count of at least 2.`);
  }
  if (!Number.isFinite((Math.abs(from) + Math.abs(to)) * count))
    field.fail('the range is too wide. Rescale it.');
  return { states: countedStates(count), range: { from, to } };
}

const looseForm = (name: string): string => name.normalize('NFC').trim().toLowerCase();

/** Finds states by the names that a file gives them. */
export class StateIndex {
  private readonly exactly: Map<string, number>;
  private loosely?: Map<string, number | undefined>;

  constructor(readonly names: readonly string[]) {
    this.exactly = new Map(names.map((name, s) => [name, s]));
  }

  named(name: string): number | undefined {
    return this.exactly.get(name);
  }

  /** Also accepts another letter case, where only one state fits. */
  find(name: string, field: Field, otherCure = ''): number {
    const s = this.named(name) ?? this.looseNames().get(looseForm(name));
    return s ?? field.fail(`${quoted(name)} is not a state. ${suggestion(name, this.names)}${otherCure}`);
  }

  private looseNames(): Map<string, number | undefined> {
    if (this.loosely) return this.loosely;
    const loosely = new Map<string, number | undefined>();
    this.names.map(looseForm).forEach((form, s) => loosely.set(form, loosely.has(form) ? undefined : s));
    return (this.loosely = loosely);
  }

  /** The entries of a table by state, or of a list in the order of the states. */
  each(field: Field): readonly Field[] {
    const { names } = this;
    if (field.kind === 'list') {
      const items = field.list();
      if (items.length === names.length) return items;
      field.fail(`the list has ${items.length} entries for ${names.length} states. Give one for each state.`);
    }
    const entries = new Array<Field>(names.length);
    for (const [name, entry] of field.table('a table with an entry for each state')) {
      const s = this.find(name, entry);
      if (entries[s]) entry.fail(`duplicate key: state ${quoted(names[s])} is given twice. Keep one.`);
      entries[s] = entry;
    }
    const missing = names.find((_, s) => !entries[s]);
    if (missing !== undefined) field.fail(`state ${quoted(missing)} is missing. List every state.`);
    return entries;
  }
}
