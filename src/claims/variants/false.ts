/** False variants of the paper's claims. The suite must refute each. */
import { theoremScene } from '../scenes/index.js';
import * as forms from './forms.js';
import { variant, type Variant } from './variant.js';

const IN_DISCRETE_TIME = { scene: theoremScene, assume: 'eta <= eta_0', decisiveIf: 'V != V_0' };

const OPERATORS = [
  variant('tpi-contraction', 'tpi-gamma-squared', 'T^pi contracts by gamma^2', {
    statement: 'max(abs(Tpi_V1 - Tpi_V2)) <= gamma^2*max(abs(V1 - V2))',
  }),
  variant('tstar-contraction', 'tstar-gamma-squared', 'T* contracts by gamma^2', {
    statement: 'max(abs(Tstar_V1 - Tstar_V2)) <= gamma^2*max(abs(V1 - V2))',
  }),
  variant('gap-contraction', 'gap-gamma-squared', '(24) with gamma^2', {
    statement: 'V_star - Tstar_V <= gamma^2*E',
  }),
  variant('residual-lower', 'residual-gamma-squared', "The residual's bound with gamma^2", {
    statement: 'residual >= W - gamma^2*E',
  }),
  variant('residual-lower', 'residual-statewise', 'The residual controls the gap state by state', {
    statement: 'residual >= (1 - gamma)*W',
    allowance: 'residual + (1 - gamma)*W',
  }),
];

const VALUES = [
  variant('value-upper', 'u-without-log-z', 'U without tau log Z', { statement: 'V <= R_max/(1 - gamma)' }),
  variant('e0-upper', 'e0-single-r', 'E0_bar with R_max for 2 R_max', {
    statement: 'E_0 <= (R_max + tau*K_0)/(1 - gamma)',
    allowance: 'R_max/(1 - gamma)',
  }),
  variant('m0-bound', 'm0-smaller', '(30) with 3.96 for 4', {
    statement: 'moment <= (3.96*tau/beta)*(K_0 + (d/2)*log(2))',
  }),
];

const FLOW = [
  variant('ct-monotone', 'discrete-monotone', '(19) in discrete time', {
    ...IN_DISCRETE_TIME,
    statement: 'V_next >= V',
    allowance: 'tau*delta_bar/(1 - gamma)',
    decisiveIf: 'V_next != V',
  }),
  variant('ct-value-lower', 'discrete-value-lower', '(21) in discrete time', {
    ...IN_DISCRETE_TIME,
    statement: 'min(V) >= L_0',
  }),
  variant('ct-q-envelope', 'discrete-q-envelope', '(22) in discrete time', {
    ...IN_DISCRETE_TIME,
    statement: '-R_max + gamma*min(V_0) <= Q_low',
    allowance: 'E0_bar',
  }),
  variant(
    'ct-rate',
    'ct-rate-faster',
    "The flow's rate times 1.05",
    forms.decay('2.1*alpha_ct*tau*(1 - gamma)*t'),
  ),
];

const TOOLS = [
  variant('holley-stroock', 'lsi-half-oscillation', 'Holley-Stroock with exp(-osc psi/2)', {
    statement: 'alpha_seen >= (beta/tau)*exp(-osc_psi/2)',
  }),
  variant('holley-stroock', 'lsi-no-factor', 'Holley-Stroock with no perturbation factor', {
    statement: 'alpha_seen >= beta/tau',
  }),
  variant('dt-lsi', 'lsi-no-two', '(37) without its 2', { statement: 'alpha_seen >= (beta/tau)*exp(-C)' }),
  variant('dt-lsi', 'lsi-no-value', '(37) without gamma V_max', {
    statement: 'alpha_seen >= (beta/tau)*exp(-2*R_max/tau)',
  }),
  variant('tilt-kl', 'tilt-kl-single-c', '(98) with C for 2 C', { statement: 'KL <= KL_ref + C' }),
  variant('smoothing-kl', 'smoothing-kl-smaller', '(96) with its constant lowered by 0.01', {
    statement: 'KL_Y <= beta*moment_Y/(2*tau) + log_Z - (d/2)*log(2*pi*exp(1)*sigma^2) - 0.01',
  }),
];

const STEP = [
  variant('kl-step', 'kl-step-faster', '(40) with the rate 2.1 alpha tau', forms.klStepRate(2.1)),
  variant(
    'kl-step',
    'kl-step-no-cube',
    '(40) without the eta^3 term',
    forms.klStepError(forms.DELTA_SQUARE_TERM),
  ),
  variant(
    'kl-step',
    'kl-step-no-square',
    '(40) without the eta^2 term',
    forms.klStepError(forms.DELTA_CUBE_TERM),
  ),
  // Gaussians refute it only with a step of about 1/beta. With shorter ones, many coordinates must matter.
  variant('kl-step', 'kl-step-no-d', '(40) without d, even for eta beta <= 0.1', {
    ...forms.klStepError(`L^2*eta^2/2 + ${forms.DELTA_CUBE_TERM}`),
    assume: 'eta*beta <= 0.1',
  }),
  variant('kl-step', 'kl-step-delta-0.4', '(40) with 0.4 delta', forms.klStepError('0.4*delta')),
  variant('kl-step', 'kl-step-delta-25th', '(40) with delta/25', forms.klStepError('delta/25')),
  variant('kl-step', 'kl-step-no-delta', '(40) with delta = 0', forms.klStepError('0', 'delta')),
  variant('chain-value-local', 'chain-value-no-horizon', '(43.3) without its 1/(1 - gamma)', {
    statement: 'V_next - V >= c*residual - tau*delta',
    allowance: 'max(V_next - V, 0) + tau*delta',
  }),
  variant('chain-gap-local', 'chain-gap-no-horizon', '(43.4) with 1 - c for 1 - (1 - gamma) c', {
    statement: 'E_next <= (1 - c)*E + tau*delta/(1 - gamma)',
    allowance: 'abs(E - E_next) + tau*delta/(1 - gamma)',
  }),
];

const STABILITY = [
  variant('stable-drift-moment', 'b2-as-product', 'B^2 as printed, with M_0 times M_inf', {
    statement: 'drift_moment <= 2*beta^2*M_0*M_inf + 2*G_bar^2',
  }),
  variant('stable-value', 'v-bar-no-plus-one', '(55) without the + 1', {
    statement: 'abs(V) <= max(1, U, E0_bar - L_star)',
    decisiveIf: 'V < min(0, V_0)',
  }),
  variant('stable-value', 'v-bar-no-u', '(55) without U', {
    statement: 'abs(V) <= max(1, E0_bar - L_star + 1)',
  }),
  variant('stable-kl-ref', 'k-bar-no-k0', '(57) without K_0', {
    statement: 'KL_ref <= max(0, beta*M_inf/(2*tau) + log_Z - (d/2)*log(4*pi*exp(1)*tau*eta))',
  }),
  variant('stable-kl-gibbs', 'h-bar-is-k-bar', '(58) without its second term', {
    statement: 'KL <= K_bar',
    allowance: 'H_bar - K_bar',
  }),
  variant('stable-kl-gibbs', 'h-bar-no-two', '(58) without its factor 2', {
    statement: 'KL <= K_bar + (R_max + gamma*V_bar)/tau',
    allowance: 'H_bar - K_bar',
  }),
  variant('moment-bound', 'moment-no-m0', '(66) without M_0', {
    statement: `moment <= ${forms.MOMENT_LIMIT}`,
  }),
  variant(
    'moment-bound',
    'moment-limit-0.45',
    '(66) with 0.45 M_inf',
    forms.momentLimit(`0.45*${forms.MOMENT_LIMIT}`),
  ),
];

const THEOREM = [
  variant('main-bound', 'main-rate-2.2', '(46) with 2.2 for 1/2', forms.mainRate(2.2)),
  variant('main-bound', 'main-no-bias', '(46) with no bias', {
    ...forms.decay(`0.5*${forms.MAIN_RATE}`),
    allowance: `2*${forms.MAIN_BIAS}`,
  }),
  variant(
    'main-bound',
    'main-bias-100th',
    '(46) with a hundredth of its bias',
    forms.mainBias(`0.02*${forms.MAIN_BIAS}`),
  ),
];

export const FALSE_VARIANTS: readonly Variant[] = [
  OPERATORS,
  VALUES,
  FLOW,
  TOOLS,
  STEP,
  STABILITY,
  THEOREM,
].flat();
