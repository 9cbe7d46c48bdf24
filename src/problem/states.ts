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

  /** The states where the episode ends. */
  readonly terminal: ReadonlySet<number>;

  constructor(
    readonly names: readonly string[],
    terminal?: Field,
  ) {
    this.exactly = new Map(names.map((name, s) => [name, s]));
    const items = terminal?.kind === 'list' ? terminal.list() : terminal ? [terminal] : [];
    this.terminal = new Set(
      items.map((item) => this.find(item.text('the names of states, as in [done]'), item)),
    );
    if (this.terminal.size === names.length)
      terminal?.fail('every state is terminal, so no action is ever taken. Leave one out.');
  }

  named(name: string): number | undefined {
    return this.exactly.get(name);
  }

  /** Also accepts another letter case, where only one state fits. */
  match(name: string): number | undefined {
    return this.named(name) ?? this.looseNames().get(looseForm(name));
  }

  find(name: string, field: Field, otherCure = ''): number {
    return (
      this.match(name) ??
      field.fail(`${quoted(name)} is not a state. ${suggestion(name, this.names)}${otherCure}`)
    );
  }

  private looseNames(): Map<string, number | undefined> {
    if (this.loosely) return this.loosely;
    const loosely = new Map<string, number | undefined>();
    this.names.map(looseForm).forEach((form, s) => loosely.set(form, loosely.has(form) ? undefined : s));
    return (this.loosely = loosely);
  }

  /** Whether a list by state can have this length. It may skip the terminal states. */
  fits(length: number): boolean {
    return length === this.names.length || length === this.names.length - this.terminal.size;
  }

  /** The entries of a list that has one for every state. */
  listed(field: Field): readonly Field[] {
    const [items, { length }] = [field.list(), this.names];
    if (items.length === length) return items;
    field.fail(`the list has ${items.length} entries for ${length} states. Give one for each state.`);
  }

  /** By state, the entries of a table that need not be complete, or of a list in the order of the states. */
  given(field: Field): readonly (Field | undefined)[] {
    const { names, terminal } = this;
    if (field.kind === 'list') {
      const items = field.list();
      if (items.length !== names.length - terminal.size) return this.listed(field);
      let next = 0;
      return names.map((_, s) => (terminal.has(s) ? undefined : items[next++]));
    }
    const entries = names.map((): Field | undefined => undefined);
    for (const [name, entry] of field.table('a table with an entry for each state')) {
      const s = this.find(name, entry);
      if (entries[s]) entry.fail(`duplicate key: state ${quoted(names[s])} is given twice. Keep one.`);
      entries[s] = entry;
    }
    return entries;
  }

  /** The same, where only a terminal state may lack an entry, or have an empty one. */
  eachLive(field: Field): readonly (Field | undefined)[] {
    const entries = this.given(field);
    const missing = this.names.find((_, s) => !entries[s] && !this.terminal.has(s));
    if (missing !== undefined)
      field.fail(
        `state ${quoted(missing)} is missing. List every state, or name it under terminal if the episode ends there.`,
      );
    const isEmpty = (entry?: Field): boolean => ['', '~', 'null'].some((word) => entry?.is(word));
    return entries.map((entry, s) => (this.terminal.has(s) && isEmpty(entry) ? undefined : entry));
  }
}
