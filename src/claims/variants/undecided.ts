/** Variants with no proof and no known counterexample. What a search makes of them is evidence, and no more. */
import * as forms from './forms.js';
import { variant, type Variant } from './variant.js';

export const UNDECIDED_VARIANTS: readonly Variant[] = [
  variant('kl-step', 'kl-step-half-delta', '(40) with delta/2', forms.klStepError('delta/2')),
  variant('kl-step', 'kl-step-full-rate', '(40) with the rate 2 alpha tau', {
    ...forms.klStepRate(2),
    allowance: 'delta',
  }),
  variant('main-bound', 'main-rate-1.5', '(46) with 1.5 for 1/2', forms.mainRate(1.5)),
  variant('main-bound', 'main-rate-2', '(46) with 2 for 1/2', forms.mainRate(2)),
  variant(
    'main-bound',
    'main-bias-10th',
    '(46) with a tenth of its bias',
    forms.mainBias(`0.2*${forms.MAIN_BIAS}`),
  ),
  variant(
    'main-bound',
    'main-bias-second-order',
    '(46) with its bias times beta eta',
    forms.mainBias(`2*beta*eta*${forms.MAIN_BIAS}`),
  ),
  variant(
    'main-bound',
    'main-rate-no-horizon',
    '(46) without the 1 - gamma in its rate',
    forms.decay('alpha_bar*tau*eta*k/2', `2*${forms.MAIN_BIAS}`),
  ),
  variant(
    'main-bound',
    'main-bias-one-horizon',
    '(46) with one 1 - gamma fewer in its bias',
    forms.mainBias(`2*(1 - gamma)*${forms.MAIN_BIAS}`),
  ),
  variant(
    'ct-rate',
    'ct-rate-no-horizon',
    "The flow's rate without its 1 - gamma",
    forms.decay('2*alpha_ct*tau*t'),
  ),
  variant(
    'chain-value',
    'barred-value-no-horizon',
    "(43.3) without its 1/(1 - gamma), with the paper's constants",
    {
      statement: 'V_next - V >= c_eta*residual - tau*delta_bar',
      allowance: 'max(V_next - V, 0) + tau*delta_bar',
    },
  ),
  variant('chain-gap', 'barred-gap-no-horizon', "(43.4) with 1 - c, with the paper's constants", {
    statement: 'E_next <= (1 - c_eta)*E + tau*delta_bar/(1 - gamma)',
    allowance: 'abs(E - E_next) + tau*delta_bar/(1 - gamma)',
  }),
];
