/** Appendices 8.2(v) and 9.2: the density after a step, and on the way there. */
import { defineClaim } from '../claim.js';
import { landingScene } from '../scenes/landing.js';

const hypotheses = 'pi_k is admissible, E|b| is finite, and t > 0.';

export const INTERPOLATION_CLAIMS = [
  defineClaim({
    id: 'update-density',
    equation: '2, 16, 8.2(v)',
    title: 'A step convolves the drifted policy with a Gaussian',
    scene: landingScene,
    statement: 'q == q_integral and wave == wave_integral',
    hypotheses: 'pi_k is admissible.',
    method:
      "The solver's step deposits mass and filters it; the integral is summed literally on a finer grid. The wave tests the joint law of all coordinates.",
  }),
  defineClaim({
    id: 'interpolation-density',
    equation: '8.2(v)',
    title: 'The interpolation has the density q_t and the conditional drift u_t',
    scene: landingScene,
    statement: 'q == q_integral and t*flux == y*q + 2*tau*t*grad_q - origin',
    hypotheses,
    method:
      "At the time t the interpolation is a step of size t. The second identity is Tweedie's formula for E[A_0 + t b | A_t = y], which fixes the conditional drift from the solver's density.",
  }),
  defineClaim({
    id: 'interpolation-fp',
    equation: '9.2',
    title: 'The interpolation solves a Fokker-Planck equation',
    scene: landingScene,
    statement: 'dq_dt == -div_flux + tau*laplacian_q',
    hypotheses,
    method:
      "The integrals for q_t and u_t q_t are differenced in t and in y; the Laplacian is the kernel's, in closed form. All three sum over the same nodes of pi_k, and interpolation-density ties that sum to the solver. Over the other coordinates the equation is integrated.",
  }),
];
