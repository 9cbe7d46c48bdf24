import { UnresolvedError } from '../../base/errors.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Resolution } from '../../wpg/accuracy.js';
import type { Grid } from '../../wpg/grid/grid.js';
import type { Values } from '../../wpg/law.js';
import { Solver } from '../../wpg/solver.js';

/** Reading the clock costs as much as a pass over this many nodes. */
const NODES_BETWEEN_LOOKS = 5000;

export const OUT_OF_TIME = 'the time ran out. Allow more with --seconds.';

/** CPU time, so that a busy machine measures as much as an idle one. */
const secondsUsed = (): number => process.cpuUsage().user / 1e6;

/** Shares a budget of time among the phases of a measurement. */
export class Clock {
  private readonly end: number;
  private deadline: number;

  constructor(seconds: number) {
    this.deadline = this.end = secondsUsed() + seconds;
  }

  /** Begins a phase, which may take this share of the time that is left. */
  allow(share: number): void {
    const now = secondsUsed();
    this.deadline = now + share * (this.end - now);
  }

  get isOut(): boolean {
    return secondsUsed() > this.deadline;
  }
}

/** A solver that gives up when its clock runs out. */
export class TimedSolver extends Solver {
  private unclocked = 0;

  constructor(
    mdp: Mdp,
    resolution: Resolution,
    private readonly clock: Clock,
  ) {
    super(mdp, resolution);
  }

  override actionValue(grid: Grid, V: Values): Float64Array {
    this.charge(grid);
    return super.actionValue(grid, V);
  }

  override charge({ size }: Grid): void {
    if ((this.unclocked += size) < NODES_BETWEEN_LOOKS) return;
    this.unclocked = 0;
    if (this.clock.isOut) throw new UnresolvedError(OUT_OF_TIME);
  }
}
