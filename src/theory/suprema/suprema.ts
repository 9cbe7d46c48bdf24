import { largest, supNorm } from '../../base/arrays.js';
import { getOrAdd } from '../../base/lazy.js';
import { mapValues } from '../../base/records.js';
import { add, magnitude, REALS, type Interval } from '../../formula/intervals/interval.js';
import { likenessesOf } from '../../problem/likeness.js';
import type { Mdp, State } from '../../problem/mdp.js';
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

/** For each state, upper bounds over all of R^d, and the enclosure. That is large, and is kept only if a search needs it. */
interface ByState {
  evaluator(state: number): RegionEvaluator<string>;
  readonly bounds: readonly Bounds[];
}

type Bounds = Record<string, number>;

/** The bounds on a reward to which a constant is added. */
function shifted(bounds: Bounds, shift: Interval): Bounds {
  if (magnitude(shift) === 0) return bounds;
  const { lo, hi } = add({ lo: -bounds.minus_r, hi: bounds.r }, shift);
  return { ...bounds, r: hi, minus_r: -lo };
}

/** Bounds the suprema of a problem's rewards and rows, and of their derivatives, by interval branch and bound. */
export class Suprema {
  private readonly rewards: ByState;
  private readonly rows: ByState;

  constructor(readonly mdp: Mdp) {
    const box = Array<Interval>(mdp.d).fill(REALS);
    const everywhere: Evaluate = (tape) => tape.evaluate({ box });
    const likenesses = likenessesOf(mdp.states);
    const byState = (
      enclosureOf: (state: State) => Enclosure<string>,
      fromModel: (bounds: Bounds, shift: Interval) => Bounds,
    ): ByState => {
      const known = new Map<number, RegionEvaluator<string>>();
      const bounds: Bounds[] = [];
      for (const [s, state] of mdp.states.entries()) {
        const like = likenesses[s];
        bounds.push(
          like
            ? fromModel(bounds[like.model], like.shiftRange)
            : mapValues(enclosureOf(state).read(everywhere), ({ hi }) => hi),
        );
      }
      return {
        evaluator: (s) => getOrAdd(known, s, () => new RegionEvaluator(enclosureOf(mdp.states[s]))),
        bounds,
      };
    };
    this.rewards = byState(({ reward }) => rewardEnclosure(reward), shifted);
    this.rows = byState(
      ({ row }) => rowEnclosure(row),
      (bounds) => bounds,
    );
  }

  evaluators(quantity: Quantity): readonly RegionEvaluator<string>[] {
    return this.mdp.states.map((_, s) => this.byStateFor(quantity).evaluator(s));
  }

  /** The upper bound without subdivision. */
  firstBound(quantity: Quantity): number {
    return largest(this.firstBounds(quantity));
  }

  search(quantity: Quantity, effort: Effort): Supremum {
    return maximise(this.byStateFor(quantity).evaluator, quantity, this.firstBounds(quantity), effort);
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
    return this.byStateFor(quantity).bounds.map((own) => own[quantity]);
  }

  private byStateFor(quantity: Quantity): ByState {
    return quantity in this.rewards.bounds[0] ? this.rewards : this.rows;
  }
}
