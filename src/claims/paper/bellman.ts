/** Section 2.1 and appendix 8.2: soft values, the Bellman operators and Gibbs policies. */
import { defineClaim } from '../claim.js';
import { operatorScene, runScene } from '../scenes/index.js';

const ADMISSIBLE = 'pi is admissible: its KL to rho_beta is bounded over the states.';
const BOUNDED = 'r and the value functions are bounded.';
const CONSTANT_SHIFT = 'Tight: equality when V1 - V2 is constant.';

export const BELLMAN_CLAIMS = [
  defineClaim({
    id: 'objective-is-value',
    equation: '4, 7',
    title: 'The objective is the discounted sum of regularised rewards',
    scene: operatorScene,
    statement: 'V == V_series and J == J_series',
    hypotheses: ADMISSIBLE,
    method:
      'V solves a linear system, and the series is added up term by term. Both use the same mean rewards, entropies and transitions.',
    algebraic: true,
  }),
  defineClaim({
    id: 'soft-bellman',
    equation: '8, 9',
    title: 'The soft Bellman identity',
    scene: runScene,
    statement: 'V == mean_Q + tau*entropy',
    hypotheses: ADMISSIBLE,
    method:
      'This is the linear system that defines V, with Q averaged action by action. Both sides use the same entropy.',
    algebraic: true,
  }),
  defineClaim({
    id: 'tpi-contraction',
    equation: '10, 8.2(i)',
    title: 'Policy evaluation is a gamma-contraction',
    scene: operatorScene,
    statement: 'max(abs(Tpi_V1 - Tpi_V2)) <= gamma*max(abs(V1 - V2))',
    decisiveIf: 'V1 != V2',
    hypotheses: `${ADMISSIBLE} ${BOUNDED}`,
    tightness: CONSTANT_SHIFT,
  }),
  defineClaim({
    id: 'tpi-fixed-point',
    equation: '10',
    title: 'V^pi is the only fixed point of policy evaluation',
    scene: operatorScene,
    statement: ['Tpi_V == V', '(1 - gamma)*max(abs(V1 - V)) <= max(abs(Tpi_V1 - V1))'],
    hypotheses: ADMISSIBLE,
    method:
      'The identity is the linear system that defines V. The inequality is uniqueness made quantitative, and follows from it and tpi-contraction.',
    algebraic: true,
  }),
  defineClaim({
    id: 'tstar-variational',
    equation: '11',
    title: 'No policy beats the Gibbs policy, and no other ties with it',
    scene: operatorScene,
    statement: [
      { holds: 'Tpi_V1 <= Tstar_V1', allowance: 'tau*(1 + KL_V1)' },
      'Tstar_V1 - Tpi_V1 == tau*KL_V1',
    ],
    hypotheses: BOUNDED,
    method:
      'T* is a log-integral, and T^pi uses the mean reward and the entropy. The KL is the integral of pi log(pi/p), and vanishes only at the Gibbs law p.',
    tightness: 'Tight at pi = G[V1].',
  }),
  defineClaim({
    id: 'tstar-logsumexp',
    equation: '12, 13',
    title: 'The soft maximum is attained by the Gibbs policy',
    scene: operatorScene,
    statement: 'Tstar_V1 == Tgibbs_V1',
    hypotheses: BOUNDED,
    method: "One side is tau log of an integral; the other is the Gibbs policy's mean Q plus its entropy.",
  }),
  defineClaim({
    id: 'tstar-contraction',
    equation: '8.2',
    title: 'The soft optimality operator is a gamma-contraction',
    scene: operatorScene,
    statement: 'max(abs(Tstar_V1 - Tstar_V2)) <= gamma*max(abs(V1 - V2))',
    decisiveIf: 'V1 != V2',
    hypotheses: BOUNDED,
    tightness: CONSTANT_SHIFT,
  }),
  defineClaim({
    id: 'tstar-monotone',
    equation: '8.2',
    title: 'The soft optimality operator is monotone',
    scene: operatorScene,
    statement: 'Tstar_V1 <= Tstar_upper and Tstar_V2 <= Tstar_upper',
    allowance: 'gamma*max(abs(V1 - V2))',
    decisiveIf: 'max(abs(V1 - V2)) > 0',
    hypotheses: BOUNDED,
    method: 'The statewise maximum of V1 and V2 lies above both.',
    tightness: 'Tight in a state from which no raised state can be reached.',
  }),
  defineClaim({
    id: 'residual-is-kl',
    equation: '14, 23',
    title: 'The Bellman residual is tau times the KL to the Gibbs law',
    scene: runScene,
    statement: ['residual == tau*KL', { holds: 'residual >= 0', allowance: 'max(E, tau)' }],
    hypotheses: ADMISSIBLE,
    method:
      'The residual is a log-integral minus a linear solve in the rewards and entropies. The KL is the integral of pi log(pi/p).',
  }),
  defineClaim({
    id: 'gap-contraction',
    equation: '24',
    title: 'One soft backup closes the gap by a factor gamma',
    scene: runScene,
    statement: '0 <= V_star - Tstar_V and V_star - Tstar_V <= gamma*E',
    allowance: 'gamma*E',
    hypotheses: ADMISSIBLE,
    tightness: 'Tight: equality with one state.',
  }),
  defineClaim({
    id: 'residual-lower',
    equation: '4.2.1',
    title: 'The residual controls the gap',
    scene: runScene,
    statement: 'residual >= W - gamma*E',
    allowance: 'residual + gamma*E',
    hypotheses: ADMISSIBLE,
    tightness: 'Tight: equality with one state.',
  }),
  defineClaim({
    id: 'objective-gap',
    equation: '46',
    title: "The objective's gap is at most the largest gap",
    scene: runScene,
    statement: '0 <= J_star - J and J_star - J <= E',
    allowance: 'E',
    hypotheses: ADMISSIBLE,
    tightness: 'Tight: equality with one state.',
  }),
  defineClaim({
    id: 'gibbs-admissible',
    equation: '8.2(iii)',
    title: 'Gibbs policies are admissible',
    scene: operatorScene,
    statement: 'KL_ref_gibbs <= (osc_r + gamma*k_P*(max(V1) - min(V1)))/tau',
    hypotheses: BOUNDED,
    reading:
      'The paper says only that the KL is finite. We test a bound on it: the oscillation of the tilt in (36).',
  }),
  defineClaim({
    id: 'optimal-gibbs',
    equation: '63, 8.2(iv)',
    title: 'The Gibbs policy of V* is optimal',
    scene: operatorScene,
    statement: 'Tstar_V_star == V_star and Tgibbs_V_star == V_star and V_gibbs_star == V_star',
    hypotheses: 'r is bounded.',
    method:
      'V* comes from policy iteration on T*, so the first identity only shows that it converged. The other two reach V* through the mean reward and the entropy of its policy.',
  }),
  defineClaim({
    id: 'optimal-dominates',
    equation: '8.2.1',
    title: 'V* dominates every policy in every state',
    scene: runScene,
    statement: 'V <= V_star',
    allowance: 'E_0',
    hypotheses: ADMISSIBLE,
    tightness: 'Tight at pi = pi*, which runs approach.',
  }),
];
