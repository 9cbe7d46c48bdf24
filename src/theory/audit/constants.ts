/** Each constant beside its formula, and beside the quantity that it bounds as a run shows it. */
import { largest, smallest } from '../../base/arrays.js';
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Setting } from '../setting.js';
import { FORMULAS, stepConstants, type PaperConstants } from '../paper.js';
import type { SharpenedConstants } from '../sharpened.js';
import { mainBound, sharpenedBound } from '../certificate.js';
import type { Measurement } from './measure.js';
import type { Line } from './result.js';

type Counterpart = readonly [quantity: string, measured: number | undefined];

function line(name: string, formula: string, value: Wide, [quantity, measured]: Counterpart | [] = []): Line {
  const ratio =
    measured !== undefined && measured > 0 && wide.sign(value) > 0
      ? wide.toJson(wide.div(value, measured))
      : null;
  return {
    name,
    formula,
    value: wide.toJson(value),
    quantity: quantity ?? null,
    measured: measured ?? null,
    ratio,
  };
}

function counterparts({ start, best, observed, floors }: Measurement): Record<string, Counterpart> {
  const hasFallen = start && best && best.steps > 0 && best.gap > 0;
  return {
    highest: ['max V*', start && largest(start.optimum)],
    lowest: ['min V*', start && smallest(start.optimum)],
    E_0: ['E_0', start?.E_0],
    V: ['sup |V_k|', observed?.V],
    span: ['span V_k', observed?.span],
    L: ['slope of b at V*', observed?.L],
    G: ['|b + beta a|', observed?.G],
    M: ['E|A_k|^2', observed?.M],
    B2: ['E|b_k|^2', observed?.B2],
    K: ['KL to rho_beta', observed?.K],
    H: ['KL to Gibbs', observed?.H],
    alpha: ['least I/(2 KL)', observed?.alpha],
    C: ['least C in (40)', observed?.C],
    eta: ['best eta', best?.hasReached ? best.eta : undefined],
    rate: [
      'log(E_0/E_k)/(eta k)',
      hasFallen ? Math.log(start.E_0 / best.gap) / (best.eta * best.steps) : undefined,
    ],
    bias: ['E_limit/eta', floors.length > 0 ? floors[0].gap / floors[0].eta : undefined],
  };
}

/** Section 8.1. Those constants that depend on eta are taken at eta_0. */
export function paperLines(setting: Setting, paper: PaperConstants, measurement: Measurement): Line[] {
  const seen = counterparts(measurement);
  const step = stepConstants(setting, paper, paper.eta_0);
  const { rate, slope } = mainBound(setting, paper);
  const constant = (name: keyof typeof FORMULAS, counterpart?: Counterpart): Line =>
    line(name, FORMULAS[name], paper[name], counterpart);
  return [
    constant('log_Z'),
    constant('U', seen.highest),
    constant('L_star', seen.lowest),
    constant('E0_bar', seen.E_0),
    constant('V_bar', seen.V),
    constant('L_bar', seen.L),
    constant('G_bar', seen.G),
    constant('alpha_bar', seen.alpha),
    constant('M_bar', seen.M),
    constant('B2_bar', seen.B2),
    constant('C_delta', seen.C),
    line('eta_0', 'the least of the four terms of (61)', paper.eta_0, seen.eta),
    line('c_eta', '1 - exp(-alpha_bar tau eta_0)', step.c_eta),
    line('M_inf', '(2/beta + 4 eta_0) G_bar^2/beta + 4 tau d/beta', step.M_inf, seen.M),
    line('B2_eta', '2 beta^2 max(M_0, M_inf) + 2 G_bar^2', step.B2_eta, seen.B2),
    line('delta_bar', '(L_bar eta_0)^2 (d/2 + B2_eta eta_0/(6 tau))', step.delta_bar),
    line('K_bar', 'max(K_0, beta M_inf/(2 tau) - (d/2) log(2e beta eta_0))', step.K_bar, seen.K),
    line('H_bar', 'K_bar + 2 (R_max + gamma V_bar)/tau', step.H_bar, seen.H),
    line('rate', 'alpha_bar tau (1 - gamma)/2', rate, seen.rate),
    line('bias/eta', '2 C_delta/(alpha_bar (1 - gamma)^2)', slope, seen.bias),
  ];
}

/** S4. */
export function sharpenedLines(
  setting: Setting,
  sharp: SharpenedConstants,
  measurement: Measurement,
): Line[] {
  const seen = counterparts(measurement);
  const { rate, slope } = sharpenedBound(setting, sharp);
  return [
    line('D', 'max(1, tau K_0/(1 - gamma))', sharp.D),
    line('S', 'osc_r/(1 - gamma) + D', sharp.S, seen.span),
    line('O', 'osc_r + gamma k_P S', sharp.O),
    line('L', 'beta + L_r + gamma L_p S/2', sharp.L, seen.L),
    line('G', 'G_r + gamma G_p S/2', sharp.G, seen.G),
    line('alpha', 'the largest of the three bounds of S2', sharp.alpha, seen.alpha),
    line('M', 'max(M_0, G^2/beta^2 + 2 tau d/beta)', sharp.M, seen.M),
    line('B2', '(beta sqrt(M) + G)^2', sharp.B2, seen.B2),
    line('eta_0', 'the least of the three terms of S4', sharp.eta_0, seen.eta),
    line('rate', '0.88 alpha tau (1 - gamma)', rate, seen.rate),
    line('bias/eta', 'L^2 d/(0.88 alpha (1 - gamma)^2)', slope, seen.bias),
  ];
}
