// When a run first reaches a gap.
import { supDistance } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { lazy } from '../../base/lazy.js';
import * as wide from '../../base/wide.js';
import type { Mdp } from '../../problem/mdp.js';
import { limitGaps } from '../limit/limit.js';
import { refineUntilAgreed } from '../refine.js';
import { rotated } from '../rotation/rotate.js';
import { Solver } from '../solver.js';
import { Trajectory } from '../trajectory.js';

/** A run is looked at after every step, or whenever its time has grown by this share if that is more. */
const GROWTH = 0.02;
/** It is then run again with this many looks between the last two, until they are a step or this share apart. */
const [PARTS, PRECISION] = [50, 1e-6];
/** Two grids must agree on the time to this share. */
const AGREEMENT = 1e-3;
/** In relaxation times 1/beta: the first look, and when to start comparing the gap with its limit. */
const [FIRST_LOOK, RELAXED] = [0.01, 8];
/** A run has settled once it is this much nearer to its limit than the limit is to the goal. */
const SETTLED = 0.01;
/** The goal must be this many times the error floor. */
const CLEARANCE = 100;

export interface Passage {
  readonly isReached: boolean;
  /** If the gap is not reached: the time allowed, or else a time at which the run has settled above it. */
  readonly time: number;
  readonly error: number;
}

/** Whether the gap is at its limit, above the goal, both now and at half this time. It is called at rising times. */
function settlingTest(solver: Solver, eta: number, goal: number): (time: number, gap: number) => boolean {
  const limit = lazy(() => (eta > 0 ? wide.toNumber(wide.max(...limitGaps(solver, eta))) : 0));
  const isAtLimit = (gap: number): boolean => Math.abs(gap - limit()) < SETTLED * (limit() - goal);
  let earlier = { time: RELAXED / solver.mdp.beta / 2, gap: Infinity };
  return (time, gap) => {
    if (time < 2 * earlier.time) return false;
    // The limit can be hard to find, and a gap that still falls quickly has no need of it.
    const hasSettled = gap > earlier.gap / 2 && isAtLimit(gap) && isAtLimit(earlier.gap);
    earlier = { time, gap };
    return hasSettled;
  };
}

function passageOf(solver: Solver, eta: number, goal: number, longest: number): Passage {
  const { beta } = solver.mdp;
  const optimum = solver.optimalValue();
  const hasSettled = longest === Infinity ? settlingTest(solver, eta, goal) : () => false;
  const wholeSteps = (time: number): number =>
    time > 1e15 * eta ? time : eta * Math.max(1, Math.floor(time / eta));

  function scan(from: number, strideAt: (time: number) => number): Passage {
    const run = new Trajectory(solver, eta);
    let [time, stride] = [0, from];
    for (;;) {
      run.advance(stride);
      time += stride;
      const gap = supDistance(optimum, run.value);
      if (!Number.isFinite(gap + time))
        throw new UnresolvedError('the run neither reaches that gap nor settles.');
      if (gap <= goal) return { isReached: true, time, error: stride };
      if (time >= longest - eta / 2 || hasSettled(time, gap)) return { isReached: false, time, error: 0 };
      stride = Math.min(wholeSteps(strideAt(time)), longest - time);
    }
  }

  let found = scan(0, (time) => GROWTH * Math.max(time, FIRST_LOOK / beta));
  while (found.error > Math.max(1.5 * eta, PRECISION * found.time)) {
    const { time, error } = found;
    // The stride grows again past the bracket, in case this run crosses a little later than the last.
    found = scan(time - error, (now) => Math.max(error / PARTS, (now - time) / 2));
    if (found.error >= error) break;
  }
  return found.error < 1.5 * eta ? { ...found, error: 0 } : found;
}

/** Throws UnresolvedError if numerical error could decide when the gap falls to `goal`. */
export function requireClearOfError(mdp: Mdp, goal: number): void {
  const solver = new Solver(mdp, { level: 1 });
  const floor = solver.errorFloor(solver.optimalValue());
  if (goal < CLEARANCE * floor)
    throw new UnresolvedError(
      `a gap of ${wide.format(goal)} is too close to the numerical error, ${wide.format(floor, 1)}. Ask for a larger one.`,
    );
}

/** The first time, up to `longest`, at which the gap is at most `goal`. An eta of 0 is the flow. */
export function firstPassage(mdp: Mdp, eta: number, goal: number, longest: number): Passage {
  const solved = rotated(mdp);
  requireClearOfError(solved, goal);
  const { coarse, fine } = refineUntilAgreed(
    (level) => passageOf(new Solver(solved, { level }), eta, goal, longest),
    (coarse, fine) => {
      if (coarse.isReached !== fine.isReached) return Infinity;
      return fine.isReached && fine.time > 0 ? Math.abs(coarse.time / fine.time - 1) / AGREEMENT : 0;
    },
  );
  const difference = Math.abs(fine.time - coarse.time);
  return { ...fine, error: fine.error + (difference > eta / 2 ? difference : 0) };
}
