/** False variants of this project's own statements C1 to C5. */
import {
  keptShare,
  missedError,
  SECOND_ORDER_BIAS,
  SECOND_ORDER_RATE,
  STEP_ERROR,
} from '../paper/certificate.js';
import { decay } from './forms.js';
import { variant, type Variant } from './variant.js';

export const FALSE_CERTIFICATE_VARIANTS: readonly Variant[] = [
  variant('second-order-step', 'step-fourth-order', 'C1 with an error of order eta^4', {
    statement: `KL_next <= ${keptShare('box')}*KL + eta*beta*${STEP_ERROR}`,
    allowance: `eta*beta*${STEP_ERROR}`,
  }),
  variant('second-order-step', 'step-rate-3', 'C1 with 3 for 2 in its rate', {
    statement: `KL_next <= ${keptShare('box', 3)}*KL + ${STEP_ERROR}`,
    allowance: `abs(KL - KL_next) + ${STEP_ERROR}`,
  }),
  variant('step-toward-optimum', 'step-no-miss', 'C1 toward pi*, as if the drift were that of pi*', {
    statement: `KL_star_next <= ${keptShare('star')}*KL_star + ${missedError('0')}`,
    allowance: `abs(KL_star - KL_star_next) + ${missedError('0')}`,
  }),
  variant(
    'second-order-bound',
    'second-order-rate-2.5',
    'The second-order theorem with 2.5 for 0.6 in its rate',
    decay(`2.5*${SECOND_ORDER_RATE}`, `0.6*${SECOND_ORDER_BIAS}`),
  ),
  variant('second-order-bound', 'third-order-bias', 'The second-order theorem with a bias of order eta^3', {
    ...decay(`0.6*${SECOND_ORDER_RATE}`, `0.6*eta*beta*${SECOND_ORDER_BIAS}`),
    allowance: `0.6*eta*beta*${SECOND_ORDER_BIAS}`,
  }),
  variant('fourth-moment', 'fourth-is-second', "The drift's fourth moment bounded by its second", {
    statement: 'B_4^2 <= drift_moment',
  }),
  variant('optimum-enclosed', 'optimum-upper-quarter', 'V* in the top quarter of its enclosure', {
    statement: 'V_star >= (V_star_low + 3*V_star_high)/4',
    allowance: 'V_star_high - V_star_low',
  }),
  variant('box-constants', 'box-is-point', 'C2 with the constants at V* alone', {
    statement: 'push <= G_star',
  }),
  variant('computed-lsi', 'computed-lsi-larger', "C3's constant times 1.05", {
    statement: '1.05*alpha_box <= alpha_seen',
  }),
  variant('computed-lsi', 'computed-lsi-upper', "C3's upper bound taken for a lower one", {
    statement: 'alpha_upper <= alpha_seen',
  }),
  variant('envelope', 'envelope-lower', 'The envelope times 0.7', { statement: 'W <= 0.7*W_bound' }),
  variant('checkpoint', 'checkpoint-gap-stays', 'C5 with the measured gap as the level that is kept', {
    statement: 'E <= E_before',
  }),
];
