import { largest } from '../../base/arrays.js';
import { Budget } from '../../engine/budget.js';
import { marginals } from '../../engine/moments.js';
import { Solver } from '../../engine/solver.js';
import { usedCoordinates, type Mdp } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import type { Guess } from './cells.js';

/** In standard deviations. */
const REACH = 5;
const SOLVER_WORK = 2e4;

/** The solver says where to look. Nothing that is certified rests on its being right. */
export function guessFor(mdp: Mdp): Guess {
  const solver = new Solver(mdp, { level: 0, budget: new Budget(SOLVER_WORK) });
  const value = solver.optimalValue();
  const reach = solver.gibbs(value).map((law) => {
    const { state } = law.grid;
    const laws = [marginals(law), ...(state.init === 'optimal' ? [] : state.init)];
    const extents = laws.flatMap(({ mean, std }) =>
      usedCoordinates(state).map((c) => Math.abs(mean[c]) + REACH * std[c]),
    );
    return largest([(REACH + 1) * referenceStd(mdp), ...extents]);
  });
  return { value, reach };
}
