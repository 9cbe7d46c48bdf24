import { jetOf, readJet } from '../../formula/intervals/enclose.js';
import { neg, type Interval } from '../../formula/intervals/interval.js';
import { Tape } from '../../formula/intervals/tape.js';
import { coordinatesOf, type Term } from '../../formula/term.js';
import { norm, operatorNorm } from './norms.js';

/** The range of every slot of a tape, over some set of actions. */
export type Evaluate = (tape: Tape) => readonly Interval[];

/** Interval enclosures, over a set of actions, of the functions of one state whose suprema the assumptions bound. */
export interface Enclosure<Quantity extends string> {
  readonly terms: readonly Term[];
  readonly coordinates: readonly number[];
  /** Roughly how many interval operations `read` takes beside those of its tapes. */
  readonly overhead: number;
  /** `locate` evaluates at one action of the set, where an enclosure needs that to choose its form. */
  read(evaluate: Evaluate, locate?: Evaluate): Record<Quantity, Interval>;
}

/** r, -r, |grad r| and |Hess r|. */
export type RewardQuantity = 'r' | 'minus_r' | 'G_r' | 'L_r';

/**
 * The sums over targets of |grad p| and |Hess p|; the total variation distance between two rows of the set; and
 * how far the row is from a probability vector.
 */
export type RowQuantity = 'G_p' | 'L_p' | 'k_P' | 'excess';

export function rewardEnclosure(reward: Term): Enclosure<RewardQuantity> {
  const tape = new Tape();
  const coordinates = coordinatesOf([reward]);
  const slots = jetOf(tape, tape.record(reward), coordinates, 2);
  return {
    terms: [reward],
    coordinates,
    overhead: 10 + 3 * coordinates.length ** 2,
    read(evaluate) {
      const { value, gradient, hessian } = readJet(slots, evaluate(tape));
      return { r: value, minus_r: neg(value), G_r: norm(gradient), L_r: operatorNorm(hessian) };
    },
  };
}
