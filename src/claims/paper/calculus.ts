/** Section 2 and appendix 6: the objective, how it varies with the policy, and the flow that results. */
import { defineClaim } from '../claim.js';
import { pointScene } from '../scenes/point.js';
import { variationScene } from '../scenes/variation.js';

const BY_DIFFERENCES = 'One side evaluates eight policies on the curve; the other looks at pi alone.';

export const CALCULUS_CLAIMS = [
  defineClaim({
    id: 'occupancy-def',
    equation: '3',
    title: 'The discounted occupancy is a probability measure',
    scene: variationScene,
    statement: 'd_pi == d_series and d_mass == 1',
    hypotheses: 'Any policy.',
    method:
      'One side is (1 - gamma) rho_0 (I - gamma P^pi)^-1; the other adds up the series. Both use the same P^pi.',
    algebraic: true,
  }),
  defineClaim({
    id: 'occupancy-lower',
    equation: '3',
    title: 'The occupancy has full support',
    scene: variationScene,
    assume: 'min(rho_0) > 0',
    statement: 'd_pi >= (1 - gamma)*rho_0',
    hypotheses: 'Any policy, and rho_0 has full support.',
    tightness: 'Tight: equality in a state that is never entered.',
  }),
  defineClaim({
    id: 'penalty-needed',
    equation: '4',
    title: 'Without the penalty, a wide enough policy is worth any amount',
    scene: variationScene,
    statement: 'abs((1 - gamma)*V_free - (tau*d/2)*log(2*pi*exp(1)*v)) <= R_max',
    decisiveIf: 'R_max > 0',
    hypotheses: '|r| <= R_max and beta = 0.',
    tightness: 'Tight: equality when r is constant.',
    reading:
      'The paper says that the objective may be unbounded. No test reaches a limit, so we test the rate: the value of N(0, v I) grows like log v.',
  }),
  defineClaim({
    id: 'performance-difference',
    equation: '6.1',
    title: 'The performance difference lemma, with entropy',
    scene: variationScene,
    statement: 'J_other - J == (Q_other - Q_own + bonus_other - bonus_own)/(1 - gamma)',
    decisiveIf: 'J_other != J',
    hypotheses: "pi and pi' are admissible.",
    method:
      "The left side evaluates both policies, and the right uses the occupancy of pi'. Both use the same mean rewards, entropies and transitions.",
    algebraic: true,
    reading: 'The lemma writes rho for rho_0 in places.',
  }),
  defineClaim({
    id: 'first-variation',
    equation: '48',
    title: 'The first variation of the objective',
    scene: variationScene,
    statement: 'dJ_tilted == (Q_tilted - tau*log_pi_tilted)/(1 - gamma)',
    decisiveIf: 'Q_tilted != 0',
    hypotheses: 'pi_t is a smooth curve of admissible policies.',
    method: BY_DIFFERENCES,
  }),
  defineClaim({
    id: 'transport-variation',
    equation: '47, 49, 50',
    title: 'The Wasserstein gradient of the objective is grad(Q - tau log pi)',
    scene: variationScene,
    statement: 'dJ_moved == (Q_moved - tau*log_pi_moved)/(1 - gamma)',
    decisiveIf: 'Q_moved != 0',
    hypotheses: 'dpi/dt = -div(pi u), for a smooth field u in each state.',
    method: BY_DIFFERENCES,
  }),
  defineClaim({
    id: 'flow-forms',
    equation: '1, 15',
    title: 'The three forms of the flow agree',
    scene: pointScene,
    statement: 'ascent_form == -outflow + tau*laplacian and tau*gibbs_form == -outflow + tau*laplacian',
    hypotheses: 'pi is smooth and positive.',
    method: 'Each form is differenced as it is written, from Q, from the Gibbs density, or from the drift.',
    reading: '(15) has a stray brace in our copy.',
  }),
];
