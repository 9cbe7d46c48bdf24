import { supDistance, supNorm } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { toNumber, type Wide } from '../../base/wide.js';
import type { Values } from '../law.js';
import type { Solver } from '../solver.js';
import { limitGaps } from './limit.js';

/**
 * Ends a long run whose steps cannot grow, once it has reached its limit. Standing still is not enough, for a run
 * can stall in a shallow well: it must stand at the computed limit.
 */
export class Settling {
  private landmark?: { time: number; value: Values };
  private limit?: Wide[] | UnresolvedError;

  constructor(
    private readonly solver: Solver,
    private readonly eta: number,
  ) {}

  /** The distance of V from its limit, if that is negligible. Throws if the run has stalled and cannot afford the time `left`. */
  check(time: number, left: number, valueNow: () => Values): number | undefined {
    const { solver, landmark } = this;
    if (landmark && time < 1.3 * landmark.time) return undefined;
    const value = valueNow();
    this.landmark = { time, value };
    const tolerance = solver.errorFloor(value);
    if (!landmark || supDistance(value, landmark.value) > tolerance) return undefined;
    const gaps = solver.optimalValue().map((best, s) => best - value[s]);
    const limit = (this.limit ??= attempt(UnresolvedError, () => limitGaps(solver, this.eta)));
    const distance = limit instanceof UnresolvedError ? Infinity : supDistance(gaps, limit.map(toNumber));
    if (distance <= 10 * tolerance + 1e-5 * supNorm(gaps)) return distance;
    solver.budget.require(1 + left / time);
    return undefined;
  }
}
