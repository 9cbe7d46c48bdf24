import { describe, expect, it } from 'vitest';
import { vary } from '../src/claims/claim.js';
import { findClaims } from '../src/claims/index.js';
import { caseAt } from '../src/verify/sample.js';
import { checkCase } from '../src/verify/trial.js';

/** For each lemma, a slip that its proof could have made. */
const SLIPS = {
  'occupancy-def': 'd_pi == (1 - gamma)*d_series',
  'occupancy-lower': 'd_pi >= 1.001*(1 - gamma)*rho_0',
  'penalty-needed': 'abs((1 - gamma)*V_free - (tau*d/2)*log(2*pi*v)) <= R_max',
  'performance-difference': 'J_other - J == (Q_other - Q_own)/(1 - gamma)',
  'first-variation': 'dJ_tilted == Q_tilted - tau*log_pi_tilted',
  'transport-variation': 'dJ_moved == (Q_moved - 1.0001*tau*log_pi_moved)/(1 - gamma)',
  'flow-forms': 'gibbs_form == -outflow + tau*laplacian',
  'drift-formula': 'grad_Q == grad_r - beta*a + V_grad_p',
  'gibbs-score': 'grad_log_p == b',
  'gibbs-is-tilt': 'log_p == psi + log_rho',
  'tilt-bound': 'psi_high - psi_low <= 1.9*C',
  'dt-lsi': 'alpha_seen >= (beta/tau)*exp(-C)',
  'drift-dissipative': 'push <= G_r + 0.98*gamma*G_p*v',
  'drift-lipschitz': 'drift_slope <= beta + L_r + 0.9*gamma*L_p*v',
  'additive-noise-grad': 'grad_p == DF*grad_q',
  'additive-noise-constants': 'total_change <= (M2*N1 + M1^2*N2/2)*distance',
  'ct-lsi': 'alpha_seen >= beta/tau',
  'update-density': 'q == 1.000001*q_integral',
  'interpolation-density': 't*flux == y*q + tau*t*grad_q - origin',
  'interpolation-fp': 'dq_dt == -div_flux + tau*laplacian_q/2',
  'gaussian-normaliser': 'log_integral == (d/2)*log(2*pi*beta/tau)',
  'gaussian-mgf': 'log_mgf == -(d/2)*log(1 - c*tau/beta)',
  'entropy-moment': '1.001*c*moment <= KL_ref - (d/2)*log(1 - 2*c*tau/beta)',
  'holley-stroock': 'alpha_seen >= (beta/tau)*exp(-osc_psi/2)',
  'smoothing-kl': 'KL_Y <= beta*moment_Y/(2*tau) + log_Z - (d/2)*log(2.01*pi*exp(1)*sigma^2)',
  'smoothing-kl-eta': 'KL_ref_next <= beta*moment_next/(2*tau) + log_Z - (d/2)*log(5*pi*exp(1)*tau*eta)',
  'tilt-kl': 'KL <= KL_ref + C',
};

const MOST_CASES = 400;

describe('random cases alone refute a wrong version of', () => {
  it.each(Object.entries(SLIPS))('%s', (id, statement) => {
    const wrong = vary(findClaims([id])[0], { id: `wrong ${id}`, statement });
    const refutes = (index: number) => checkCase(wrong, caseAt(wrong.scene, 1, index)).verdict === 'refuted';
    expect([...Array(MOST_CASES).keys()].some(refutes)).toBe(true);
  });
});
