/** Variants that can be proved, though they look like the false ones. The suite must refute none. */
import * as forms from './forms.js';
import { variant, type Variant } from './variant.js';

const HALF_LIMIT = `0.5*${forms.MOMENT_LIMIT}`;
const ETA_4 = 'alpha_bar*(1 - gamma)^2/(2*C_delta)';
const NOISE_TERMS = 'log_Z - (d/2)*log(4*pi*exp(1)*tau*eta)';

export const TRUE_VARIANTS: readonly Variant[] = [
  variant(
    'main-bound',
    'main-sharp-chord',
    '(46) with 0.884 for 1/2 and 1.131 for 2',
    forms.mainRate(0.884, 1.131),
  ),
  variant('main-bound', 'main-rate-1', '(46) without its 1/2', forms.mainRate(1)),
  variant('main-bound', 'main-rate-1.33', '(46) with 1.33 for 1/2', forms.mainRate(1.33)),
  variant(
    'kl-step',
    'kl-step-theta',
    '(40) with any trade of rate for error',
    forms.klStepRate('2*(1 - theta)', 'delta/(2*theta)'),
  ),
  variant('moment-bound', 'moment-limit-half', '(66) with M_inf/2', forms.momentLimit(HALF_LIMIT)),
  variant('moment-bound', 'moment-limit-any-step', '(66) with M_inf/2, no eta term, and eta up to 1/beta', {
    ...forms.momentLimit(`0.5*${forms.MOMENT_LIMIT_AT_NO_STEP}`),
    assume: 'eta <= 1/beta and G_known == 1',
  }),
  variant('stable-kl-ref', 'k-bar-with-m0', '(57) with max(M_0, M_inf) for M_inf', {
    statement: `KL_ref <= max(K_0, 0, beta*max(M_0, M_inf)/(2*tau) + ${NOISE_TERMS})`,
    decisiveIf: 'KL_ref > K_0',
  }),
  variant('stable-kl-ref', 'k-bar-no-logs', '(57) without its two logarithms', {
    statement: 'KL_ref <= max(K_0, beta*M_inf/(2*tau))',
    decisiveIf: 'KL_ref > K_0',
  }),
  variant('stable-value', 'v-bar-no-leading-one', '(55) without its leading 1', {
    statement: 'abs(V) <= max(U, E0_bar - L_star + 1)',
  }),
  variant('step-feasible', 'eta-0-three-entries', '(61) without 1/(alpha_bar tau)', {
    assume: `eta <= min(1, 1/(4*beta), ${ETA_4})`,
    statement: 'alpha_bar*tau*eta <= 1 and tau*delta_bar/((1 - gamma)^2*c_eta) <= 1',
  }),
  variant('step-feasible', 'eta-0-larger', '(59) with the last entry of (61) times 1.76', {
    assume: `eta <= min(1, 1/(4*beta), 1.76*${ETA_4})`,
    statement: 'tau*delta_bar/((1 - gamma)^2*c_eta) <= 1',
  }),
  variant('drift-dissipative', 'push-half-span', '(39) with span(V)/2 for V_max', {
    statement: 'push <= G_r + gamma*G_p*span/2',
  }),
  variant(
    'drift-lipschitz',
    'lipschitz-half-span',
    "The drift's Lipschitz constant with span(V)/2 for V_max",
    {
      statement: 'drift_slope <= beta + L_r + gamma*L_p*span/2',
    },
  ),
  variant('dt-lsi', 'lsi-half-span', '(37) with span(V)/2 for V_max, and osc(r)/2 for R_max', {
    statement: 'alpha_seen >= (beta/tau)*exp(-(osc_r + gamma*span)/tau)',
  }),
  variant('tilt-kl', 'tilt-kl-oscillation', '(98) with osc psi for 2 C', {
    statement: 'KL <= KL_ref + osc_psi',
    allowance: 'osc_psi',
  }),
  variant(
    'ref40-bound',
    'ref40-own-prefactor',
    "The bound of [40] with the objective's first gap as its prefactor",
    {
      statement: 'J_star - J <= (J_star - J_0)*exp(-2*kappa*alpha_ct*tau*(1 - gamma)*t)',
      allowance: 'min(J - J_0, J_star - J)',
    },
  ),
];
