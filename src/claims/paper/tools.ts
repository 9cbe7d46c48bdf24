/** Appendix 10: Gaussian integrals, smoothing and bounded perturbations. */
import { defineClaim } from '../claim.js';
import { gaussianScene } from '../scenes/gaussian.js';
import { stepScene } from '../scenes/index.js';
import { tiltScene } from '../scenes/tilt.js';

const QUADRATURE = "The integral is the solver's soft maximum on a grid, over two coordinates at a time.";

export const TOOL_CLAIMS = [
  defineClaim({
    id: 'gaussian-normaliser',
    equation: '5',
    title: 'The normaliser of rho_beta',
    scene: gaussianScene,
    statement: 'log_integral == (d/2)*log(2*pi*tau/beta) and log_integral == log_Z',
    hypotheses: 'tau and beta are positive.',
    method: `${QUADRATURE} log_Z is the number that the theorems' constants use.`,
  }),
  defineClaim({
    id: 'gaussian-mgf',
    equation: '30',
    title: 'The exponential moments of rho_beta',
    scene: gaussianScene,
    statement: 'log_mgf == -(d/2)*log(1 - 2*c*tau/beta)',
    hypotheses: 'c < beta/(2 tau). The paper uses c = beta/(4 tau), which gives (d/2) log 2.',
    method: QUADRATURE,
  }),
  defineClaim({
    id: 'entropy-moment',
    equation: '10.1',
    title: 'The KL to rho_beta bounds the second moment',
    scene: gaussianScene,
    assume: 'c > 0',
    statement: 'c*moment <= KL_ref - (d/2)*log(1 - 2*c*tau/beta)',
    hypotheses: '0 < c < beta/(2 tau).',
    tightness: 'Tight: equality at N(0, 1/(beta/tau - 2 c)).',
  }),
  defineClaim({
    id: 'holley-stroock',
    equation: '10.1',
    title: 'A bounded tilt costs the log-Sobolev constant a factor exp(-osc psi)',
    scene: tiltScene,
    statement: [
      'alpha_seen >= (beta/tau)*exp(-osc_psi)',
      'alpha_seen >= alpha_reward*exp(-gamma*k_P*span/tau)',
      'Fisher >= 2*(beta/tau)*exp(-osc_psi)*KL',
    ],
    decisiveIf: 'KL > 0',
    hypotheses:
      'psi is bounded, and the law that it tilts has a log-Sobolev constant: beta/tau for rho_beta.',
    method:
      'G[V] is rho_beta tilted by psi, and is also a law that is not Gaussian, G[0], tilted by gamma P V/tau. Both views are tried on hostile test measures.',
    tightness: 'Tight for a constant psi and a shifted rho_beta. With exp(-osc psi/2) a valley refutes it.',
    reading: 'The lemma is stated on R^n; the paper means R^d.',
  }),
  defineClaim({
    id: 'smoothing-kl',
    equation: '96',
    title: 'Adding Gaussian noise bounds the KL by the second moment',
    scene: gaussianScene,
    statement: 'KL_Y <= beta*moment_Y/(2*tau) + log_Z - (d/2)*log(2*pi*exp(1)*sigma^2)',
    hypotheses: 'Y = X + sigma xi, with xi standard normal and independent of X.',
    tightness: 'Tight: equality when X is deterministic.',
  }),
  defineClaim({
    id: 'smoothing-kl-eta',
    equation: '97',
    title: 'After one step the second moment bounds the KL',
    scene: stepScene,
    assume: 'terminal == 0',
    statement: 'KL_ref_next <= beta*moment_next/(2*tau) + log_Z - (d/2)*log(4*pi*exp(1)*tau*eta)',
    hypotheses:
      'Y is the action after a step (16) of any size, and M = E|Y|^2. A terminal state takes no step.',
    tightness: 'Tight: equality when r = 0 and eta beta = 1, where the drift sends every action to 0.',
  }),
  defineClaim({
    id: 'tilt-kl',
    equation: '98',
    title: 'A bounded tilt changes a KL by at most twice its bound',
    scene: tiltScene,
    statement: 'KL <= KL_ref + 2*C',
    allowance: '2*C',
    decisiveIf: 'C > 0',
    hypotheses: 'p is rho_beta tilted by psi, and |psi| <= C.',
    tightness: 'Tight for a law that lies where psi = -C, in a set to which rho_beta gives little mass.',
  }),
];
