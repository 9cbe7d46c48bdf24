/** Sections 4.2.1 and 4.2.2: what a bound on V says about the Gibbs law and the drift. */
import { defineClaim } from '../claim.js';
import { pointScene } from '../scenes/point.js';
import { tiltScene } from '../scenes/tilt.js';

const BOUNDED = '|r| <= R_max and |V| <= v.';
const REGULAR = 'The derivatives of r and p are bounded, and |V| <= v.';
const ALIGNED = 'Tight with two states of value v and -v, when the derivatives of r and p peak together.';

export const GIBBS_CLAIMS = [
  defineClaim({
    id: 'drift-formula',
    equation: '31, 8.2(ii)',
    title: 'The action gradient of Q',
    scene: pointScene,
    statement: 'grad_Q == grad_r - beta*a + gamma*V_grad_p and b == grad_Q',
    decisiveIf: 'grad_Q != 0',
    hypotheses: 'The derivatives of r and p are bounded, and pi is admissible.',
    method:
      'Q is differenced. The derivatives of r and p are those of their formulas, and b is what a step uses.',
  }),
  defineClaim({
    id: 'gibbs-score',
    equation: '32',
    title: 'The drift is tau times the score of the Gibbs law',
    scene: pointScene,
    statement: 'tau*grad_log_p == b',
    decisiveIf: 'b != 0',
    hypotheses: 'The derivatives of r and p are bounded.',
    method: 'The log-density is differenced; b comes from the derivatives of the formulas.',
  }),
  defineClaim({
    id: 'gibbs-is-tilt',
    equation: '36',
    title: 'The Gibbs law is a tilted Gaussian',
    scene: pointScene,
    statement: 'log_p == psi + log_rho - log_mean_tilt',
    hypotheses: 'V is bounded.',
    method:
      'One side is the law G[V] that the solver builds from Q. The other is assembled from r, a separate table of p, and (5). Both are normalised on the same grid.',
  }),
  defineClaim({
    id: 'tilt-bound',
    equation: '36',
    title: 'The tilt is bounded',
    scene: tiltScene,
    statement: ['-C <= psi_low', 'psi_high <= C', 'psi_high - psi_low <= 2*C'],
    allowance: '2*C',
    decisiveIf: 'C > 0',
    hypotheses: BOUNDED,
    tightness: 'Tight when the best action earns R_max and leads to v, and the worst does the opposite.',
  }),
  defineClaim({
    id: 'dt-lsi',
    equation: '37',
    title: 'A bound on V gives the Gibbs law a log-Sobolev constant',
    scene: tiltScene,
    statement: ['alpha_seen >= alpha_v', { holds: 'Fisher >= 2*alpha_v*KL', allowance: 'Fisher' }],
    decisiveIf: 'KL > 0',
    hypotheses: BOUNDED,
    method: 'On hostile test measures, and on pi_0.',
    tightness:
      'Tight for r = 0, V = 0 and a shifted rho_beta. A valley in psi shows that the 2 and the gamma v are needed.',
  }),
  defineClaim({
    id: 'drift-dissipative',
    equation: '38, 39, 8.2(ii)',
    title: 'The drift is -beta a and a bounded push',
    scene: tiltScene,
    statement: 'push <= G_r + gamma*G_p*v',
    decisiveIf: 'push > 0',
    hypotheses: REGULAR,
    tightness: ALIGNED,
  }),
  defineClaim({
    id: 'drift-lipschitz',
    equation: '39, 8.2(ii)',
    title: 'The drift is Lipschitz',
    scene: tiltScene,
    statement: 'drift_slope <= beta + L_r + gamma*L_p*v',
    hypotheses: REGULAR,
    tightness: `${ALIGNED} Equality when r = 0 with one state.`,
  }),
];
