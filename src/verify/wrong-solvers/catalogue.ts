import { Solver } from '../../engine/solver.js';
import type { WrongSolver } from './wrong-solver.js';
import { PRIMITIVE_MUTANTS } from './primitives.js';
import { STEP_MUTANTS } from './steps.js';
import { VALUE_MUTANTS } from './values.js';

/** The control: no fault, but run just as the mutants are. */
export const UNMUTATED: WrongSolver = {
  id: 'unmutated',
  title: 'The solver as it is, without closed forms',
  Solver,
};

export const ALGORITHM_MUTANTS: readonly WrongSolver[] = [
  ...STEP_MUTANTS,
  ...VALUE_MUTANTS,
  ...PRIMITIVE_MUTANTS,
];
