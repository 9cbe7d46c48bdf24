import { positiveStep } from './error-model.js';

/**
 * The steps of size eta that fill `time` under the drift -rate * a, in closed form; at eta = 0, the flow.
 * They multiply the action by `shrink`, and add the noise that `noiseTime` would add with no drift. A constant
 * push moves the action as far as it would in `driftTime` with no drift.
 */
export function linearSteps(
  rate: number,
  eta: number,
  time: number,
): { shrink: number; driftTime: number; noiseTime: number; step: number } {
  const step = positiveStep(eta, rate);
  if (time === 0) return { shrink: 1, driftTime: 0, noiseTime: 0, step };
  const h = step * rate;
  const k = h < 1 ? time / step : Math.round(time / step);
  const logShrink = h < 1 ? Math.log1p(-h) : Math.log(h - 1);
  // 1 + (1 - h)^2 + ... + (1 - h)^(2k - 2)
  const series = h === 2 ? k : -Math.expm1(2 * k * logShrink) / (h * (2 - h));
  const shrink = h < 1 ? Math.exp(k * logShrink) : (1 - h) ** k;
  const driftTime = (h < 1 ? -Math.expm1(k * logShrink) : 1 - shrink) / rate;
  return { shrink, driftTime, noiseTime: series * step, step };
}
