/** False variants of this project's own statements S1-S6, which are held to the same standard as the paper's. */
import { SHARP_BIAS, SHARP_RATE } from '../paper/sharpened.js';
import { tiltScene } from '../scenes/tilt.js';
import { decay } from './forms.js';
import { variant, type Variant } from './variant.js';

export const FALSE_SHARPENED_VARIANTS: readonly Variant[] = [
  variant('sharp-drift', 'sharp-push-third', "S1's G with span/3 for span/2", {
    statement: 'push <= G_r + gamma*G_p*span/3',
    allowance: 'gamma*G_p*span/3',
  }),
  variant('sharp-drift', 'sharp-osc-no-span', "S1's oscillation without the span", {
    statement: 'Q_high - Q_low <= osc_r',
    allowance: 'gamma*k_P*span',
  }),
  variant('sharp-lsi', 'sharp-lsi-larger', "S2's constant times 1.01", {
    statement: 'Fisher >= 2.02*alpha*KL',
  }),
  variant('sharp-lsi', 'sharp-lsi-flat', "S2's Bakry-Emery entry without the curvature of the tilt", {
    statement: 'Fisher >= 2*(beta/tau)*KL',
  }),
  variant(
    'sharp-lsi',
    'sharp-lsi-polynomial',
    "S2's Lipschitz entry as 1/(1 + g^2), not exponential in g^2",
    {
      scene: tiltScene,
      statement: 'alpha_seen >= (beta/tau)/(1 + G^2/(beta*tau))',
    },
  ),
  variant('sharp-moment', 'sharp-moment-of-flow', "S3's limit with the flow's variance, tau d/beta", {
    statement: 'moment <= max(M_0, G_past^2/beta^2 + tau*d/beta)',
  }),
  variant('sharp-m0', 'sharp-m0-no-cross-term', "S3's bound on M_0 without its cross term", {
    statement: 'moment <= (tau/beta)*(d + 2*K_0)',
  }),
  variant('sharp-span', 'sharp-span-no-d', "S4's span without D", {
    statement: 'span <= osc_r/(1 - gamma)',
    allowance: 'D_sharp',
  }),
  variant('sharp-recursion', 'sharp-no-bias', "S4's recursion with no bias", {
    statement: 'E <= E_0*exp(k*log_q)',
    allowance: 'bias_sharp',
  }),
  variant(
    'sharp-bound',
    'sharp-rate-2.2',
    'S4 with 2.2 for 0.88 in its rate',
    decay(`2.2*${SHARP_RATE}`, SHARP_BIAS),
  ),
  variant(
    'sharp-ct-rate',
    'sharp-ct-faster',
    "S5's rate times 1.05",
    decay('2.1*alpha_ct_sharp*tau*(1 - gamma)*t'),
  ),
  variant(
    'gap-resolvent',
    'gap-resolvent-own-gibbs',
    "S6's identity with the policy's own Gibbs law for pi*",
    {
      statement: 'W - gamma*P_W == tau*KL',
    },
  ),
  variant('residual-sandwich', 'residual-is-gap-share', "S6's upper bound with (1 - gamma) E for E", {
    statement: 'max(residual) <= (1 - gamma)*E',
  }),
];
