import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import { mapValues } from '../../base/records.js';
import type { Case } from '../../generate/case.js';
import { etaOf } from '../../generate/derived.js';
import { short } from '../../generate/dice.js';
import type { Coverage, Reach } from './result.js';

export const LONG_RUN = 2;

/** Collects what the decisive cases reached. */
export class Extent {
  reach: Reach = { longRuns: 0, relaxations: 0, steps: 0 };
  private ranges?: Record<string, readonly [Wide, Wide]>;

  /** `times` are the first and the last at which the case counted, which may be well before its end. */
  add(drawn: Case, times: readonly [Wide, Wide] = [0, 0]): void {
    const { states, actions, gamma, tau, beta } = drawn.problem;
    const eta = etaOf(drawn);
    const values = {
      states: [states.length],
      d: [actions.length],
      gamma: [gamma],
      tau: [tau],
      beta: [beta],
      eta: [eta],
      t: times,
    };
    this.ranges = mapValues<readonly Wide[], readonly [Wide, Wide]>(values, (seen, name) => {
      const all = [...seen, ...(this.ranges?.[name] ?? [])];
      return [wide.min(...all), wide.max(...all)];
    });

    const relaxations = short(wide.toNumber(wide.mul(times[1], beta)));
    const steps = eta === 0 ? 0 : wide.round(wide.div(times[1], eta));
    this.reach = {
      longRuns: this.reach.longRuns + Number(relaxations >= LONG_RUN),
      relaxations: Math.max(this.reach.relaxations, relaxations),
      steps: wide.toJson(wide.max(wide.fromJson(this.reach.steps), steps)),
    };
  }

  /** Null until a case is decisive. */
  get coverage(): Coverage | null {
    if (!this.ranges) return null;
    return mapValues(
      this.ranges,
      ([low, high]) => [wide.toJson(low), wide.toJson(high)] as const,
    ) as Coverage;
  }
}
