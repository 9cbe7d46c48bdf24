import { InputError } from '../base/errors.js';
import { quoted, suggestion } from '../base/suggest.js';
import { constant } from '../formula/fold.js';
import { parseFormula } from '../formula/parse.js';
import { resolve } from '../formula/resolve.js';
import type { Term } from '../formula/term.js';
import type { Formula } from '../formula/tree.js';
import { LIMITS } from './limits.js';

/** Every scalar is kept as the text that was typed, so `no`, `01` and `1e-3` mean what their place calls for. */
export type Content = string | readonly Field[] | ReadonlyMap<string, Field>;

export interface Place {
  readonly file?: string;
  readonly line?: number;
  /** The keys that lead here, as in `init.good.std`. */
  readonly path: string;
}

export const childPath = (path: string, key: string | number): string =>
  typeof key === 'number' ? `${path}[${key}]` : path ? `${path}.${key}` : key;

/** Keys match whatever their letter case, and with or without `_`, `-` and spaces. */
const keyForm = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

function onlyPi(word: string, text: string): Term {
  if (word === 'pi') return constant(Math.PI);
  throw new InputError(`${quoted(text)} is not a number. Write one such as 0.9, 1e-3 or 1/3.`);
}

/** A value in a file, which knows its place. Its readers throw InputErrors that name the file and the line. */
export class Field {
  constructor(
    readonly content: Content,
    readonly place: Place,
  ) {}

  get kind(): 'scalar' | 'list' | 'table' {
    return typeof this.content === 'string' ? 'scalar' : Array.isArray(this.content) ? 'list' : 'table';
  }

  /** An error at this line, for a message that says itself what it is about. */
  errorAtLine(message: string): InputError {
    const { file, line } = this.place;
    return new InputError(file === undefined ? message : `${file}${line ? `:${line}` : ''}: ${message}`);
  }

  fail(message: string): never {
    throw this.errorAtLine(this.place.path ? `${this.place.path}: ${message}` : message);
  }

  /** Runs `read`, and gives any InputError from it this place. */
  locate<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (error instanceof InputError) this.fail(error.message);
      throw error;
    }
  }

  /** Whether this is the given lower-case word, in any letter case. */
  is(word: string): boolean {
    return typeof this.content === 'string' && this.content.trim().toLowerCase() === word;
  }

  private mismatch(wanted: string): never {
    if (this.content === '') this.fail(`the value is missing. Write ${wanted}.`);
    const found = typeof this.content === 'string' ? quoted(this.content) : `a ${this.kind}`;
    this.fail(`found ${found}. Write ${wanted}.`);
  }

  text(wanted = 'a single value'): string {
    return typeof this.content === 'string' && this.content !== '' ? this.content : this.mismatch(wanted);
  }

  formula(): Formula {
    const text = this.text('a number or a formula');
    return this.locate(() => parseFormula(text));
  }

  /** A finite number, which may be written as a formula such as 1/3. */
  number(): number {
    const text = this.text('a number');
    const term = this.locate(() => resolve(parseFormula(text), { lookUp: (word) => onlyPi(word, text) }));
    return (term as Extract<Term, { kind: 'constant' }>).value;
  }

  positive(): number {
    const value = this.number();
    return value > 0 ? value : this.fail(`${value} is not positive. Use a number above 0.`);
  }

  integer(least: number, most: number): number {
    const value = this.number();
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    this.fail(`${value} is out of range. Use a whole number from ${least} up to the limit of ${most}.`);
  }

  list(): readonly Field[] {
    return Array.isArray(this.content) ? this.content : this.mismatch('a list, as in [1, 2]');
  }

  /** A table whose keys are the user's own, in the order of the file. */
  table(wanted = 'a table, as in {key: value}'): ReadonlyMap<string, Field> {
    return this.content instanceof Map ? this.content : this.mismatch(wanted);
  }

  /**
   * A table with fixed keys. An optional key whose value is `null` counts as absent.
   * `meant` maps other words that people use (in lower case, without `_`) to the key to suggest.
   */
  keys<Required extends string, Optional extends string = never>(
    required: readonly Required[],
    optional: readonly Optional[] = [],
    meant: Readonly<Record<string, string>> = {},
  ): Record<Required, Field> & Partial<Record<Optional, Field>> {
    const known: string[] = [...required, ...optional];
    const found: Partial<Record<string, Field>> = {};
    for (const [written, field] of this.table(`a table with the keys ${known.join(', ')}`)) {
      const form = keyForm(written);
      const key = known.includes(written) ? written : known.find((other) => keyForm(other) === form);
      if (key === undefined) {
        const cure = suggestion(Object.hasOwn(meant, form) ? meant[form] : written, known);
        field.fail(`unknown key. ${cure}`);
      } else if (found[key]) field.fail(`duplicate key: ${quoted(key)} is given twice. Keep one.`);
      else if (!field.is('null') && field.content !== '~') found[key] = field;
      else if (known.indexOf(key) < required.length) field.fail('the value is null. Give it one.');
    }
    const missing = required.find((key) => !found[key]);
    if (missing) this.fail(`the key ${quoted(missing)} is missing. Add it.`);
    return found as Record<Required, Field> & Partial<Record<Optional, Field>>;
  }
}

/** Plain data, such as parsed JSON, as a Field without lines. */
export function fieldOf(data: unknown): Field {
  let size = 0;
  const convert = (value: unknown, path: string, depth: number): Field => {
    const place = { path };
    size += typeof value === 'string' ? 1 + value.length : 1;
    if (depth > LIMITS.nesting || size > LIMITS.characters) throw tooLarge({ path: '' });
    if (typeof value !== 'object' || value === null) return new Field(String(value), place);
    const child = (item: unknown, key: string | number): Field =>
      convert(item, childPath(path, key), depth + 1);
    if (Array.isArray(value)) return new Field(Array.from(value, child), place);
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return new Field(new Map(entries.map(([key, item]) => [key, child(item, key)])), place);
  };
  return convert(data, '', 0);
}

export function tooLarge(place: Place): InputError {
  return new Field('', place).errorAtLine(
    `the data is over the limit of ${LIMITS.nesting} levels or ${LIMITS.characters} characters, with each alias ` +
      'written out. Write one formula in s in place of long tables.',
  );
}
