/**
 * The errors that comparing two resolutions does not show, and the margins on those that it does.
 * `test/solver/tails.test.ts` holds the sum against exact values and a plain quadrature.
 */
import { spanOf, supNorm } from '../base/arrays.js';
import type { Mdp } from '../problem/mdp.js';
import type { Accuracy } from './accuracy.js';
import type { Values } from './law.js';

/** The relative round-off of one backup of V: a sum over n nodes errs by sqrt(n) epsilons, and this allows n = 18,000. */
export const ROUND_OFF = 3e-14;

/**
 * The margin on an estimate. If the finer result errs by at most 2/3 of what the coarser one does, its error is at most
 * twice their difference. On the weight of a lost part of a mixture, it allows for what the changed V does to the rest.
 */
export const SAFETY = 2;

/** A unit of mass at the edge of a grid has -log pi of about -log(tail), which is at most this. */
const EDGE_ENTROPY = 30;

/** A result whose tails may be worth more than this share of the values' scale has under three digits, and is withheld. */
export const MOST_TAIL_SHARE = 1e-3;

/** The round-off in values near V. The resolvent magnifies that of one backup by 1/(1 - gamma). */
export function roundOffIn({ tau, beta, gamma, d }: Mdp, V: Values): number {
  return (ROUND_OFF * (supNorm(V) + tau * d * (1 + Math.abs(Math.log(tau / beta))))) / (1 - gamma);
}

/** The mass that a law may lack: `tail` outside its grid, and `cut` from the ends of its kernels. */
export const droppedMass = ({ tail, cut }: Accuracy): number => tail + cut;

/** What the mass beyond a grid is worth in V through the entropy. Under a Gibbs law, Q adds nothing to that. */
export function entropyOfTail({ tau, gamma }: Mdp, { tail }: Accuracy): number {
  return (EDGE_ENTROPY * tail * tau) / (1 - gamma);
}

/**
 * What dropped mass is worth in values near V: through the entropy, or else through Q, for at a grid's edge the two
 * have opposite signs. Q has the reward and the penalty (`tails`), and the next state, worth at most the span of V.
 */
export function truncationIn(mdp: Mdp, accuracy: Accuracy, V: Values, tails: number): number {
  const continuation = (accuracy.tail * mdp.gamma * spanOf(V)) / (1 - mdp.gamma);
  return Math.max(entropyOfTail(mdp, accuracy), tails + continuation);
}
