import { supDistance } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import type { Values } from '../../engine/law.js';
import type { Solver } from '../../engine/solver.js';
import { Trajectory } from '../../engine/trajectory.js';
import type { Clock } from './clock.js';

/** V_k and E_k of a run. */
export interface Iterate {
  readonly eta: number;
  readonly steps: number;
  readonly value: Values;
  readonly gap: number;
}

/** A run's gap is computed after every step at first, and then whenever k has grown by this share. */
const PRECISION = 0.02;
const MOST_STEPS = 2 ** 50;
/** A run has stalled if, at its present pace, it would need this many times as long as it has had. */
const STALL_FACTOR = 1e5;

/** A run has diverged once its gap is this many times the first. */
const DIVERGED = 2;

/** The next k at which to measure a run. */
export function nextCheckpoint(k: number, growth: number): number {
  return k + Math.max(1, Math.floor(k * growth));
}

interface Run {
  readonly eta: number;
  readonly trajectory: Trajectory;
  steps: number;
  gap: number;
  /** The smallest gap so far, and how often a doubling of k has ended more than eps above it. */
  lowest: number;
  rises: number;
  isAbandoned: boolean;
}

/** Runs several step sizes side by side, to find the one that reaches a gap in the fewest steps. */
export class StepSizeSearch {
  /** The first to reach the gap; until one has, the smallest gap seen. */
  best?: Iterate;
  /** The smallest step size that has diverged. No larger one is tried. */
  private unstable = Infinity;
  private firstGap = 0;
  private readonly runs = new Map<number, Run>();

  constructor(
    private readonly solver: Solver,
    private readonly clock: Clock,
    private readonly eps: number,
  ) {}

  get hasReached(): boolean {
    return this.best !== undefined && this.best.gap <= this.eps;
  }

  /** Whether this step size has shown itself to be too large. */
  isTooLarge(eta: number): boolean {
    return eta >= this.unstable || (this.runs.get(eta)?.rises ?? 0) > 1;
  }

  /** Advances these runs together, until none can reach the gap sooner than the best, or the clock runs out. */
  compare(etas: readonly number[], mostSteps = MOST_STEPS): void {
    const canImprove = (run: Run): boolean =>
      !run.isAbandoned && run.eta < this.unstable && run.steps < this.stepsToBeat - 1;
    let active = etas.filter((eta) => !this.isTooLarge(eta)).map((eta) => this.runAt(eta));
    for (let horizon = 2; active.length > 0 && horizon <= mostSteps && !this.clock.isOut; horizon *= 2) {
      for (const run of active)
        if (run.steps < horizon && run.eta < this.unstable && !this.clock.isOut) this.advance(run, horizon);
      active = active.filter(canImprove);
    }
  }

  private get stepsToBeat(): number {
    return this.best && this.hasReached ? this.best.steps : Infinity;
  }

  private runAt(eta: number): Run {
    const known = this.runs.get(eta);
    if (known) return known;
    const run = {
      eta,
      trajectory: new Trajectory(this.solver, eta),
      steps: 0,
      gap: Infinity,
      lowest: Infinity,
      rises: 0,
      isAbandoned: false,
    };
    this.runs.set(eta, run);
    this.record(run);
    return run;
  }

  private record(run: Run): void {
    const { eta, steps } = run;
    const { value } = run.trajectory;
    const gap = (run.gap = supDistance(this.solver.optimalValue(), value));
    run.lowest = Math.min(run.lowest, gap);
    if (steps === 0) this.firstGap = gap;
    if (gap > DIVERGED * this.firstGap + this.eps) this.unstable = Math.min(this.unstable, eta);
    const isFastest = gap <= this.eps && steps < this.stepsToBeat;
    if (isFastest || (!this.hasReached && gap < (this.best?.gap ?? Infinity)))
      this.best = { eta, steps, value, gap };
  }

  /** The growth of k between checkpoints. It is larger while the run is far from the gap, or has barely moved. */
  private strideOf({ eta, steps, gap }: Run): number {
    if (steps * eta * this.solver.mdp.beta < 1e-3 && gap > 2 * this.eps) return 1;
    return gap > 4 * this.eps ? 3 * PRECISION : PRECISION;
  }

  private advance(run: Run, horizon: number): void {
    const { eta, trajectory, gap: before } = run;
    const last = Math.min(horizon, this.stepsToBeat - 1);
    const failure = attempt(UnresolvedError, () => {
      while (run.steps < last && run.gap > this.eps && eta < this.unstable) {
        const next = Math.min(nextCheckpoint(run.steps, this.strideOf(run)), last);
        trajectory.advance((next - run.steps) * eta);
        run.steps = next;
        this.record(run);
      }
    });
    const hasRelaxed = run.steps * eta * this.solver.mdp.beta > 8;
    const isStalled = hasRelaxed && STALL_FACTOR * Math.abs(before - run.gap) < run.gap - this.eps;
    // The flow never raises the gap. So a rise is the step's own error, and it may pass once, but not twice.
    if (run.gap > run.lowest + this.eps) run.rises++;
    run.isAbandoned = failure !== undefined || isStalled || run.rises > 1;
  }
}
