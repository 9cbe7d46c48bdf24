import { isNearOne, shown } from './fault.js';
import type { Field } from './field.js';
import { REFERENCE_INIT, type Init, type InitPart, type PerState } from './problem.js';
import type { StateIndex } from './states.js';

const MEANT = { mu: 'mean', loc: 'mean', sigma: 'std', sd: 'std', stddev: 'std', scale: 'std' };

export function checkSumIsOne(field: Field, what: string, values: readonly number[]): void {
  const sum = values.reduce((total, value) => total + value, 0);
  if (isNearOne(sum)) return;
  field.fail(
    `the ${what} sum to ${shown(sum)}, not 1. Correct them; fractions such as 1/3 are exact enough.`,
  );
}

function perCoordinate(field: Field, d: number, read: (entry: Field) => number): number | number[] {
  if (field.kind !== 'list') return read(field);
  const entries = field.list();
  if (entries.length === d) return entries.map(read);
  field.fail(
    `the list has ${entries.length} entries. Give one number, or ${d}: one for each action coordinate.`,
  );
}

function readPart(field: Field, d: number, isAlone: boolean): InitPart {
  const { weight, mean, std } = field.keys([], ['weight', 'mean', 'std'], MEANT);
  if (!weight && !isAlone) field.fail('the key "weight" is missing. Give each part of a mixture its weight.');
  return {
    weight: weight?.positive() ?? 1,
    mean: mean ? perCoordinate(mean, d, (entry) => entry.number()) : 0,
    ...(std && { std: perCoordinate(std, d, (entry) => entry.positive()) }),
  };
}

function readLaw(field: Field, d: number): Init {
  if (field.is('optimal')) return 'optimal';
  if (field.kind === 'scalar') field.table('{mean, std}, a list of those with weights, or optimal');
  const items = field.kind === 'list' ? field.list() : [field];
  const parts = items.map((item) => readPart(item, d, items.length === 1));
  checkSumIsOne(
    field,
    'weights',
    parts.map((part) => part.weight),
  );
  return parts;
}

const isLaw = (field: Field): boolean =>
  field.is('optimal') || field.kind === 'table' || (field.kind === 'list' && field.list().some(isLaw));

/** pi_0. The values tell a table by state from {mean, std}, so a state may be called `mean`. */
export function readInit(field: Field | undefined, states: StateIndex, d: number): PerState<Init> {
  if (!field) return { all: REFERENCE_INIT };
  const isByState = field.kind === 'table' && [...field.table().values()].some(isLaw);
  if (!isByState) return { all: readLaw(field, d) };
  return { each: states.eachLive(field).map((law) => (law ? readLaw(law, d) : REFERENCE_INIT)) };
}
