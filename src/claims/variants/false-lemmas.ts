/** False variants of the lemmas that hold for any policy or read none, so that no wrong algorithm makes them fail. */
import { variant, type Variant } from './variant.js';

export const FALSE_LEMMA_VARIANTS: readonly Variant[] = [
  variant('occupancy-def', 'occupancy-unnormalised', 'The occupancy has the mass 1/(1 - gamma)', {
    statement: 'd_mass == 1/(1 - gamma)',
  }),
  variant(
    'penalty-needed',
    'free-value-no-e',
    'The unpenalised value with 2 pi v for 2 pi e v in its entropy',
    {
      statement: 'abs((1 - gamma)*V_free - (tau*d/2)*log(2*pi*v)) <= R_max',
    },
  ),
  variant('interpolation-fp', 'fokker-planck-half', 'The Fokker-Planck equation with tau/2 for tau', {
    statement: 'dq_dt == -div_flux + (tau/2)*laplacian_q',
  }),
  variant('occupancy-lower', 'occupancy-gamma-squared', "The occupancy's lower bound with gamma^2", {
    statement: 'd_pi >= (1 - gamma^2)*rho_0',
  }),
  variant('ref40-kappa', 'kappa-first-order', 'The largest density ratio is at most 1 + gamma', {
    statement: 'kappa_bar <= 1 + gamma',
    allowance: 'gamma',
  }),
  variant('additive-noise-grad', 'additive-noise-no-minus', "Section 4.1's gradient without its minus", {
    statement: 'grad_p == DF*grad_q',
  }),
  variant('additive-noise-constants', 'additive-noise-no-hessian', "Section 4.1's L_p without M1^2 N2", {
    statement: 'total_change <= M2*N1*distance',
  }),
  variant(
    'entropy-moment',
    'entropy-moment-first-order',
    'The entropy-moment inequality with its logarithm linearised',
    {
      statement: 'c*moment <= KL_ref + c*d*tau/beta',
    },
  ),
  variant('step-feasible', 'step-feasible-0.45', 'The third condition of (59) with 0.45 for 1', {
    statement: 'tau*delta_bar/((1 - gamma)^2*c_eta) <= 0.45',
  }),
  variant('delta-quadratic', 'c-delta-no-drift', '(60) without the term in B^2', {
    statement: 'delta_bar <= L_bar^2*d*eta^2/2',
  }),
  variant('drift-dissipative', 'push-half-value', '(39) with half of gamma G_p V_max', {
    statement: 'push <= G_r + gamma*G_p*v/2',
  }),
  variant(
    'drift-lipschitz',
    'lipschitz-half-value',
    "The drift's Lipschitz constant with half of gamma L_p V_max",
    {
      statement: 'drift_slope <= beta + L_r + gamma*L_p*v/2',
    },
  ),
];
