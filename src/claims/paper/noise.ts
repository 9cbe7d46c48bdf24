/** Section 4.1: additive noise meets the assumption on transitions. */
import { defineClaim } from '../claim.js';
import { noiseScene } from '../scenes/noise.js';

export const NOISE_CLAIMS = [
  defineClaim({
    id: 'additive-noise-grad',
    equation: '4.1',
    title: 'The action gradient of an additive-noise density',
    scene: noiseScene,
    statement: 'grad_p == -DF*grad_q',
    decisiveIf: 'grad_p != 0',
    hypotheses: 'p(y | s, a) = q(y - F(s, a)), with q and F smooth.',
    method: 'p is differenced in the action; the slopes of F and q come from their formulas.',
  }),
  defineClaim({
    id: 'additive-noise-constants',
    equation: '4.1',
    title: 'Additive noise has the constants G_p and L_p',
    scene: noiseScene,
    statement: 'total_grad <= M1*N1 and total_change <= (M2*N1 + M1^2*N2)*distance',
    decisiveIf: 'total_grad > 0',
    hypotheses: 'DF is bounded by M1 and M2-Lipschitz, and the first two derivatives of q are integrable.',
    method: 'The paper allows states in R^m; we take m = 1. A sum over bins never exceeds the integral.',
    tightness:
      'G_p is attained where F is steepest. L_p is approached there with narrow noise, and with wide noise where F bends most.',
  }),
];
