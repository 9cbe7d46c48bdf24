/**
 * The error model of the fast solver. A result is computed at two resolutions, and their difference estimates its
 * error. This file has the margins on that estimate, the tolerances that the methods work to, and the floors: the
 * errors that both resolutions share, which their difference cannot show.
 *
 * Each number is derived here, or chosen and then checked by the test that is named. Those tests are in `test/solver/`.
 */
import { spanOf, supNorm } from '../base/arrays.js';
import type { Mdp } from '../problem/mdp.js';
import type { Accuracy } from './accuracy.js';
import type { Rounding } from './grid/rounding.js';
import type { Values } from './law.js';

// Round-off

/**
 * The relative round-off of one pass over a grid, be it a step or a backup of V. A sum over n nodes errs by sqrt(n)
 * epsilons, and this allows n = 18,000.
 */
export const ROUND_OFF = 3e-14;

/** That of a difference of two such passes, whose errors add in squares. */
export const DIFFERENCE_ROUND_OFF = Math.SQRT2 * ROUND_OFF;

/** That of one skip. The magnitudes of its extrapolation weights add up to 135; this is 135 ROUND_OFF, rounded up. */
export const SKIP_ROUND_OFF = 5e-12;

/** The round-off in values near V. The resolvent magnifies that of one backup by 1/(1 - gamma). */
export function roundOffIn({ tau, beta, gamma, d }: Mdp, V: Values): number {
  return (ROUND_OFF * (supNorm(V) + tau * d * (1 + Math.abs(Math.log(tau / beta))))) / (1 - gamma);
}

/** What it does to values near V that round-off has misplaced some mass, in each of a state's blocks. */
export function roundOffAlong({ tau, gamma }: Mdp, blocks: number, V: Values, mass: number): number {
  return mass * ((blocks * tau) / (1 - gamma) + supNorm(V));
}

/** The error in values near V from rounding in the formulas. A misplaced probability costs the span of V. */
export function formulaRoundingIn({ gamma }: Mdp, V: Values, { reward, row }: Rounding): number {
  return (reward + gamma * row * spanOf(V)) / (1 - gamma);
}

/** The step to compute with. Under a drift of this rate, any smaller one gives the flow, far below round-off. */
export const positiveStep = (eta: number, rate: number): number => Math.max(eta, 1e-30 / rate);

// The mass that grids drop. `tails.test.ts` checks these floors against exact values and a plain quadrature.

/** A unit of mass at the edge of a grid has -log pi of about -log(tail), which is at most this. */
const EDGE_ENTROPY = 30;

/** A result whose tails may be worth more than this share of the values' scale has under three digits, and is withheld. */
export const MOST_TAIL_SHARE = 1e-3;

/** The mass that a law may lack: `tail` outside its grid, and `cut` from the ends of its kernels. */
export const droppedMass = ({ tail, cut }: Accuracy): number => tail + cut;

/** What the mass beyond a grid is worth in V through the entropy. Under a Gibbs law, Q adds nothing to that. */
export function entropyOfTail({ tau, gamma }: Mdp, { tail }: Accuracy): number {
  return (EDGE_ENTROPY * tail * tau) / (1 - gamma);
}

/**
 * What dropped mass is worth in values near V: through the entropy, or else through Q, for at a grid's edge the two
 * have opposite signs. Q has the reward and the penalty (`tails`), and the next state, worth at most the span of V.
 * Each of a state's `blocks` drops its own mass, and one of them decides the next state.
 */
export function truncationIn(mdp: Mdp, accuracy: Accuracy, V: Values, tails: number, blocks: number): number {
  const continuation = (accuracy.tail * mdp.gamma * spanOf(V)) / (1 - mdp.gamma);
  const entropy = entropyOfTail(mdp, accuracy);
  return Math.max(entropy, tails + continuation) + (blocks - 1) * Math.max(entropy, tails);
}

/**
 * Mass counts as real from this multiple of the tail on; less may be error. A grid that loses more is too small.
 * The Fisher information divides by the density, so it leaves out nodes with less, and its floor is this much larger.
 */
export const SIGNIFICANT_TAILS = 10;

/**
 * The error of a law's masses, weighed by a function of size 1 in its bulk. At a grid's edge, z deviations out, the
 * dropped mass is 1.5 tail and a quadratic is z^2 <= 2 EDGE_ENTROPY. Their product is at most 90 tail.
 */
export const massError = ({ tail }: Accuracy): number => 100 * tail;

// Long runs. `methods.test.ts` checks skips and forecasts against plain steps and finer runs, and `wells.test.ts`
// checks implicit steps against independent values.

/** The mass that one skip may misplace. The least is a few times its round-off, or no span would be accepted. */
export const skipTolerance = (accuracy: Accuracy): number =>
  Math.max(massError(accuracy), 6 * SKIP_ROUND_OFF);

/** The mass that one implicit step may misplace. A run takes hundreds, so it is a small part of `massError`. */
export const implicitTolerance = (accuracy: Accuracy): number => massError(accuracy) / 1000;

/** The least such tolerance: about three times a step's round-off. */
export const LEAST_IMPLICIT_TOLERANCE = 1e-13;

/** An error in V does not add up over implicit steps as one in the masses does, so it may be this much larger. */
export const IMPLICIT_VALUE_SLACK = 30;

/**
 * The error allowed in a forecast of V, which drives steps but is never reported. An error e tilts the law by e/tau.
 * V is stationary at pi*, so the tilt changes V only in proportion to the distance from pi*, and later steps damp it.
 */
export const forecastTolerance = ({ tau }: Mdp, { tail }: Accuracy): number => 1e4 * tail * tau;

/** A run has diverged once the penalty's overshoot, a factor |1 - eta beta| a step, has grown to this. */
export const DIVERGED = 100;

// Limits. `methods.test.ts` checks them against long runs, and `gaussian-oracle.test.ts` against the closed form.

/**
 * The relative error to which a limit's gap is iterated, and which two resolutions may therefore share. It asks for
 * half the digits of the quadrature, down to about the root of epsilon.
 */
export const limitTolerance = ({ depth }: Accuracy): number => Math.max(Math.exp(-depth / 2) / 4, 1e-8);

/**
 * How near its limit a run must be to stop early: some floors, and the limit's own tolerance at an ordinary level.
 * The distance that is accepted is added to the run's error.
 */
export const settlingTolerance = (floor: number, gaps: Values): number => 10 * floor + 1e-5 * supNorm(gaps);

// Comparing two resolutions

/**
 * The margin on an estimate. If the finer result errs by at most 2/3 of what the coarser one does, its error is at most
 * twice their difference. On the weight of a lost part of a mixture, it allows for what the changed V does to the rest.
 */
export const SAFETY = 2;

/**
 * When `wpg run` stops refining. These set the precision that it aims for; the error that it reports comes from the
 * difference that it finds. `golden.test.ts` checks both.
 */
export const AGREEMENT = {
  /** On V* and the last V, as a share of the values' scale. */
  values: 1e-8,
  /** Earlier values of the trace may differ this many times more. */
  traceSlack: 5,
  /** On a limit's gap, relative to itself. */
  limit: 3e-5,
  /** Tails that are worth this many tolerances call for a finer level, if that makes them smaller. */
  tailSlack: 3,
};
