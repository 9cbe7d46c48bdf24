/** Section 3: the continuous-time flow (15). */
import { defineClaim } from '../claim.js';
import { flowScene, operatorScene } from '../scenes/index.js';

const hypotheses = '|r| <= R_max, KL(pi_0 || rho_beta) <= K_0, and pi_t is a smooth solution of (15).';
const MOVED = 'V != V_0';

export const FLOW_CLAIMS = [
  defineClaim({
    id: 'ct-resolvent',
    equation: '18',
    title: "The value's rate of change solves a resolvent equation in the Fisher information",
    scene: flowScene,
    statement: 'dV_dt - gamma*P_dV_dt == tau^2*Fisher',
    hypotheses,
    method: 'dV/dt is differenced along the flow; the Fisher information is integrated from the densities.',
  }),
  defineClaim({
    id: 'ct-monotone',
    equation: '19',
    title: 'The flow improves the value in every state',
    scene: flowScene,
    statement: 'dV_dt >= tau^2*Fisher and dV_dt >= 0',
    hypotheses,
    tightness: 'Tight in a state whose successors have stopped improving. Its discrete analogue is false.',
  }),
  defineClaim({
    id: 'ct-value-upper',
    equation: '20',
    title: 'The value stays below U',
    scene: flowScene,
    statement: 'V <= U',
    allowance: 'E0_bar',
    hypotheses,
    tightness: 'Tight: equality when r = R_max and pi = rho_beta.',
  }),
  defineClaim({
    id: 'ct-value-lower',
    equation: '21',
    title: 'The least value never falls',
    scene: flowScene,
    statement: 'min(V) >= min(V_0) and min(V_0) >= L_0',
    allowance: 'E0_bar',
    decisiveIf: MOVED,
    hypotheses,
    tightness: 'Tight at t = 0, when r = -R_max and the KL is K_0 in every state. False in discrete time.',
  }),
  defineClaim({
    id: 'ct-q-envelope',
    equation: '22',
    title: 'Q stays within a band around the penalty',
    scene: flowScene,
    statement: '-R_max + gamma*min(V_0) <= Q_low and Q_high <= R_max + gamma*max(V)',
    allowance: '2*R_max + gamma*(max(V) - min(V_0))',
    hypotheses,
    tightness: 'Tight with one state and a constant reward. The lower side is false in discrete time.',
  }),
  defineClaim({
    id: 'ct-vmax',
    equation: 'section 3',
    title: 'The value is bounded along the flow',
    scene: flowScene,
    statement: 'abs(V) <= V_max',
    hypotheses,
    tightness: 'Tight wherever (20) or (21) is.',
  }),
  defineClaim({
    id: 'ct-lsi',
    equation: 'section 3',
    title: 'The Gibbs laws of the flow keep one log-Sobolev constant',
    scene: flowScene,
    statement: 'Fisher >= 2*alpha_ct*KL and alpha_seen >= alpha_ct',
    decisiveIf: 'KL > 0',
    hypotheses,
    method: 'On the flow itself, and on hostile test measures.',
    tightness: 'Tight as gamma tends to 0, for r = 0 and a shifted rho_beta.',
  }),
  defineClaim({
    id: 'ct-rate',
    equation: 'section 3',
    title: 'The continuous-time theorem: the gap decays exponentially',
    scene: flowScene,
    statement: 'E <= exp(-2*alpha_ct*tau*(1 - gamma)*t)*E_0',
    decisiveIf: 'E != E_0',
    hypotheses,
    tightness:
      'Tight as gamma tends to 0, for r = 0 and a shifted rho_beta. Otherwise alpha_ct is far too small.',
  }),
  defineClaim({
    id: 'ref40-bound',
    equation: '[40]',
    title: 'The distribution-dependent rate that the paper quotes',
    scene: flowScene,
    statement: 'J_star - J <= kappa_bar*gap_0_star*exp(-2*kappa*alpha_ct*tau*(1 - gamma)*t)',
    decisiveIf: MOVED,
    hypotheses,
    reading:
      'Quoted there for costs; with rewards both gaps change sign. We test the quotation, not its source.',
  }),
  defineClaim({
    id: 'ref40-kappa',
    equation: '[40]',
    title: 'The density ratios in that rate lie on either side of 1',
    scene: operatorScene,
    statement: 'kappa <= 1 and 1 <= kappa_bar and kappa_bar <= 1/(1 - gamma)',
    hypotheses: 'rho_0 has full support.',
    tightness: 'Tight: kappa = 1 with one state, and kappa_bar = 1/(1 - gamma) if a state is never entered.',
  }),
];
