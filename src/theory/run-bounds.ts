import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { GapBound } from '../engine/result.js';
import type { Mdp } from '../problem/mdp.js';
import { mainBound, sharpenedBound, simplified, type Simplified } from './certificate.js';
import { paperConstants } from './paper.js';
import { settingOf, type Inputs } from './setting.js';
import { sharpenedConstants } from './sharpened.js';

const isUsable = (x: Wide): boolean => Number.isFinite(wide.log10(x));

/** For steps of size eta, or the flow if it is 0. Empty unless every input is a finite upper bound. */
export function gapBoundsFor(mdp: Mdp, inputs: Inputs, eta: Wide): GapBound[] {
  if (Object.values(inputs).some(({ value, source }) => source === 'estimated' || value === Infinity))
    return [];
  const setting = settingOf(mdp, inputs);
  const boundBy = (theorem: GapBound['theorem'], bound: Simplified, alpha_ct: Wide): GapBound[] => {
    const rate = eta === 0 ? wide.mul(2 * mdp.tau * (1 - mdp.gamma), alpha_ct) : bound.rate;
    if (![rate, bound.eta_0].every(isUsable)) return [];
    if (eta === 0) return [{ theorem, eta_0: null, rate: wide.toJson(rate), bias: 0 }];
    const admitted = simplified(bound).at(eta);
    const bias = admitted ? wide.toJson(admitted.bias) : null;
    return [{ theorem, eta_0: wide.toJson(bound.eta_0), rate: wide.toJson(rate), bias }];
  };
  const [paper, sharp] = [paperConstants(setting), sharpenedConstants(setting)];
  return [
    ...boundBy('paper', mainBound(setting, paper), paper.alpha_ct),
    ...boundBy('sharpened', sharpenedBound(setting, sharp), sharp.alpha_ct),
  ];
}
