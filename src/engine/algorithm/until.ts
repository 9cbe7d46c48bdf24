import { supDistance } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import type { Mdp } from '../../problem/mdp.js';
import { refineUntilAgreed } from '../refine.js';
import { requireClearOfError } from '../sweep/until.js';
import { startRun } from './run.js';

/** No limit tells when such a run has settled, so without a horizon it is given up after this many steps. */
const MOST_STEPS_UNTIL = 10_000;

/** The first step, up to `most`, at which the gap is at most `goal`. Two grids agree on it. */
export function firstStepWithin(
  mdp: Mdp,
  algorithm: CompiledAlgorithm,
  goal: number,
  most: number,
): number | undefined {
  requireClearOfError(mdp, goal);
  const stepAt = (level: number): number | undefined => {
    const run = startRun(mdp, { level }, 0, algorithm);
    for (let k = 0; ; k++, run.advance(0, 1)) {
      if (supDistance(run.solver.optimalValue(), run.now.value) <= goal) return k;
      if (k === most) return undefined;
      if (k === MOST_STEPS_UNTIL && most === Infinity)
        throw new UnresolvedError(
          `the gap is still above that after ${k} steps. Give --steps to go on for longer.`,
        );
    }
  };
  return refineUntilAgreed(stepAt, (coarse, fine) => (coarse === fine ? 0 : Infinity)).fine;
}
