/**
 * The bounds that are varied most, with their constants left open. Each form measures its margin against the term
 * in question. Against the whole bound the ratio would tend to 1 as eta or t tends to 0, and lead a search there.
 */
import type { Change } from './variant.js';

export const DELTA_SQUARE_TERM = 'L^2*d*eta^2/2';
export const DELTA_CUBE_TERM = 'L^2*B2*eta^3/(6*tau)';

/** (40) with another error term. */
export function klStepError(error: string, allowance = error): Change {
  return { statement: `KL_next <= exp(-alpha*tau*eta)*KL + ${error}`, allowance };
}

/** (40) with a multiple of its rate. */
export function klStepRate(factor: string | number, error = 'delta'): Change {
  const kept = `exp(-${factor}*alpha*tau*eta)`;
  return {
    statement: `KL_next <= ${kept}*KL + ${error}`,
    allowance: `abs(KL - KL_next) + ${error}`,
  };
}

/** E <= exp(-exponent) E_0 + bias, wherever the gap has moved. The sides also meet once both are near 0. */
export function decay(exponent: string, bias?: string): Change {
  const plus = bias === undefined ? '' : ` + ${bias}`;
  return {
    statement: `E <= exp(-${exponent})*E_0${plus}`,
    allowance: `min(abs(E_0 - E), E)${plus}`,
    decisiveIf: 'E != E_0',
  };
}

export const MAIN_RATE = 'alpha_bar*tau*(1 - gamma)*eta*k';
export const MAIN_BIAS = 'C_delta*eta/(alpha_bar*(1 - gamma)^2)';

/** (46), which has the constants 1/2 and 2, with another rate. */
export function mainRate(rate: number, bias = 2): Change {
  return decay(`${rate}*${MAIN_RATE}`, `${bias}*${MAIN_BIAS}`);
}

/** (46) with another bias. */
export function mainBias(bias: string): Change {
  return { ...decay(`0.5*${MAIN_RATE}`, bias), allowance: bias };
}

export const MOMENT_LIMIT_AT_NO_STEP = '(2/beta)*(G_past^2/beta + 2*tau*d)';
export const MOMENT_LIMIT = `(${MOMENT_LIMIT_AT_NO_STEP} + 4*G_past^2*eta/beta)`;

/** (66) with another limit. It counts where the run has outgrown M_0, for only there is the limit at stake. */
export function momentLimit(limit: string): Change {
  return { statement: `moment <= max(M_0, ${limit})`, decisiveIf: 'moment > M_0' };
}
