/** C5: the recursion, started from a measured iterate. It rests on the solver's estimate of its own error. */
import { largest, supDistance } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import type { Policy } from '../../engine/law.js';
import { klToGibbs } from '../../engine/measures.js';
import { fourthMoments } from '../../engine/moments.js';
import type { Solver } from '../../engine/solver.js';
import { Trajectory } from '../../engine/trajectory.js';
import type { Instance, Start } from './instance.js';
import { Recursion } from './recursion.js';

export interface Checkpoint {
  readonly eta: number;
  readonly steps: number;
  /** The measured gap at that step, and its error. */
  readonly gap: number;
  readonly error: number;
}

/** In each state: E|A|^2, and the square root of E|A|^4 over the coordinates on grids. */
export function momentsOf(solver: Solver, policy: Policy): Start['moments'] {
  const second = solver.perState(policy, (law) => solver.secondMoment(law));
  const fourth = fourthMoments(solver.partition, policy, ({ grid }) => grid.points);
  return Array.from(second, (_, s) => ({ second: second[s], fourth: fourth[s] }));
}

/** The run is measured whenever k has grown by this share: near the gap, and far above it. */
const GROWTH = { near: 0.02, far: 0.15 };
const MOST_STEPS = 2 ** 50;

/** A run that moves only when it is asked for a later step. */
function runOf(solver: Solver, eta: number): (k: number) => Trajectory {
  const run = new Trajectory(solver, eta);
  let taken = 0;
  return (k) => {
    run.advance((k - taken) * eta);
    taken = k;
    return run;
  };
}

/** Each quantity is the finer solver's, plus the difference between the two, plus the error that they share. */
function measuredStart(solvers: readonly Solver[], runs: readonly Trajectory[]): Start {
  const shared = largest(runs.map((run, i) => run.builtUpError + solvers[i].errorFloor(run.value)));
  const withError = (
    measure: (solver: Solver, run: Trajectory) => ArrayLike<number>,
    floor: number,
  ): Float64Array => {
    const [coarse, fine] = runs.map((run, i) => measure(solvers[i], run));
    const error = supDistance(coarse, fine) + floor;
    return Float64Array.from(fine, (x) => Math.abs(x) + error);
  };
  const [second, fourth] = (['second', 'fourth'] as const).map((order) =>
    withError((solver, run) => momentsOf(solver, run.policy).map((moments) => moments[order]), 0),
  );
  return {
    gap: withError((solver, run) => solver.optimalValue().map((best, s) => best - run.value[s]), shared),
    kl: withError(
      (solver, run) => klToGibbs(solver, run.policy, solver.optimalValue()),
      shared / solvers[0].mdp.tau,
    ),
    moments: Array.from(second, (_, s) => ({ second: second[s], fourth: fourth[s] })),
  };
}

/** The first measured step from which the gap provably stays within eps. `solvers` are a coarse and a fine one. */
export function findCheckpoint(
  instance: Instance,
  solvers: readonly Solver[],
  eta: number,
  eps: number,
): Checkpoint {
  const runs = solvers.map((solver) => runOf(solver, eta));
  const gapAt = (k: number, i: number): number => supDistance(solvers[i].optimalValue(), runs[i](k).value);
  for (let k = 0; k < MOST_STEPS;) {
    const seen = gapAt(k, 0);
    if (seen <= eps) {
      const start = measuredStart(
        solvers,
        runs.map((run) => run(k)),
      );
      const gap = gapAt(k, 1);
      if (new Recursion(instance, start, eta, eps).staysWithin(start))
        return { eta, steps: k, gap, error: largest(start.gap) - gap };
    }
    k += Math.max(1, Math.floor(k * (seen > 3 * eps ? GROWTH.far : GROWTH.near)));
  }
  throw new UnresolvedError('the run does not reach the gap.');
}
