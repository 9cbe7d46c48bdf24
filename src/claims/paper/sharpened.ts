/** This project's own sharper statements, S1-S6 of docs/sharpened.md. They are not the paper's. */
import { defineClaim } from '../claim.js';
import { flowScene, operatorScene, runScene, sharpScene } from '../scenes/index.js';
import { convergence } from './theorem.js';

export const SHARP_RATE = 'alpha_sharp*tau*(1 - gamma)*eta*k';
export const SHARP_BIAS = 'L_sharp^2*d*eta/(0.88*alpha_sharp*(1 - gamma)^2)';

const REGULAR = 'r, its derivatives and those of p are bounded.';
const STANDING = `${REGULAR} KL(pi_0 || rho_beta) <= K_0.`;
const BIAS_FITS = {
  scene: sharpScene,
  equation: 'S4',
  assume: 'eta <= 1/beta and bias_sharp <= D_sharp',
  hypotheses: `${STANDING} eta <= 1/beta, and the bias is at most D_sharp.`,
};

export const SHARPENED_CLAIMS = [
  defineClaim({
    id: 'sharp-drift',
    equation: 'S1',
    title: 'The drift depends on V only through its span',
    scene: runScene,
    statement: [
      'push <= G',
      { holds: 'push_slope <= L - beta', allowance: 'L - beta' },
      'Q_high - Q_low <= osc_r + gamma*k_P*span',
    ],
    hypotheses: REGULAR,
    tightness: 'Tight with one state.',
  }),
  defineClaim({
    id: 'sharp-lsi',
    equation: 'S2',
    title: 'A log-Sobolev constant that is free of the level of V',
    scene: flowScene,
    statement: 'Fisher >= 2*alpha*KL',
    decisiveIf: 'KL > 0',
    hypotheses: REGULAR,
    tightness: 'Tight: equality for r = 0 and a shifted rho_beta.',
  }),
  defineClaim({
    id: 'sharp-moment',
    equation: 'S3',
    title: 'The exact limit of the second moment',
    scene: runScene,
    assume: 'eta <= 1/beta and G_known == 1',
    statement: [
      'moment <= max(M_0, (((1 - beta*eta)*G_past + sqrt(G_past^2 + 2*(2 - beta*eta)*beta*tau*d))/(beta*(2 - beta*eta)))^2)',
      'moment <= max(M_0, G_past^2/beta^2 + 2*tau*d/beta)',
      'sqrt(drift_moment) <= beta*sqrt(moment) + G',
    ],
    decisiveIf: 'k >= 1',
    hypotheses: '|b + beta a| <= G at every earlier step, and eta <= 1/beta.',
    tightness: 'Tight: the first is the limit of the run when r = 0.',
  }),
  defineClaim({
    id: 'sharp-m0',
    equation: 'S3',
    title: "Talagrand's bound on the first second moment",
    scene: operatorScene,
    statement: 'moment <= (tau/beta)*(sqrt(d) + sqrt(2*K_0))^2',
    hypotheses: STANDING,
    tightness: 'Tight: equality at rho_beta.',
  }),
  defineClaim({
    ...BIAS_FITS,
    id: 'sharp-span',
    title: 'The span of V stays bounded',
    statement: 'span <= S_sharp and moment <= M_sharp and drift_moment <= B2_sharp',
    decisiveIf: 'k >= 1',
  }),
  defineClaim({
    ...BIAS_FITS,
    id: 'sharp-recursion',
    title: 'The sharpened theorem, unsimplified',
    statement: 'E <= E_0 + (bias_sharp - E_0)*(1 - exp(k*log_q))',
    decisiveIf: 'E != E_0',
  }),
  defineClaim({
    id: 'sharp-bound',
    equation: 'S4',
    title: 'The sharpened theorem: geometric convergence up to a bias',
    scene: sharpScene,
    assume: 'eta <= eta_0_sharp',
    ...convergence(`0.88*${SHARP_RATE}`, SHARP_BIAS),
    hypotheses: `${STANDING} 0 < eta <= eta_0_sharp.`,
  }),
  defineClaim({
    id: 'sharp-ct-rate',
    equation: 'S5',
    title: 'The sharpened rate of the flow',
    scene: flowScene,
    statement: 'E <= exp(-2*alpha_ct_sharp*tau*(1 - gamma)*t)*E_0',
    decisiveIf: 'E != E_0',
    hypotheses: STANDING,
    tightness: 'Tight as gamma tends to 0, for r = 0 and a shifted rho_beta.',
  }),
  defineClaim({
    id: 'gap-resolvent',
    equation: 'S6',
    title: 'The gap solves a resolvent equation in the KL to pi*',
    scene: runScene,
    statement: 'W - gamma*P_W == tau*KL_star',
    hypotheses: 'pi is admissible.',
    method: 'W is a difference of two values. The KL is the integral of pi log(pi/pi*).',
  }),
  defineClaim({
    id: 'residual-sandwich',
    equation: 'S6',
    title: 'The largest residual measures the gap within a factor 1 - gamma',
    scene: runScene,
    statement: '(1 - gamma)*E <= max(residual) and max(residual) <= E',
    hypotheses: 'pi is admissible.',
    tightness: 'Tight: below with one state, above as gamma tends to 0.',
  }),
];
