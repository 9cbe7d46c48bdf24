import { largest, supNorm } from '../../base/arrays.js';
import { REALS, type Interval } from '../../formula/intervals/interval.js';
import type { Mdp } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import {
  rewardEnclosure,
  type Evaluate,
  type Enclosure,
  type RewardQuantity,
  type RowQuantity,
} from './enclosure.js';
import { maximise, type Effort, type Supremum } from './maximise.js';
import { RegionEvaluator } from './region.js';
import { rowEnclosure } from './row-enclosures.js';

export type Quantity = RewardQuantity | RowQuantity;

export const DERIVATIVES = ['G_r', 'L_r', 'G_p', 'L_p'] as const;

/** In standard deviations of rho_beta, beyond the farthest mean of pi_0. */
const NEARBY = 12;

/** One enclosure for each state, with its ranges over all of R^d. */
interface ByState {
  readonly evaluators: readonly RegionEvaluator<string>[];
  readonly ranges: readonly Record<string, Interval>[];
}

/** Bounds the suprema of a problem's rewards and rows, and of their derivatives, by interval branch and bound. */
export class Suprema {
  private readonly rewards: ByState;
  private readonly rows: ByState;

  constructor(readonly mdp: Mdp) {
    const box = Array<Interval>(mdp.d).fill(REALS);
    const everywhere: Evaluate = (tape) => tape.evaluate({ box });
    const byState = (enclosures: Enclosure<string>[]): ByState => ({
      evaluators: enclosures.map((enclosure) => new RegionEvaluator(enclosure)),
      ranges: enclosures.map((enclosure) => enclosure.read(everywhere)),
    });
    this.rewards = byState(mdp.states.map(({ reward }) => rewardEnclosure(reward)));
    this.rows = byState(mdp.states.map(({ row }) => rowEnclosure(row)));
  }

  evaluators(quantity: Quantity): readonly RegionEvaluator<string>[] {
    return this.byStateFor(quantity).evaluators;
  }

  /** The upper bound without subdivision. */
  firstBound(quantity: Quantity): number {
    return largest(this.firstBounds(quantity));
  }

  search(quantity: Quantity, effort: Effort): Supremum {
    return maximise(this.evaluators(quantity), quantity, this.firstBounds(quantity), effort);
  }

  /** As `search`, but if the bound is infinite, it also looks for a witness where the policies have their mass. */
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
    return this.byStateFor(quantity).ranges.map((reading) => reading[quantity].hi);
  }

  private byStateFor(quantity: Quantity): ByState {
    return quantity in this.rewards.ranges[0] ? this.rewards : this.rows;
  }
}
