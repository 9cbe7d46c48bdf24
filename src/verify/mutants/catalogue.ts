import { InputError } from '../../base/errors.js';
import { quoted, suggestion } from '../../base/suggest.js';
import { FALSE_SHARPENED_VARIANTS } from '../../claims/variants/false-sharpened.js';
import { FALSE_VARIANTS } from '../../claims/variants/false.js';
import { TRUE_VARIANTS } from '../../claims/variants/true.js';
import type { Variant } from '../../claims/variants/variant.js';
import { Solver } from '../../wpg/solver.js';
import type { Algorithm } from './algorithm.js';
import { STEP_MUTANTS } from './steps.js';
import { VALUE_MUTANTS } from './values.js';

/** What is put on trial: a solver under every claim, or one variant of a claim. */
export type Subject = Algorithm | Variant;

export const ALGORITHM_MUTANTS: readonly Algorithm[] = [...STEP_MUTANTS, ...VALUE_MUTANTS];

export const MUTANTS: readonly Subject[] = [
  ...ALGORITHM_MUTANTS,
  ...FALSE_VARIANTS,
  ...FALSE_SHARPENED_VARIANTS,
];

export const CONTROLS: readonly Subject[] = [
  { id: 'reference-solver', title: 'The solver as it is, without closed forms', Solver },
  ...TRUE_VARIANTS,
];

const BY_ID = new Map([...MUTANTS, ...CONTROLS].map((subject) => [subject.id, subject]));

/** Throws InputError for an unknown id. */
export function findSubject(id: string): Subject {
  const found = BY_ID.get(id);
  if (found) return found;
  throw new InputError(`No mutant or control has the id ${quoted(id)}. ${suggestion(id, [...BY_ID.keys()])}`);
}
