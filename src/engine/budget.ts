import { UnresolvedError } from '../base/errors.js';
import { type Axis, sizeOf } from './grid/axis.js';

/** What a pass over one state costs, and each of its nodes, by the number of axes. */
const STATE_WORK = 0.003;
const NODE_WORK = [0, 1.5e-4, 4e-4, 2e-3];

/** The work of one pass over a grid, such as a step. */
export const workOn = (axes: readonly Axis[]): number => STATE_WORK + sizeOf(axes) * NODE_WORK[axes.length];

/** Some minutes. */
const DEFAULT_LIMIT = 4e5;

/**
 * The work that a solver may do, in units of about a millisecond. It is counted and not timed, so that a run gives
 * up, and a search ends, at the same point on every machine.
 */
export class Budget {
  spent = 0;

  /** `whole` is a larger budget that this one is a part of. */
  constructor(
    private readonly limit = DEFAULT_LIMIT,
    private readonly whole?: Budget,
  ) {}

  /** Throws UnresolvedError once the limit is passed. */
  spend(work: number): void {
    this.whole?.spend(Math.min(work, this.limit));
    this.spent += work;
    this.require(1);
  }

  /** Gives up unless the limit covers this multiple of the work so far. */
  require(multiple: number): void {
    if (multiple * this.spent <= this.limit) return;
    throw new UnresolvedError(
      'the run needs more work than the limit allows, and has not settled. Ask for less time, or for the limit as k tends to infinity.',
    );
  }
}
