import { supDistance } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import type { Values } from '../../engine/law.js';
import type { Solver } from '../../engine/solver.js';
import { Trajectory } from '../../engine/trajectory.js';
import type { Clock } from './clock.js';

/** V_k and E_k of a run. */
export interface Mark {
  readonly eta: number;
  readonly steps: number;
  readonly value: Values;
  readonly gap: number;
}

/** A run is looked at after every step at first, and then whenever k has grown by this share. */
const PRECISION = 0.02;
const MOST_STEPS = 2 ** 50;
/** A run has stalled if, at its present pace, it would need this many times as long as it has had. */
const HOPELESS = 1e5;

/** The next k at which to look at a run. */
export function nextLook(k: number, growth: number): number {
  return k + Math.max(1, Math.floor(k * growth));
}

interface Runner {
  readonly eta: number;
  readonly trajectory: Trajectory;
  steps: number;
  gap: number;
  isRetired: boolean;
}

/** Runs several step sizes side by side, to find the one that reaches a gap in the fewest steps. */
export class Race {
  /** The first to reach the gap; until one has, the smallest gap seen. */
  best?: Mark;
  private readonly runners = new Map<number, Runner>();

  constructor(
    private readonly solver: Solver,
    private readonly clock: Clock,
    private readonly eps: number,
  ) {}

  get isWon(): boolean {
    return this.best !== undefined && this.best.gap <= this.eps;
  }

  /** Advances these runs in step with each other, until none can win, or the clock runs out. */
  run(etas: readonly number[], mostSteps = MOST_STEPS): void {
    const canWin = (runner: Runner): boolean => !runner.isRetired && runner.steps < this.stepsToBeat - 1;
    let field = etas.map((eta) => this.enter(eta));
    for (let horizon = 2; field.length > 0 && horizon <= mostSteps && !this.clock.isOut; horizon *= 2) {
      for (const runner of field)
        if (runner.steps < horizon && !this.clock.isOut) this.advance(runner, horizon);
      field = field.filter(canWin);
    }
  }

  private get stepsToBeat(): number {
    return this.best && this.isWon ? this.best.steps : Infinity;
  }

  private enter(eta: number): Runner {
    const known = this.runners.get(eta);
    if (known) return known;
    const runner = {
      eta,
      trajectory: new Trajectory(this.solver, eta),
      steps: 0,
      gap: Infinity,
      isRetired: false,
    };
    this.runners.set(eta, runner);
    this.look(runner);
    return runner;
  }

  private look(runner: Runner): void {
    const { eta, steps } = runner;
    const { value } = runner.trajectory;
    const gap = (runner.gap = supDistance(this.solver.optimalValue(), value));
    const wins = gap <= this.eps && steps < this.stepsToBeat;
    if (wins || (!this.isWon && gap < (this.best?.gap ?? Infinity))) this.best = { eta, steps, value, gap };
  }

  /** Far from the gap, or before anything has moved, there is nothing to miss, and long strides are cheaper. */
  private strideOf({ eta, steps, gap }: Runner): number {
    if (steps * eta * this.solver.mdp.beta < 1e-3 && gap > 2 * this.eps) return 1;
    return gap > 4 * this.eps ? 3 * PRECISION : PRECISION;
  }

  private advance(runner: Runner, horizon: number): void {
    const { eta, trajectory, gap: before } = runner;
    const last = Math.min(horizon, this.stepsToBeat - 1);
    const failure = attempt(UnresolvedError, () => {
      while (runner.steps < last && runner.gap > this.eps) {
        const next = Math.min(nextLook(runner.steps, this.strideOf(runner)), last);
        trajectory.advance((next - runner.steps) * eta);
        runner.steps = next;
        this.look(runner);
      }
    });
    const hasRelaxed = runner.steps * eta * this.solver.mdp.beta > 8;
    const isStalled = hasRelaxed && HOPELESS * Math.abs(before - runner.gap) < runner.gap - this.eps;
    runner.isRetired = failure !== undefined || isStalled;
  }
}
