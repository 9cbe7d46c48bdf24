import { largest } from '../../base/arrays.js';
import { marginals } from '../../engine/moments.js';
import type { Solver } from '../../engine/solver.js';
import { usedCoordinates } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import type { Guess } from './cells.js';

/** In standard deviations. */
const REACH = 5;

/** The solver says where to look. Nothing that is certified rests on its being right. */
export function guessFrom(solver: Solver): Guess {
  const { mdp } = solver;
  const value = solver.optimalValue();
  const reach = solver.gibbs(value).map((law, s) => {
    const { init } = mdp.states[s];
    const laws = [marginals(law), ...(init === 'optimal' ? [] : init)];
    const extents = laws.flatMap(({ mean, std }) =>
      usedCoordinates(mdp.states[s]).map((c) => Math.abs(mean[c]) + REACH * std[c]),
    );
    return largest([(REACH + 1) * referenceStd(mdp), ...extents]);
  });
  return { value, reach };
}
