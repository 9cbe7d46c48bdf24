import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Setting } from './setting.js';
import { stepConstants, type PaperConstants } from './paper.js';
import { CHORD, recursionOf, type SharpenedConstants } from './sharpened.js';

/** A theorem of the form E_k <= exp(-decay k) (E_0 - relief) + bias, for every eta up to some limit. */
export interface Theorem {
  /** A step size that it admits. */
  readonly eta_0: Wide;
  /** Undefined if it does not admit this eta. */
  at(eta: Wide): { decay: Wide; bias: Wide; relief: Wide } | undefined;
}

/** E_k <= exp(-rate eta k) E_0 + slope eta, for eta <= eta_0: the form of (46) and of S4. */
export interface Simplified {
  readonly rate: Wide;
  readonly slope: Wide;
  readonly eta_0: Wide;
}

/** A step size, and the number of steps from which the bound is at most eps. */
export interface Schedule {
  readonly eta: Wide;
  readonly steps: Wide;
}

export function mainBound(
  { gamma, tau }: Setting,
  { alpha_bar, C_delta, eta_0 }: Pick<PaperConstants, 'alpha_bar' | 'C_delta' | 'eta_0'>,
): Simplified {
  const slope = wide.div(wide.mul(2 / (1 - gamma) ** 2, C_delta), alpha_bar);
  return { rate: wide.mul((tau * (1 - gamma)) / 2, alpha_bar), slope, eta_0 };
}

export function sharpenedBound(
  { gamma, tau, d }: Setting,
  { alpha, L, eta_0 }: SharpenedConstants,
): Simplified {
  const slope = wide.div(wide.product(L, L, d / (CHORD * (1 - gamma) ** 2)), alpha);
  return { rate: wide.mul(CHORD * tau * (1 - gamma), alpha), slope, eta_0 };
}

export function simplified({ rate, slope, eta_0 }: Simplified): Theorem {
  return {
    eta_0,
    at: (eta) =>
      wide.compare(eta, eta_0) > 0
        ? undefined
        : { decay: wide.mul(rate, eta), bias: wide.mul(slope, eta), relief: 0 },
  };
}

/** The recursion (43) itself, summed, under the exact condition (59). */
export function unsimplified(setting: Setting, paper: PaperConstants): Theorem {
  return {
    eta_0: paper.eta_0,
    at(eta) {
      if (wide.compare(eta, 1 / (4 * setting.beta)) > 0) return undefined;
      const B2 = stepConstants(setting, paper, eta).B2_eta;
      const { c, bias } = recursionOf(setting, { alpha: paper.alpha_bar, L: paper.L_bar, B2 }, eta);
      const share = wide.mul(1 - setting.gamma, c);
      const decay = wide.compare(share, 1e-16) < 0 ? share : -Math.log1p(-wide.toNumber(share));
      return wide.compare(bias, 1) > 0 ? undefined : { decay, bias, relief: bias };
    },
  };
}

/** The step size is sought within this many orders of magnitude of eta_0. */
const ORDERS = 1000;

/** The fewest steps after which a theorem guarantees E_k <= eps, and the eta that takes them. */
export function bestSchedule(theorem: Theorem, E_0: number, eps: number): Schedule {
  const etaAt = (order: number): Wide => wide.mul(theorem.eta_0, wide.fromLog10(order));
  const stepsAt = (order: number): Wide => {
    const bound = theorem.at(etaAt(order));
    const room = bound ? eps - wide.toNumber(bound.bias) : 0;
    if (!bound || !(room > 0)) return Infinity;
    const start = E_0 - wide.toNumber(bound.relief);
    return start <= room ? 0 : wide.div(Math.log(start) - Math.log(room), bound.decay);
  };
  // As eta grows the steps fall, then rise, then are infinite. Of equally good steps, the largest is kept.
  let [low, high] = [-ORDERS, ORDERS];
  while (high - low > 1e-12) {
    const [first, second] = [(2 * low + high) / 3, (low + 2 * high) / 3];
    const later = stepsAt(second);
    if (later === Infinity || wide.compare(stepsAt(first), later) < 0) high = second;
    else low = first;
  }
  const steps = stepsAt(low);
  return { eta: etaAt(low), steps: typeof steps === 'number' ? Math.ceil(steps) : steps };
}
