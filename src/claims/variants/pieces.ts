/** Parts of a bound that are worth measuring alone, since the whole is tight for a reason that says little. */
import * as forms from './forms.js';
import { variant, type Variant } from './variant.js';

export const PIECES: readonly Variant[] = [
  variant('kl-step', 'kl-step-delta', 'The share of delta that (40) needs', forms.klStepError('delta')),
  variant(
    'moment-bound',
    'moment-bound-limit',
    'The share of M_inf that a run reaches from below',
    forms.momentLimit(forms.MOMENT_LIMIT),
  ),
  variant(
    'main-bound',
    'main-bound-bias',
    'The share of its bias that (46) needs',
    forms.mainBias(`2*${forms.MAIN_BIAS}`),
  ),
  variant('main-bound', 'main-bound-halved', '(46), once it promises to halve the gap', {}),
  variant('sharp-bound', 'sharp-bound-halved', 'S4, once it promises to halve the gap', {}),
];
