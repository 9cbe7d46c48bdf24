/** Appendix 8.3 and (30): bounds on rewards, values and moments that hold for every admissible policy. */
import { defineClaim } from '../claim.js';
import { operatorScene, runScene } from '../scenes/index.js';

const STANDING = '|r| <= R_max, and KL(pi_0 || rho_beta) <= K_0 in every state.';
const ADMISSIBLE = 'pi is admissible and |r| <= R_max.';

export const VALUE_CLAIMS = [
  defineClaim({
    id: 'm0-bound',
    equation: '30',
    title: 'A bounded KL bounds the first second moment',
    scene: operatorScene,
    statement: 'moment <= (4*tau/beta)*(K_0 + (d/2)*log(2))',
    hypotheses: STANDING,
    tightness: 'Tight: equality at N(0, 2 tau/beta).',
  }),
  defineClaim({
    id: 'rbar-identity',
    equation: '64',
    title: 'Penalty and entropy together are a KL to rho_beta',
    scene: runScene,
    statement: 'rbar == mean_reward + tau*log_Z - tau*KL_ref',
    hypotheses: ADMISSIBLE,
    method:
      'rbar is the reward that policy evaluation uses, with its penalty and entropy. The KL is the integral of pi log(pi/rho_beta), and log_Z is the closed form (5).',
  }),
  defineClaim({
    id: 'rbar-range',
    equation: '65',
    title: 'The regularised reward is bounded',
    scene: runScene,
    statement: '-R_max + tau*log_Z - tau*max(KL_ref) <= rbar and rbar <= R_max + tau*log_Z',
    allowance: '2*R_max + tau*max(KL_ref)',
    hypotheses: ADMISSIBLE,
    tightness: 'Tight: below when r = -R_max, above when r = R_max and pi = rho_beta.',
  }),
  defineClaim({
    id: 'value-upper',
    equation: '8.3',
    title: 'No policy is worth more than U',
    scene: runScene,
    statement: 'V <= U',
    allowance: 'E0_bar',
    hypotheses: ADMISSIBLE,
    tightness: 'Tight: equality when r = R_max and pi = rho_beta.',
  }),
  defineClaim({
    id: 'vstar-range',
    equation: '8.3',
    title: 'The optimal value lies between L_star and U',
    scene: operatorScene,
    statement: 'L_star <= V_star and V_star <= U',
    allowance: 'U - L_star',
    hypotheses: '|r| <= R_max.',
    tightness: 'Tight: equality when r is -R_max or R_max throughout.',
  }),
  defineClaim({
    id: 'v0-lower',
    equation: '8.3',
    title: 'The first value is bounded below',
    scene: operatorScene,
    statement: 'V_0 >= (-R_max + tau*log_Z - tau*K_0)/(1 - gamma)',
    allowance: 'E0_bar',
    hypotheses: STANDING,
    tightness: 'Tight: equality when r = -R_max and the KL is K_0 in every state.',
  }),
  defineClaim({
    id: 'e0-upper',
    equation: '8.3',
    title: 'The first gap is bounded',
    scene: operatorScene,
    statement: 'E_0 <= E0_bar',
    hypotheses: STANDING,
    tightness:
      'Tight: equality when r = 0. The 2 R_max is approached by a narrow bump of reward as tau tends to 0.',
  }),
];
