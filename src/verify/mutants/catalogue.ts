import { InputError } from '../../base/errors.js';
import { quoted, suggestion } from '../../base/suggest.js';
import { FALSE_CERTIFICATE_VARIANTS } from '../../claims/variants/false-certificate.js';
import { FALSE_LEMMA_VARIANTS } from '../../claims/variants/false-lemmas.js';
import { FALSE_SHARPENED_VARIANTS } from '../../claims/variants/false-sharpened.js';
import { FALSE_VARIANTS } from '../../claims/variants/false.js';
import { TRUE_VARIANTS } from '../../claims/variants/true.js';
import type { Variant } from '../../claims/variants/variant.js';
import type { WrongSolver } from '../wrong-solvers/wrong-solver.js';
import { ALGORITHM_MUTANTS, UNMUTATED } from '../wrong-solvers/catalogue.js';

/** What is put on trial: a solver under every claim, or one variant of a claim. */
export type Subject = WrongSolver | Variant;

export const MUTANTS: readonly Subject[] = [
  ...ALGORITHM_MUTANTS,
  ...FALSE_VARIANTS,
  ...FALSE_LEMMA_VARIANTS,
  ...FALSE_SHARPENED_VARIANTS,
  ...FALSE_CERTIFICATE_VARIANTS,
];

export const CONTROLS: readonly Subject[] = [UNMUTATED, ...TRUE_VARIANTS];

const BY_ID = new Map([...MUTANTS, ...CONTROLS].map((subject) => [subject.id, subject]));

/** Throws InputError for an unknown id. */
export function findSubject(id: string): Subject {
  const found = BY_ID.get(id);
  if (found) return found;
  throw new InputError(`No mutant or control has the id ${quoted(id)}. ${suggestion(id, [...BY_ID.keys()])}`);
}
