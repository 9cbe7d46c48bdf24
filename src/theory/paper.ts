import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Setting } from './setting.js';

/** Section 8.1, as far as it is free of eta, and the constants of the continuous-time theorem. */
export interface PaperConstants {
  readonly log_Z: number;
  readonly U: number;
  readonly L_star: number;
  readonly E0_bar: number;
  readonly V_bar: number;
  readonly L_bar: number;
  readonly G_bar: number;
  readonly M_bar: Wide;
  readonly B2_bar: Wide;
  readonly alpha_bar: Wide;
  readonly C_delta: Wide;
  readonly eta_0: Wide;
  /** The value bound of section 3, and the LSI constant that follows from it. */
  readonly V_max: number;
  readonly alpha_ct: Wide;
}

/** The rest of section 8.1. */
export interface StepConstants {
  readonly c_eta: Wide;
  readonly M_inf: Wide;
  /** The B^2 of (56), with max{M_0, M_inf}. */
  readonly B2_eta: Wide;
  readonly delta_bar: Wide;
  readonly K_bar: Wide;
  readonly H_bar: Wide;
}

const square = (x: Wide): Wide => wide.mul(x, x);

/** (37), (39) and the drift's Lipschitz constant, where |V| <= v. `osc_psi` is the exponent of (37). */
function atValueBound(setting: Setting, v: number): { osc_psi: number; alpha: Wide; G: number; L: number } {
  const { gamma, tau, beta, R_max, G_r, L_r, G_p, L_p } = setting;
  const osc_psi = (2 * (R_max + gamma * v)) / tau;
  return {
    osc_psi,
    alpha: wide.mul(beta / tau, wide.exp(-osc_psi)),
    G: G_r + gamma * G_p * v,
    L: beta + L_r + gamma * L_p * v,
  };
}

/** c = 1 - exp(-alpha tau eta): the share of the KL that a step removes. */
export function contraction({ tau }: Pick<Setting, 'tau'>, alpha: Wide, eta: Wide): Wide {
  return wide.neg(wide.expm1(wide.product(-tau, alpha, eta)));
}

/** delta_eta(L, B^2) of (40). */
export function stepError({ tau, d }: Pick<Setting, 'tau' | 'd'>, L: number, B2: Wide, eta: Wide): Wide {
  return wide.mul(square(wide.mul(L, eta)), wide.add(d / 2, wide.product(B2, eta, 1 / (6 * tau))));
}

/** (67), where |b + beta a| <= G. */
function momentLimit({ tau, beta, d }: Setting, G: number, eta: Wide): Wide {
  return wide.add(
    wide.mul(square(G), wide.add(2 / beta ** 2, wide.mul(4 / beta, eta))),
    (4 * tau * d) / beta,
  );
}

function driftMomentBound({ beta }: Setting, M: Wide, G: number): Wide {
  return wide.mul(2, wide.add(wide.mul(square(beta), M), square(G)));
}

/** The entries of the maximum (55), by name. */
export function valueBounds({
  U,
  L_star,
  E0_bar,
}: Pick<PaperConstants, 'U' | 'L_star' | 'E0_bar'>): Record<string, number> {
  return { '1': 1, U, 'E0_bar - L_star + 1': E0_bar - L_star + 1 };
}

/** The entries of the minimum (61), by name. */
export function stepBounds(
  { gamma, tau, beta }: Setting,
  { alpha_bar, C_delta }: Pick<PaperConstants, 'alpha_bar' | 'C_delta'>,
): Record<string, Wide> {
  return {
    '1': 1,
    '1/(4 beta)': 1 / (4 * beta),
    '1/(alpha_bar tau)': wide.div(1 / tau, alpha_bar),
    'alpha_bar (1 - gamma)^2/(2 C_delta)': wide.div(wide.mul(alpha_bar, (1 - gamma) ** 2 / 2), C_delta),
  };
}

/** The constants that follow from a bound on |V|. */
export function constantsAt(
  setting: Setting,
  V_bar: number,
): Pick<PaperConstants, 'L_bar' | 'G_bar' | 'M_bar' | 'B2_bar' | 'alpha_bar' | 'C_delta'> {
  const { beta, M_0 } = setting;
  const { alpha: alpha_bar, G: G_bar, L: L_bar } = atValueBound(setting, V_bar);
  const M_bar = wide.max(M_0, momentLimit(setting, G_bar, 1 / (4 * beta))); // 3 G^2/beta^2 + 4 tau d/beta
  const B2_bar = driftMomentBound(setting, M_bar, G_bar);
  const C_delta = stepError(setting, L_bar, B2_bar, 1);
  return { L_bar, G_bar, M_bar, B2_bar, alpha_bar, C_delta };
}

export function paperConstants(setting: Setting): PaperConstants {
  const { gamma, tau, beta, d, R_max, K_0 } = setting;
  const log_Z = (d / 2) * Math.log((2 * Math.PI * tau) / beta);
  const U = (R_max + tau * log_Z) / (1 - gamma);
  const L_star = (-R_max + tau * log_Z) / (1 - gamma);
  const E0_bar = (2 * R_max + tau * K_0) / (1 - gamma);
  const V_bar = Math.max(...Object.values(valueBounds({ U, L_star, E0_bar })));
  const induced = constantsAt(setting, V_bar);
  const eta_0 = wide.min(...Object.values(stepBounds(setting, induced)));
  const V_max = Math.max(U, (tau * K_0) / (1 - gamma) - L_star);
  const alpha_ct = atValueBound(setting, V_max).alpha;
  return { log_Z, U, L_star, E0_bar, V_bar, ...induced, eta_0, V_max, alpha_ct };
}

export function stepConstants(setting: Setting, paper: PaperConstants, eta: Wide): StepConstants {
  const { tau, beta, d, K_0, M_0 } = setting;
  const M_inf = momentLimit(setting, paper.G_bar, eta);
  const B2_eta = driftMomentBound(setting, wide.max(M_0, M_inf), paper.G_bar);
  const noiseEntropy = (d / 2) * wide.log(wide.mul(4 * Math.PI * Math.E * tau, eta));
  const K_bar = wide.max(K_0, 0, wide.add(wide.mul(beta / (2 * tau), M_inf), paper.log_Z - noiseEntropy));
  return {
    c_eta: contraction(setting, paper.alpha_bar, eta),
    M_inf,
    B2_eta,
    delta_bar: stepError(setting, paper.L_bar, B2_eta, eta),
    K_bar,
    H_bar: wide.add(K_bar, atValueBound(setting, paper.V_bar).osc_psi),
  };
}

/** Each constant as `wpg audit` and `wpg explain` print it. A test evaluates these texts against the code above. */
export const FORMULAS: Record<keyof PaperConstants | keyof StepConstants, string> = {
  log_Z: '(d/2) log(2 pi tau/beta)',
  U: '(R_max + tau log_Z)/(1 - gamma)',
  L_star: '(-R_max + tau log_Z)/(1 - gamma)',
  E0_bar: '(2 R_max + tau K_0)/(1 - gamma)',
  V_bar: 'max(1, U, E0_bar - L_star + 1)',
  L_bar: 'beta + L_r + gamma L_p V_bar',
  G_bar: 'G_r + gamma G_p V_bar',
  alpha_bar: '(beta/tau) exp(-2 (R_max + gamma V_bar)/tau)',
  M_bar: 'max(M_0, 3 G_bar^2/beta^2 + 4 tau d/beta)',
  B2_bar: '2 beta^2 M_bar + 2 G_bar^2',
  C_delta: 'L_bar^2 (d/2 + B2_bar/(6 tau))',
  eta_0: 'min(1, 1/(4 beta), 1/(alpha_bar tau), alpha_bar (1 - gamma)^2/(2 C_delta))',
  V_max: 'max(U, -L_0)',
  alpha_ct: '(beta/tau) exp(-2 (R_max + gamma V_max)/tau)',
  c_eta: '1 - exp(-alpha_bar tau eta)',
  M_inf: '(2/beta) (G_bar^2/beta + 2 tau d) + 4 G_bar^2 eta/beta',
  B2_eta: '2 beta^2 max(M_0, M_inf) + 2 G_bar^2',
  delta_bar: 'L_bar^2 d eta^2/2 + L_bar^2 B2_eta eta^3/(6 tau)',
  K_bar: 'max(K_0, 0, beta M_inf/(2 tau) + log_Z - (d/2) log(4 pi e tau eta))',
  H_bar: 'K_bar + 2 (R_max + gamma V_bar)/tau',
};
