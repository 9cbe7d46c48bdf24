import { largest, smallest, spanOf } from '../../base/arrays.js';
import type { Interval } from '../../formula/intervals/interval.js';
import { type Mdp, type State, termsOf, usedCoordinates, targetsOf } from '../../problem/mdp.js';
import type { Cloud } from './critic.js';

// What a peak or a cliff that no draw has hit can do.

/** r, -r, |grad r| and the sum of |grad p|. */
export type Bounded = 'r' | 'minus_r' | 'G_r' | 'G_p';

/** A proved upper bound in one state, over all actions or those with each coordinate `within` an interval. */
export type UpperBound = (state: State, quantity: Bounded, within?: Interval) => number;

export interface Unseen {
  /** The probability of the actions that the draws of all replicas together may have missed. */
  readonly mass: number;
  readonly upperBound: UpperBound;
}

/** With 99.9% confidence, a set that so many independent draws all miss has at most this probability. */
export const unseenMass = (draws: number): number => Math.log(1000) / draws;

/** Whether the action moves the state. */
export const isSteered = ({ row }: State): boolean => termsOf(row).some(({ kind }) => kind !== 'constant');

/** An interval a little wider than the cloud. Its ends are round, so that bounds over it can be used again. */
function neighbourhood(state: State, cloud: Cloud): Interval {
  const used = usedCoordinates(state).map((c) => cloud[c]);
  const [lo, hi] = [smallest(used.map(smallest)), largest(used.map(largest))];
  const unit = 2 ** Math.floor(Math.log2((hi - lo) / 4));
  return { lo: unit * Math.floor(lo / unit - 1), hi: unit * Math.ceil(hi / unit + 1) };
}

/**
 * How far the actions that were missed can move the mean of Q_V: by the range of the reward and of the next value,
 * and by the penalty on an action that the steepest slope has thrown for one step of size eta.
 * What has no bound over all actions is bounded near the cloud; further out, `Scouts` follow it.
 */
export function unseenContribution(
  { mass, upperBound }: Unseen,
  { gamma, beta }: Mdp,
  state: State,
  cloud: Cloud,
  V: Float64Array,
  eta: number,
): number {
  const most = (quantity: Bounded): number => {
    const everywhere = upperBound(state, quantity);
    return everywhere < Infinity ? everywhere : upperBound(state, quantity, neighbourhood(state, cloud));
  };
  const nextSpan = isSteered(state) ? gamma * spanOf(targetsOf(state.row).map((target) => V[target])) : 0;
  const thrown = eta && eta * (most('G_r') + (nextSpan && (nextSpan / 2) * most('G_p')));
  return mass * (most('r') + most('minus_r') + nextSpan + (beta / 2) * thrown ** 2);
}
