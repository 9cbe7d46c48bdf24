/** The stability proposition and appendix 8.4: bounds that hold uniformly along a run. */
import { defineClaim } from '../claim.js';
import { constantsScene, runScene } from '../scenes/index.js';
import { WITHIN_ETA_0 } from './theorem.js';

const DAMAGE = 'This may be damage from the conversion of our copy to text.';
/** At k = 0 these bounds hold by the definition of M_0 or K_0. */
const AFTER_A_STEP = 'k >= 1';

export const STABILITY_CLAIMS = [
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-value',
    equation: '55',
    title: 'The value stays bounded',
    statement: 'abs(V) <= V_bar',
    tightness:
      'Tight when r = R_max, pi_0 = rho_beta and U is the largest entry. Neither U nor the + 1 can go.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-moment',
    equation: 'Prop. 4.1',
    title: "The actions' second moment stays bounded",
    statement: 'moment <= M_bar',
    decisiveIf: AFTER_A_STEP,
    tightness: 'Tight at the start, when M_0 is the larger entry.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-drift-moment',
    equation: 'Prop. 4.1',
    title: "The drift's second moment stays bounded",
    statement: 'drift_moment <= B2_eta and B2_eta <= B2_bar',
    reading: `Section 8.1 prints max{M_0 M_inf} with no comma. As a product it is false; we read a maximum of two. ${DAMAGE}`,
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-lipschitz',
    equation: 'Prop. 4.1',
    title: 'The drift stays Lipschitz',
    statement: 'drift_slope <= L_bar',
    tightness: 'Tight: equality when r = 0 with one state.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-lsi',
    equation: 'Prop. 4.1',
    title: 'The Gibbs laws keep one log-Sobolev constant',
    statement: 'Fisher >= 2*alpha_bar*KL and alpha_seen >= alpha_bar and alpha >= alpha_bar',
    decisiveIf: 'KL > 0',
    method:
      'On the iterates; on hostile test measures; and for all test measures at once, through the constant that S2 proves for this V.',
    tightness: 'Tight as gamma tends to 0, for r = 0 and a shifted rho_beta.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-kl-ref',
    equation: '44, 57',
    title: 'The KL to rho_beta stays bounded',
    statement: 'KL_ref <= K_bar',
    decisiveIf: AFTER_A_STEP,
    tightness: 'Tight at the start, when K_0 is the largest entry.',
    reading: `(57) uses an M_inf that section 8.1 does not define; we read (67) at G_bar, without M_0. ${DAMAGE}`,
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'stable-kl-gibbs',
    equation: '45, 58',
    title: 'The KL to the Gibbs law stays bounded',
    statement: 'KL <= H_bar',
    tightness: 'Its second term is needed, with its factor 2, for a start beyond a drop in the reward.',
  }),
  defineClaim({
    id: 'step-feasible',
    equation: '59, 61',
    title: 'Steps up to eta_0 meet the stability condition',
    scene: constantsScene,
    assume: 'eta <= eta_0',
    statement: 'eta <= 1/(4*beta) and alpha_bar*tau*eta <= 1 and tau*delta_bar/((1 - gamma)^2*c_eta) <= 1',
    hypotheses: '0 < eta <= eta_0.',
    tightness: 'The first is tight. The second follows from it, and the third uses at most 0.566.',
  }),
  defineClaim({
    id: 'delta-quadratic',
    equation: '56, 60',
    title: 'The discretisation error is of second order',
    scene: constantsScene,
    assume: 'eta <= min(1, 1/(4*beta))',
    statement: 'delta_bar <= C_delta*eta^2',
    hypotheses: '0 < eta <= min(1, 1/(4 beta)), which eta <= eta_0 implies.',
    tightness: 'Tight at eta = 1.',
    reading: `(56) uses a B_inf^2 that is not defined; we read the B^2 just above it. ${DAMAGE}`,
  }),
  defineClaim({
    id: 'moment-bound',
    equation: '66, 67',
    title: 'A dissipative drift bounds the second moment',
    scene: runScene,
    assume: 'eta <= 1/(4*beta) and G_known == 1',
    statement: 'moment <= max(M_0, (2/beta)*(G_past^2/beta + 2*tau*d) + 4*G_past^2*eta/beta)',
    decisiveIf: AFTER_A_STEP,
    hypotheses: '|b + beta a| <= G at every earlier step, and 0 < eta <= 1/(4 beta).',
    tightness:
      'Tight at the start through M_0. A constant push approaches half of the second entry, and no more.',
  }),
];
