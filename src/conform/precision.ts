import { digitsOf, rounded } from '../base/digits.js';
import { drawsOf, type Probe } from './probes.js';

export const FLOAT32 = 2 ** -24;
/** The coarsest precision that the probes allow for. */
export const FLOAT16 = 2 ** -11;

function significantBits(x: number): number {
  return Math.abs(x)
    .toString(2)
    .replace('.', '')
    .replace(/^0+|0+$/g, '').length;
}

/** The relative rounding error that some results show, in binary or from being printed with few digits. */
export function observePrecision(results: Float64Array): number {
  const some = [...results.subarray(0, 256)].filter(Number.isFinite);
  const bits = Math.max(1, ...some.map(significantBits));
  const digits = Math.max(1, ...some.map((x) => digitsOf(x).length));
  return Math.max(2 ** -bits, 5 * 10 ** -digits);
}

/** The relative error to allow for. Results in float64 may still come from a float32 gradient. */
export function roundoffOf(precision: number): number {
  return Math.min(Math.max(precision, FLOAT32), FLOAT16);
}

/** Raises tau, if need be, until rounding at this precision cannot be mistaken for a fault. */
export function withSafeTau(probe: Probe, precision: number): Probe {
  const { eta, centre, reach, q } = probe;
  const roundoff = roundoffOf(precision);
  const drift = eta * (Math.abs(q.pull) + q.beta * (Math.abs(centre) + reach / 2) + q.bend);
  // A rounded eta errs the same way in every draw: keep that below a tenth of the drift's standard error.
  // Rounded actions err at random: keep that below a hundredth of the noise.
  const scale = roundoff * (10 * Math.sqrt(drawsOf(probe)) * drift + 100 * (Math.abs(centre) + reach));
  return { ...probe, tau: Math.max(probe.tau, rounded(scale ** 2 / (2 * eta), 2)) };
}
