import { largest, smallest, supNorm } from '../base/arrays.js';
import type { RunResult, Summary } from '../engine/result.js';
import { AGREEMENT } from '../engine/error-model.js';
import type { Values } from '../engine/law.js';
import type { Solver } from '../engine/solver.js';

/** What a run finds, beside what was asked. */
export type Findings = Summary &
  Pick<
    RunResult,
    'optimalValue' | 'value' | 'gap' | 'E_limit' | 'error' | 'gapError' | 'trace' | 'densities'
  >;
/** With the levels of the two grids that agreed. */
export type Agreed = Findings & { readonly levels: readonly number[] };

/** How far two resolutions may differ in V. Its scale is one that a constant in the reward does not inflate. */
export function toleranceFor(solver: Solver, V: Values): number {
  const { tau, gamma } = solver.mdp;
  const optimum = solver.optimalValue();
  const natural = tau / (1 - gamma) + largest(optimum) - smallest(V);
  return AGREEMENT.values * Math.min(natural, Math.max(1, supNorm(V))) + solver.errorFloorWith(V);
}
