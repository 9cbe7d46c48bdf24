/** C1: what one step (16) does to the KL to a Gibbs law p. */
import type { Mdp } from '../../problem/mdp.js';
import { down, up } from './rounding.js';

/** Bounds over all actions, for the drift b = tau grad log p of one state. */
export interface Regularity {
  /** The coordinates that the state's formulas use. In the others, which are idle, b = -beta a. */
  readonly used: number;
  /** The eigenvalues of grad b lie in [-L_down, L_up]. */
  readonly L_up: number;
  readonly L_down: number;
  /** -div b, over the used coordinates. */
  readonly D: number;
  /** The Lipschitz constant of grad b. Infinite if no bound was found. */
  readonly M: number;
  /** |b + beta a|. */
  readonly G: number;
}

/** Bounds on E|x|^2 over all coordinates, and on the square root of E|x|^4 over the used ones. */
export interface Moments {
  readonly second: number;
  readonly fourth: number;
}

/** For every theta in (0, 1]: KL_next <= exp(-(1 - theta) rate) KL + error/theta. */
export interface StepBound {
  readonly rate: number;
  readonly error: number;
}

type Scales = Pick<Mdp, 'tau' | 'beta' | 'd'>;

/** The moments of the drift at every step, from those of the first action, while G holds and eta beta <= 1. */
export function driftMoments({ tau, beta, d }: Scales, { G, used }: Regularity, start: Moments): Moments {
  const bound = (first: number, dimension: number): number =>
    up((beta * Math.sqrt(Math.max(first, (G / beta) ** 2 + (2 * dimension * tau) / beta)) + G) ** 2);
  return { second: bound(start.second, d), fourth: bound(start.fourth, used + 2) };
}

/** The step's own drift has these moments, and is within `miss` of b. Undefined if eta is too large. */
export function stepBound(
  { tau, beta, d }: Scales,
  { used, L_up, L_down, D, M, alpha }: Regularity & { readonly alpha: number },
  { second, fourth }: Moments,
  eta: number,
  miss: number,
): StepBound | undefined {
  const L = Math.max(L_up, L_down);
  if (M === Infinity) {
    // The paper's (40), for a drift that misses.
    const lag = L * eta * Math.sqrt(tau * d + (eta * second) / 3);
    return { rate: down(2 * alpha * tau * eta), error: up((miss * Math.sqrt(eta) + lag) ** 2 / (4 * tau)) };
  }
  const room = down(1 - up(eta * L_down));
  const rho = down(1 - up((2 * eta * L_up) / (1 + eta * L_up) + (eta * L) / room));
  if (!(rho > 0)) return undefined;
  const move = Math.sqrt((eta * fourth) ** 2 + 4 * (used + 2) * tau * (eta * fourth + tau * used));
  const e = Math.sqrt(tau * (L * L * D + beta ** 3 * (d - used))) + (M * move) / 2;
  const integral = eta * (miss * miss + miss * e * eta + (e * eta) ** 2 / 3);
  return { rate: down(2 * alpha * tau * rho * eta), error: up(up(integral) / (4 * tau * rho * room * room)) };
}

/** KL_next <= (1 - c) KL + delta, at about the best theta for a KL of this size. */
export function contractionAt({ rate, error }: StepBound, kl: number): { c: number; delta: number } {
  const theta = Math.max(1e-6, Math.min(0.5, Math.sqrt(error / (rate * kl))));
  return { c: down(-Math.expm1(-(1 - theta) * rate)), delta: up(error / theta) };
}
