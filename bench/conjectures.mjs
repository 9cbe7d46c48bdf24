/** False statements near the paper's true ones. `states` is the size of a counterexample known from theory. */
const WITHIN = 'eta <= eta_0';
const SMALL_STEP = 'eta*beta <= 0.25';
const RATE = 'alpha_bar*tau*(1 - gamma)*eta*k';
const BIAS = '2*C_delta*eta/(alpha_bar*(1 - gamma)^2)';
const CONTRACTED = 'KL_next <= exp(-alpha*tau*eta)*KL';

export const VARIANTS = [
  { id: 'monotone-value', of: '(19) for steps', claim: 'V_next >= V', assume: WITHIN },
  { id: 'value-floor', of: '(21) for steps', claim: 'V >= L_0', assume: WITHIN },
  { id: 'q-envelope', of: '(22) for steps', claim: 'Q_low >= -R_max + gamma*min(V_0)', assume: WITHIN },
  {
    id: 'drift-product',
    of: 'B^2 as a product',
    claim: 'drift_moment <= 2*beta^2*M_0*M_inf + 2*G_bar^2',
    assume: WITHIN,
  },
  { id: 'flow-rate', of: 'flow rate times 1.05', claim: 'E <= exp(-2.1*alpha_ct*tau*(1 - gamma)*t)*E_0' },
  {
    id: 'main-rate',
    of: '(46) with 2.2 for 1/2',
    claim: `E <= exp(-2.2*${RATE})*E_0 + ${BIAS}`,
    assume: WITHIN,
  },
  { id: 'no-bias', of: '(46) with no bias', claim: `E <= exp(-${RATE}/2)*E_0`, assume: WITHIN },
  {
    id: 'small-bias',
    of: '(46) with bias/100',
    claim: `E <= exp(-${RATE}/2)*E_0 + ${BIAS}/100`,
    assume: WITHIN,
  },
  { id: 'kl-rate', of: '(40) with rate 2.1', claim: 'KL_next <= exp(-2.1*alpha*tau*eta)*KL + delta' },
  { id: 'kl-no-cubic', of: '(40) without eta^3', claim: `${CONTRACTED} + L^2*d*eta^2/2` },
  { id: 'kl-delta-0.4', of: '(40) with 0.4 delta', claim: `${CONTRACTED} + 0.4*delta` },
  {
    id: 'kl-no-square',
    of: '(40) without eta^2',
    claim: `${CONTRACTED} + L^2*B2*eta^3/(6*tau)`,
    assume: SMALL_STEP,
  },
  { id: 'kl-delta-25', of: '(40) with delta/25', claim: `${CONTRACTED} + delta/25`, assume: SMALL_STEP },
  { id: 'kl-exact', of: '(40) with delta = 0', claim: CONTRACTED, assume: SMALL_STEP },
  {
    id: 'value-no-horizon',
    of: '(43.3) without 1/(1 - gamma)',
    claim: 'V_next - V >= c*residual - tau*delta',
  },
  {
    id: 'gap-full-rate',
    of: '(43.4) with 1 - c',
    claim: 'E_next <= (1 - c)*E + tau*delta/(1 - gamma)',
    states: 3,
  },
  { id: 'statewise-residual', of: 'residual by state', claim: 'residual >= (1 - gamma)*W', states: 3 },
  {
    id: 'moment-0.45',
    of: '(66) with 0.45 M_inf',
    claim: 'moment <= max(M_0, 0.45*M_inf)',
    assume: SMALL_STEP,
  },
  { id: 'moment-no-start', of: '(66) without M_0', claim: 'moment <= M_inf', assume: SMALL_STEP },
  {
    id: 'kl-ref-no-start',
    of: '(57) without K_0',
    claim: 'KL_ref <= max(0, beta*M_inf/(2*tau) + log_Z - (d/2)*(log(4*pi*tau*eta) + 1))',
    assume: WITHIN,
  },
  { id: 'kl-gibbs-no-tilt', of: '(58) with K_bar alone', claim: 'KL <= K_bar', assume: WITHIN },
  {
    id: 'kl-gibbs-half-tilt',
    of: '(58) without its 2',
    claim: 'KL <= K_bar + (R_max + gamma*V_bar)/tau',
    assume: WITHIN,
  },
  {
    id: 'value-no-one',
    of: '(55) without + 1',
    claim: 'abs(V) <= max(1, U, E0_bar - L_star)',
    assume: WITHIN,
  },
  { id: 'value-no-u', of: '(55) without U', claim: 'abs(V) <= max(1, E0_bar - L_star + 1)', assume: WITHIN },
  { id: 'first-gap', of: 'E0_bar with R for 2R', claim: 'E_0 <= (R_max + tau*K_0)/(1 - gamma)' },
  { id: 'value-no-entropy', of: 'U without tau log_Z', claim: 'V <= R_max/(1 - gamma)' },
];

/** Simple false statements, whose minima should not depend on the seed. */
export const SIMPLE = [
  { id: 'monotone-gap', claim: 'E_next <= E' },
  { id: 'value-rises', claim: 'V_next >= V' },
  { id: 'gap-is-residual', claim: 'E <= residual' },
  { id: 'kl-is-kl-ref', claim: 'KL <= KL_ref' },
  { id: 'gap-is-level', claim: 'W >= (1 - gamma)*E' },
  { id: 'five-parameter', claim: `${CONTRACTED} + L^2*d*eta^2/2`, assume: 'L <= 5' },
];

/** True, and tight or an identity. */
export const TRUE = [
  { id: 'residual-below-gap', claim: 'residual <= E' },
  { id: 'residual-is-kl', claim: 'residual == tau*KL' },
  { id: 'm0-bound', claim: 'M_0 <= (4*tau/beta)*(K_0 + (d/2)*log(2))' },
  { id: 'entropy-moment', claim: 'moment <= (4*tau/beta)*(KL_ref + (d/2)*log(2))' },
];
