/** Section 4.2: lemmas about one step. They hold for every eta, and are tested with the step's own constants. */
import { defineClaim } from '../claim.js';
import { stepScene } from '../scenes/index.js';

const ADMISSIBLE = 'pi_k and pi_{k+1} are admissible.';
const LOCAL =
  'The Gibbs law has the log-Sobolev constant alpha, the drift is L-Lipschitz, and E|b|^2 <= B2. Any eta > 0.';
const WHY_LOCAL =
  'The barred constants are so loose that they would hide an error. These are proved for this V.';

export const STEP_CLAIMS = [
  defineClaim({
    id: 'dt-resolvent',
    equation: '33',
    title: "The value's increment solves a resolvent equation in the gain",
    scene: stepScene,
    statement: 'V_next - V - gamma*P_increment == gain',
    hypotheses: ADMISSIBLE,
    method:
      'This is the linear system that defines V_next, rearranged. Both sides use the same rewards and transitions.',
    algebraic: true,
  }),
  defineClaim({
    id: 'gain-is-kl-drop',
    equation: '34',
    title: 'The gain is the drop in KL to the current Gibbs law',
    scene: stepScene,
    statement: 'gain == tau*(KL - KL_next)',
    hypotheses: ADMISSIBLE,
    method: 'The gain comes from rewards, entropies and values. Each KL is the integral of pi log(pi/p).',
  }),
  defineClaim({
    id: 'kl-step',
    equation: '40',
    title: 'One step contracts the KL, up to a discretisation error',
    scene: stepScene,
    statement: 'KL_next <= exp(-alpha*tau*eta)*KL + delta',
    hypotheses: LOCAL,
    method: WHY_LOCAL,
    tightness:
      'The sides meet as eta tends to 0. The true rate on Gaussians is twice the claimed one, and they use up to 0.44 of delta.',
  }),
  defineClaim({
    id: 'gain-lower',
    equation: '41, 42',
    title: 'A contraction of the KL is a gain in value',
    scene: stepScene,
    statement: [
      { holds: 'gain >= c*residual - tau*delta', allowance: 'max(gain, 0) + tau*delta' },
      {
        holds: 'gain >= share*residual - tau*max(0, KL_next - (1 - share)*KL)',
        allowance: 'max(gain, share*residual, -gain)',
      },
    ],
    hypotheses: '(41) holds for some c in [0, 1] and delta >= 0.',
    method:
      'First with the c and delta that (40) supplies; then with any c, and the least delta that (41) allows.',
    tightness: 'Tight: equality exactly where (41) is one.',
  }),
  defineClaim({
    id: 'chain-value-local',
    equation: '43.3',
    title: "Improvement up to the discretisation error, with the step's own constants",
    scene: stepScene,
    statement: 'V_next - V >= c*residual - tau*delta/(1 - gamma)',
    allowance: 'max(V_next - V, 0) + tau*delta/(1 - gamma)',
    hypotheses: `${LOCAL} The same constants serve in every state.`,
    method: WHY_LOCAL,
    tightness: 'Neither the error term nor its 1/(1 - gamma) can be dropped.',
  }),
  defineClaim({
    id: 'chain-gap-local',
    equation: '43.4',
    title: "The gap's recursion, with the step's own constants",
    scene: stepScene,
    statement: 'E_next <= (1 - (1 - gamma)*c)*E + tau*delta/(1 - gamma)',
    hypotheses: `${LOCAL} The same constants serve in every state.`,
    method: WHY_LOCAL,
    tightness: 'The sides meet as eta tends to 0. With 1 - c for 1 - (1 - gamma) c it is false.',
  }),
];
