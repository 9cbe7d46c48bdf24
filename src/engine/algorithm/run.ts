import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Resolution } from '../accuracy.js';
import type { Values } from '../law.js';
import { Solver } from '../solver.js';
import { Trajectory } from '../trajectory.js';
import { Iteration } from './iteration.js';
import { CriticSolver } from './solver.js';

export const NO_LIMIT =
  'the limit is found as a fixed point of update (16), which this algorithm does not follow, and it may have none. Take many steps instead.';

/** The fast solver, for the critic that the resolution names. */
export function solverOf(mdp: Mdp, resolution: Resolution): Solver {
  return new (resolution.critic ? CriticSolver : Solver)(mdp, resolution);
}

/** A run of any algorithm. */
export interface Run {
  readonly solver: Solver;
  readonly now: Pick<Trajectory, 'policy' | 'value' | 'builtUpError' | 'tails'>;
  /** Takes so many steps, which fill this time. */
  advance(time: number, steps: number): void;
  /** Takes the first of some strides, and more if one skip can pass them. Returns V after each. */
  advanceThrough(strides: readonly Parameters<Run['advance']>[]): Values[];
}

/** Without an algorithm it is (16) with steps of size eta, or at 0 the flow. */
export function startRun(mdp: Mdp, resolution: Resolution, eta: number, algorithm?: CompiledAlgorithm): Run {
  if (!algorithm) {
    const solver = new Solver(mdp, resolution);
    const now = new Trajectory(solver, eta);
    return {
      solver,
      now,
      advance: (time) => now.advance(time),
      advanceThrough: (strides) => now.advanceThrough(strides.map(([time]) => time)),
    };
  }
  const solver = new CriticSolver(mdp, { ...resolution, critic: algorithm });
  const run = {
    solver,
    now: Iteration.start(solver, algorithm),
    advance(_: number, steps: number): void {
      run.now = run.now.after(steps);
    },
    advanceThrough([first]: readonly Parameters<Run['advance']>[]): Values[] {
      run.advance(...first);
      return [run.now.value];
    },
  };
  return run;
}
