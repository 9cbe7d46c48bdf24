/** The constants of docs/sharpened.md, which depend on V only through its span. */
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Setting } from './setting.js';
import { contraction, stepError } from './paper.js';

/** What S1 and S2 need to know. */
export type Regularity = Omit<Setting, 'R_max' | 'K_0' | 'M_0'>;

/** S1: bounds on the oscillation, gradient and Hessian of r + gamma P V, and the drift's Lipschitz constant. */
export interface Tilt {
  readonly O: number;
  readonly G: number;
  readonly Lambda: number;
  readonly L: number;
}

export interface LocalConstants extends Tilt {
  readonly alpha: Wide;
}

/** S4 and S5. */
export interface SharpenedConstants extends LocalConstants {
  /** How far V_k may fall below (inf r + tau log Z)/(1 - gamma). */
  readonly D: number;
  /** The bound on the span of V_k. */
  readonly S: number;
  readonly M: Wide;
  readonly B2: Wide;
  readonly eta_0: Wide;
  /** The LSI constant along the flow. */
  readonly alpha_ct: Wide;
}

/** 1 - exp(-x) >= 0.88 x for x <= 1/4. */
export const CHORD = 0.88;

export function tiltOf({ gamma, beta, osc_r, k_P, G_r, L_r, G_p, L_p }: Regularity, span: number): Tilt {
  const Lambda = L_r + (gamma * L_p * span) / 2;
  return { O: osc_r + gamma * k_P * span, G: G_r + (gamma * G_p * span) / 2, Lambda, L: beta + Lambda };
}

/** S2: three lower bounds on alpha tau/beta, by name. The second may be negative. */
export function lsiFactors({ tau, beta }: Regularity, { O, G, Lambda }: Tilt): Record<string, Wide> {
  const g = G / Math.sqrt(beta * tau);
  const gOverTheta = (g + Math.hypot(g, Math.sqrt(8))) / 2;
  return {
    'Holley-Stroock': wide.exp(-O / tau),
    'Bakry-Emery': 1 - Lambda / beta,
    // 1 - theta = 2/(g/theta)^2, without cancellation
    'Lipschitz tilt': wide.mul(Math.min(1, 2 / gOverTheta ** 2), wide.exp((-g * gOverTheta) / 2)),
  };
}

/** S1 and S2 for the Gibbs laws of any V with max V - min V <= span. */
export function localConstants(setting: Regularity, span: number): LocalConstants {
  const tilt = tiltOf(setting, span);
  return {
    ...tilt,
    alpha: wide.mul(setting.beta / setting.tau, wide.max(...Object.values(lsiFactors(setting, tilt)))),
  };
}

/** The entries of the minimum that is S4's eta_0, by name. */
export function sharpenedStepBounds(
  { gamma, tau, beta, d }: Setting,
  { alpha, L, B2, D }: Pick<SharpenedConstants, 'alpha' | 'L' | 'B2' | 'D'>,
): Record<string, Wide> {
  return {
    '1/(4 beta)': 1 / (4 * beta),
    '3 tau d/B2': wide.div(3 * tau * d, B2),
    '0.88 alpha (1 - gamma)^2 D/(L^2 d)': wide.div(
      wide.mul(alpha, CHORD * (1 - gamma) ** 2 * D),
      wide.product(L, L, d),
    ),
  };
}

/** S4 holds for any positive D >= tau K_0/(1 - gamma). Taking it at least 1 matches the bias that (59) allows. */
export function sharpenedConstants(setting: Setting): SharpenedConstants {
  const { gamma, tau, beta, d, osc_r, K_0, M_0 } = setting;
  const D = Math.max((tau * K_0) / (1 - gamma), 1);
  const S = osc_r / (1 - gamma) + D;
  const local = localConstants(setting, S);
  const M = wide.max(M_0, wide.add(wide.pow(local.G / beta, 2), (2 * tau * d) / beta));
  const B2 = wide.pow(wide.add(wide.mul(beta, wide.pow(M, 0.5)), local.G), 2);
  const eta_0 = wide.min(...Object.values(sharpenedStepBounds(setting, { ...local, B2, D })));
  const alpha_ct = localConstants(setting, (osc_r + tau * K_0) / (1 - gamma)).alpha;
  return { ...local, D, S, M, B2, eta_0, alpha_ct };
}

/** The recursion (43) at one eta: E_{k+1} <= (1 - (1 - gamma) c) E_k + (1 - gamma) c bias. */
export function recursionOf(
  setting: Setting,
  { alpha, L, B2 }: Pick<SharpenedConstants, 'alpha' | 'L' | 'B2'>,
  eta: Wide,
): { c: Wide; delta: Wide; bias: Wide } {
  const c = contraction(setting, alpha, eta);
  const delta = stepError(setting, L, B2, eta);
  return { c, delta, bias: wide.div(wide.mul(setting.tau / (1 - setting.gamma) ** 2, delta), c) };
}

/** The constants as `wpg audit` and `wpg explain` print them. A test evaluates these texts against the code above. */
export const SHARPENED_FORMULAS = {
  D: 'max(tau K_0/(1 - gamma), 1)',
  S: 'osc_r/(1 - gamma) + D',
  O: 'osc_r + gamma k_P S',
  G: 'G_r + gamma G_p S/2',
  L: 'beta + L_r + gamma L_p S/2',
  M: 'max(M_0, G^2/beta^2 + 2 tau d/beta)',
  B2: '(beta sqrt(M) + G)^2',
  eta_0: 'min(1/(4 beta), 3 tau d/B2, 0.88 alpha (1 - gamma)^2 D/(L^2 d))',
};
