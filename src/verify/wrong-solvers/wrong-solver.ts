import { UnresolvedError } from '../../base/errors.js';
import { Budget } from '../../engine/budget.js';
import type { Solver } from '../../engine/solver.js';
import type { Critic } from '../../problem/compile-algorithm.js';
import type { SolverFactory } from '../trial.js';

/** A solver with one fault. It is a subclass, or a critic that any algorithm could have, so the real one needs no switch. */
export interface WrongSolver {
  readonly id: string;
  readonly title: string;
  readonly Solver: typeof Solver;
  readonly critic?: Critic;
  /** Whether it interpolates densities, which needs finer grids than integrating them. */
  readonly pointwise?: boolean;
}

/** Each further coordinate on the grid multiplies the cost by about a hundred. */
export const MOST_COORDINATES = 2;
/** A few seconds of work, after which a run that diverges is given up. */
const BUDGET = 4000;

/** Every coordinate goes on the grid, since a closed form would bypass the fault. */
export function solversOf(wrong: WrongSolver): SolverFactory {
  return (mdp, resolution) => {
    if (mdp.d > MOST_COORDINATES)
      throw new UnresolvedError(`a mutant runs on at most ${MOST_COORDINATES} action coordinates.`);
    const pointwise = wrong.pointwise ?? resolution.pointwise;
    const budget = resolution.budget ?? new Budget(BUDGET);
    return new wrong.Solver(mdp, {
      ...resolution,
      critic: wrong.critic,
      pointwise,
      budget,
      closedForms: false,
    });
  };
}
