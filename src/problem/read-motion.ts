import { attempt, InputError } from '../base/errors.js';
import { parseFormula } from '../formula/parse.js';
import { namesIn, type Formula } from '../formula/tree.js';
import type { Field } from './field.js';
import { refuseDiscreteRows } from './foreign-tables.js';
import type { Entry, Motion } from './problem.js';
import type { StateIndex } from './states.js';

export interface Reading {
  readonly states: StateIndex;
  readonly actions: readonly string[];
  /** The names that formulas may use. */
  readonly names: ReadonlySet<string>;
  /** Notes where a part of the problem was written, for the errors that are found later. */
  from<Part extends object>(field: Field, part: Part): Part;
  formula(field: Field): Formula;
}

const ROW = 'a row, as in {target: value}';

function readTarget(key: string, field: Field, reading: Reading): number | Formula {
  const named = reading.states.named(key);
  if (named !== undefined) return named;
  const formula = attempt(InputError, () => parseFormula(key));
  if (formula instanceof InputError) {
    return reading.states.find(key, field, /\bs\b/.test(key) ? ` As a formula, ${formula.message}` : '');
  }
  const isKnown = [...namesIn(formula)].every((name) => reading.names.has(name));
  return isKnown
    ? reading.from(field, formula)
    : reading.states.find(key, field, ' A formula in s also serves.');
}

export function readRow(field: Field, reading: Reading): Entry[] {
  const entry = (target: number | Formula, value: Field): Entry =>
    reading.from(value, { target, value: value.is('rest') ? 'rest' : reading.formula(value) });
  const items = field.kind === 'list' ? field.list() : [field];
  const isDense = field.kind === 'list' && items.every((item) => item.kind === 'scalar');
  const entries = isDense
    ? reading.states.listed(field).map((value, target) => entry(target, value))
    : items.flatMap((item) =>
        Array.from(item.table(ROW), ([key, value]) => entry(readTarget(key, value, reading), value)),
      );
  return reading.from(field, entries);
}

function readRows(kind: 'transitions' | 'logits', field: Field, reading: Reading): Motion {
  const values = field.kind === 'list' ? field.list() : [...field.table(ROW).values()];
  if (values.every((value) => value.kind === 'scalar'))
    return { kind, rows: { all: readRow(field, reading) } };
  refuseDiscreteRows(kind, field, reading);
  const each = reading.states.eachLive(field).map((row) => (row ? readRow(row, reading) : []));
  return { kind, rows: { each } };
}

function readDynamics(field: Field, reading: Reading): Motion {
  const { mean, std } = field.keys(['mean', 'std'], [], { sigma: 'std', noise: 'std' });
  return {
    kind: 'dynamics',
    mean: reading.formula(mean),
    std: reading.formula(std),
  };
}

/** Whichever of `transitions`, `logits` and `dynamics` a file has. */
export function readMotion(
  keys: Partial<Record<Motion['kind'], Field>>,
  reading: Reading,
): Motion | undefined {
  const [kind, second] = (['transitions', 'logits', 'dynamics'] as const).filter((key) => keys[key]);
  const field = keys[kind];
  if (!field) return undefined;
  keys[second]?.fail(`it stands in place of ${kind}, which is also given. Keep one.`);
  return reading.from(
    field,
    kind === 'dynamics' ? readDynamics(field, reading) : readRows(kind, field, reading),
  );
}
