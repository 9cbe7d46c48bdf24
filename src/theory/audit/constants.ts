/** Each constant beside its formula, and beside the quantity that it bounds as a run shows it. */
import { largest, smallest } from '../../base/arrays.js';
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Setting } from '../setting.js';
import { FORMULAS, stepConstants, type PaperConstants } from '../paper.js';
import { SHARPENED_FORMULAS, type SharpenedConstants } from '../sharpened.js';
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
  const values = { ...paper, ...stepConstants(setting, paper, paper.eta_0) };
  const { rate, slope } = mainBound(setting, paper);
  const constant = (name: keyof typeof FORMULAS, counterpart?: Counterpart): Line =>
    line(name, FORMULAS[name].replace(/\beta\b/g, 'eta_0'), values[name], counterpart);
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
    constant('c_eta'),
    constant('M_inf', seen.M),
    constant('B2_eta', seen.B2),
    constant('delta_bar'),
    constant('K_bar', seen.K),
    constant('H_bar', seen.H),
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
  const constant = (name: keyof typeof SHARPENED_FORMULAS, counterpart?: Counterpart): Line =>
    line(name, SHARPENED_FORMULAS[name], sharp[name], counterpart);
  return [
    constant('D'),
    constant('S', seen.span),
    constant('O'),
    constant('L', seen.L),
    constant('G', seen.G),
    line('alpha', 'the largest of the three bounds of S2', sharp.alpha, seen.alpha),
    constant('M', seen.M),
    constant('B2', seen.B2),
    line('eta_0', 'the least of the three terms of S4', sharp.eta_0, seen.eta),
    line('rate', '0.88 alpha tau (1 - gamma)', rate, seen.rate),
    line('bias/eta', 'L^2 d/(0.88 alpha (1 - gamma)^2)', slope, seen.bias),
  ];
}
