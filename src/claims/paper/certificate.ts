/** This project's own statements C1 to C5 of docs/certificate.md, and its second-order theorem. They are not the paper's. */
import { defineClaim } from '../claim.js';
import { instanceScene } from '../scenes/instance.js';
import { convergence } from './theorem.js';

const SMOOTH = 'r, p and their first three derivatives are bounded.';
const ENCLOSED = { scene: instanceScene, assume: 'enclosed == 1', hypotheses: SMOOTH };

/** The factor by which C1 shrinks the KL, and its error term, with the constants of one box of values. */
export const keptShare = (box: string, rate = 2): string =>
  `exp(-${rate}*(1 - theta)*alpha_${box}*tau*rho_${box}*eta)`;
const divisor = (box: string): string => `(4*theta*tau*rho_${box}*(1 - eta*L_down_${box})^2)`;
export const STEP_ERROR = `(e_box^2*eta^3/3)/${divisor('box')}`;
export const missedError = (miss: string): string =>
  `(${miss}^2*eta + ${miss}*e_star*eta^2 + e_star^2*eta^3/3)/${divisor('star')}`;

export const SECOND_ORDER_RATE = 'min(alpha_X)*tau*(1 - gamma)*eta*k';
export const SECOND_ORDER_BIAS = 'max(e_X)^2*eta^2/(min(alpha_X)*tau*(1 - gamma)^2)';

export const CERTIFICATE_CLAIMS = [
  defineClaim({
    ...ENCLOSED,
    id: 'second-order-step',
    equation: 'C1',
    title: 'One step, with an error of order eta^3',
    assume: 'enclosed == 1 and eta*L_down_box < 1 and rho_box > 0',
    statement: `KL_next <= ${keptShare('box')}*KL + ${STEP_ERROR}`,
    hypotheses: `${SMOOTH} eta L_down < 1 and rho > 0.`,
    tightness:
      'For r = 0 it bounds the limit of the KL by (eta beta)^2/6, where the truth is (eta beta)^2/16.',
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'step-toward-optimum',
    equation: 'C1',
    title: 'The same step toward pi*, whose drift the step misses',
    assume: 'enclosed == 1 and eta*L_down_star < 1 and rho_star > 0',
    statement: `KL_star_next <= ${keptShare('star')}*KL_star + ${missedError('miss')}`,
    hypotheses: `${SMOOTH} eta L_down < 1 and rho > 0.`,
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'second-order-bound',
    equation: 'C1',
    title: 'The second-order theorem: (46) with a bias of order eta^2',
    assume: `enclosed == 1 and 8*eta*max(max(L_up_X, L_down_X)) <= 1 and 0.6*${SECOND_ORDER_BIAS} <= X`,
    ...convergence(`0.6*${SECOND_ORDER_RATE}`, `0.6*${SECOND_ORDER_BIAS}`),
    hypotheses: `${SMOOTH} eta <= 1/(8 L), and both E_0 and the bias are at most X.`,
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'fourth-moment',
    equation: 'C1',
    title: "The drift's fourth moment stays bounded",
    assume: 'bounded == 1',
    statement: 'B_4 <= B_X',
    decisiveIf: 'k >= 1 and max(d_used) >= 1',
    hypotheses: 'eta <= 1/beta, and E <= 1.5 X at every step so far. The recursion of C4 ensures both.',
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'optimum-enclosed',
    equation: 'C2',
    title: 'The residuals of a guess enclose V*',
    statement: [
      { holds: 'V_star >= V_star_low', allowance: 'V_star_high - V_star_low' },
      { holds: 'V_star <= V_star_high', allowance: 'V_star_high - V_star_low' },
    ],
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'box-constants',
    equation: 'C2',
    title: 'The constants over the values that can occur',
    statement: [
      'push <= G_box',
      { holds: 'slope_high <= L_up_box', allowance: 'L_up_box + L_down_box' },
      '-slope_low <= L_down_box',
      'bend <= M_box',
    ],
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'computed-lsi',
    equation: 'C3',
    title: 'The computed log-Sobolev constants are below those of test measures',
    statement: ['alpha_box <= alpha_seen', 'alpha_star <= alpha_upper'],
    tightness: 'Tight: equality for r = 0.',
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'envelope',
    equation: 'C4',
    title: 'The run stays below the certified envelope',
    assume: 'bounded == 1',
    statement: ['W <= W_bound', 'KL_star <= KL_bound'],
    decisiveIf: ['max(W_bound) < E_0/2', 'E != E_0'],
    whenSilent:
      'The gap had gone from {E_0} to {E}, but the envelope was at {max(W_bound)}, and it counts from {E_0/2} down.',
    hypotheses:
      'Those of the paper, and eta <= 1/beta. Where a third derivative has no bound, (40) stands in for C1.',
  }),
  defineClaim({
    ...ENCLOSED,
    id: 'checkpoint',
    equation: 'C5',
    title: 'From a checkpoint, the gap stays small for ever',
    assume: 'kept == 1',
    statement: 'E <= E_kept',
    decisiveIf: 'E != E_0',
    method: '"For ever" is tested at the next snapshot, which is about as late again.',
    hypotheses: 'Those of the envelope, and the measured gap and KL are right to 0.1%.',
  }),
];
