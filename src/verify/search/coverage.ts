import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import { mapValues } from '../../base/records.js';
import type { Case } from '../../generate/case.js';
import { algorithmOf, firstStepOf, lastStepOf } from '../../generate/derived.js';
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
    const eta = firstStepOf(drawn);
    const sizes = algorithmOf(drawn)?.sizes;
    const steps =
      sizes?.stepsTo(wide.toNumber(times[1]), wide.toNumber(lastStepOf(drawn))) ??
      (eta === 0 ? 0 : wide.round(wide.div(times[1], eta)));
    const { free, every = 1, backups } = drawn.algorithm ?? {};
    const values = {
      states: [states.length],
      d: [actions.length],
      gamma: [gamma],
      tau: [tau],
      beta: [beta],
      eta: sizes ? [0, Math.max(0, wide.toNumber(steps) - 1)].map((k) => sizes.at(k)) : [eta],
      t: times,
      ...(free?.every && { every: [every] }),
      ...(free?.backups && backups !== undefined && { backups: [backups] }),
    };
    const widened = mapValues<readonly Wide[], readonly [Wide, Wide]>(values, (seen, name) => {
      const all = [...seen, ...(this.ranges?.[name] ?? [])];
      return [wide.min(...all), wide.max(...all)];
    });
    this.ranges = { ...this.ranges, ...widened };

    const relaxations = short(
      wide.toNumber(wide.mul(times[1], drawn.algorithm?.update === 'mirror' ? tau : beta)),
    );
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
