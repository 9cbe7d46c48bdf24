import { InputError } from '../base/errors.js';
import type { AlgorithmData } from '../problem/algorithm.js';
import { Field, fieldOf } from '../problem/field.js';
import { algorithmFields, type AlgorithmFields } from '../problem/read-algorithm.js';

/** An algorithm other than the paper's: as the block of a conjecture file, or part by part as the flags have it. */
export interface AlgorithmOptions {
  readonly algorithm?: AlgorithmData;
  readonly update?: string;
  readonly criticEvery?: number | string;
  readonly criticBackups?: number | string;
  readonly criticError?: number | string;
}

const FLAGS = {
  eta: '--eta',
  update: '--update',
  every: '--critic-every',
  backups: '--critic-backups',
  error: '--critic-error',
} as const;

/** The parts that some options give. `schedule` is a formula for the step size. */
export function fieldsOf(options: AlgorithmOptions, schedule?: string): AlgorithmFields {
  const { algorithm, update, criticEvery, criticBackups, criticError } = options;
  const fields = algorithmFields(algorithm && fieldOf({ algorithm }).table().get('algorithm'));
  const given = { eta: schedule, update, every: criticEvery, backups: criticBackups, error: criticError };
  for (const part of Object.keys(FLAGS) as (keyof typeof FLAGS)[]) {
    if (given[part] === undefined) continue;
    if (fields[part]) throw new InputError(`${FLAGS[part]} is given under algorithm too. Keep one.`);
    fields[part] = new Field(String(given[part]), { path: FLAGS[part] });
  }
  return fields;
}
