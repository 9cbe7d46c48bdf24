import { largest, supNorm } from '../../base/arrays.js';
import { REALS, type Interval } from '../../formula/intervals/interval.js';
import type { Mdp } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { rewardGauge, type Evaluate, type Gauge, type RewardQuantity, type RowQuantity } from './gauge.js';
import { maximise, type Effort, type Supremum } from './maximise.js';
import { Surveyor } from './region.js';
import { rowGauge } from './row-gauges.js';

export type Quantity = RewardQuantity | RowQuantity;

export const DERIVATIVES = ['G_r', 'L_r', 'G_p', 'L_p'] as const;

/** In spreads of rho_beta, beyond the farthest start. */
const NEARBY = 12;

/** One gauge for each state, with its reading over all of R^d. */
interface Family {
  readonly surveyors: readonly Surveyor<string>[];
  readonly readings: readonly Record<string, Interval>[];
}

/** The suprema of a problem's rewards and rows, to any effort. */
export class Survey {
  private readonly rewards: Family;
  private readonly rows: Family;

  constructor(readonly mdp: Mdp) {
    const box = Array<Interval>(mdp.d).fill(REALS);
    const everywhere: Evaluate = (tape) => tape.evaluate({ box });
    const family = (gauges: Gauge<string>[]): Family => ({
      surveyors: gauges.map((gauge) => new Surveyor(gauge)),
      readings: gauges.map((gauge) => gauge.read(everywhere)),
    });
    this.rewards = family(mdp.states.map(({ reward }) => rewardGauge(reward)));
    this.rows = family(mdp.states.map(({ row }) => rowGauge(row)));
  }

  surveyors(quantity: Quantity): readonly Surveyor<string>[] {
    return this.familyOf(quantity).surveyors;
  }

  /** The upper bound without subdivision. */
  firstBound(quantity: Quantity): number {
    return largest(this.firstBounds(quantity));
  }

  search(quantity: Quantity, effort: Effort): Supremum {
    return maximise(this.surveyors(quantity), quantity, this.firstBounds(quantity), effort);
  }

  /** The same, but a search that was drawn away to an infinite bound is followed by one where the policies are. */
  searchForWitness(quantity: Quantity, effort: Effort): Supremum {
    const found = this.search(quantity, effort);
    if (found.upper < Infinity) return found;
    const means = this.mdp.states.flatMap(({ init }) =>
      init === 'optimal' ? [] : init.map(({ mean }) => supNorm(mean)),
    );
    const reach = Math.max(0, largest(means)) + NEARBY * referenceStd(this.mdp);
    const { witness } = this.search(quantity, { ...effort, within: { lo: -reach, hi: reach } });
    return witness && witness.value > (found.witness?.value ?? -Infinity) ? { ...found, witness } : found;
  }

  private firstBounds(quantity: Quantity): number[] {
    return this.familyOf(quantity).readings.map((reading) => reading[quantity].hi);
  }

  private familyOf(quantity: Quantity): Family {
    return quantity in this.rewards.readings[0] ? this.rewards : this.rows;
  }
}
