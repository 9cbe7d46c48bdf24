import { Solver } from '../../engine/solver.js';
import type { Algorithm } from './algorithm.js';
import { PRIMITIVE_MUTANTS } from './primitives.js';
import { STEP_MUTANTS } from './steps.js';
import { VALUE_MUTANTS } from './values.js';

/** The control: no fault, but run just as the mutants are. */
export const UNMUTATED: Algorithm = {
  id: 'unmutated',
  title: 'The solver as it is, without closed forms',
  Solver,
};

export const ALGORITHM_MUTANTS: readonly Algorithm[] = [
  ...STEP_MUTANTS,
  ...VALUE_MUTANTS,
  ...PRIMITIVE_MUTANTS,
];
