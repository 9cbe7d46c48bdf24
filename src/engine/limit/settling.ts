import { supDistance } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { toNumber, type Wide } from '../../base/wide.js';
import { settlingTolerance } from '../error-model.js';
import type { Values } from '../law.js';
import type { Solver } from '../solver.js';
import { limitGaps } from './limit.js';

/** Between the times of two checks. A gap that has decayed to its floor falls about tenfold in that stretch. */
const CHECK_RATIO = 1.1;

/**
 * Ends a long run whose steps cannot grow, once it has reached its limit. It is not enough that V has stopped
 * changing, since a run can stall in a shallow well. V must also agree with the computed limit.
 */
export class Settling {
  private lastCheck?: { time: number; value: Values };
  private limit?: Wide[] | UnresolvedError;

  constructor(
    private readonly solver: Solver,
    private readonly eta: number,
  ) {}

  /** The distance of V from its limit, if that is negligible. Throws if the run has stalled and cannot afford the time `left`. */
  check(time: number, left: number, valueNow: () => Values): number | undefined {
    const { solver, lastCheck } = this;
    if (lastCheck && time < CHECK_RATIO * lastCheck.time) return undefined;
    const value = valueNow();
    this.lastCheck = { time, value };
    const tolerance = solver.errorFloor(value);
    if (!lastCheck || supDistance(value, lastCheck.value) > tolerance) return undefined;
    const gaps = solver.optimalValue().map((best, s) => best - value[s]);
    const limit = (this.limit ??= attempt(UnresolvedError, () => limitGaps(solver, this.eta)));
    const distance = limit instanceof UnresolvedError ? Infinity : supDistance(gaps, limit.map(toNumber));
    if (distance <= settlingTolerance(tolerance, gaps)) return distance;
    solver.budget.require(1 + left / time);
    return undefined;
  }
}
