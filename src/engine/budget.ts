import { UnresolvedError } from '../base/errors.js';
import type { Interval } from '../formula/intervals/interval.js';
import { type Axis, sizeOf } from './grid/axis.js';

/** What a pass over one state costs, and each of its nodes, by the number of axes. */
const STATE_WORK = 0.003;
const NODE_WORK = [0, 1.5e-4, 4e-4, 2e-3];

/** The work of one pass over a grid, such as a step. */
export const workOn = (axes: readonly Axis[]): number => STATE_WORK + sizeOf(axes) * NODE_WORK[axes.length];

/** The work of making a grid over a box: tabulating its formulas takes some passes. */
export const workToCover = (box: readonly Interval[], spacings: readonly number[]): number =>
  3 * NODE_WORK[1] * box.reduce((nodes, { lo, hi }, axis) => (nodes * (hi - lo)) / spacings[axis], 1);

/** The work of one multiplication and addition in a matrix or a kernel, and of one operation on intervals. */
export const PRODUCT_WORK = 1.5e-6;
export const INTERVAL_WORK = 2e-4;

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

  /** Call it before doing the work. Throws UnresolvedError once the limit is passed. */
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
