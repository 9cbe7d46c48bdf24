import { dot, supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import { meanOf } from '../numbers.js';
import { noiseScale } from '../probes.js';
import type { Sample } from '../sample.js';

export interface Estimate {
  readonly value: number;
  /** One standard error. */
  readonly error: number;
}

/** The diagnosis takes a difference of this many standard errors as real. It never decides the verdict. */
const SIGNIFICANT = 5.5;

export function agrees({ value, error }: Estimate, expected: number, errors = SIGNIFICANT): boolean {
  return Math.abs(value - expected) <= errors * error;
}

/** The roundest number that an estimate allows, with a margin so that the tests still pass at that number. */
export function snapped(estimate: Estimate): number {
  const { value } = estimate;
  const decade = Math.sign(value) * Number(`1e${Math.round(Math.log10(Math.abs(value)))}`);
  const near = [1, 2, 3, 4, 5, 6].map((digits) => rounded(value, digits));
  return [0, decade, ...near].find((x) => agrees(estimate, x, 4)) ?? value;
}

/** A' - A = gain eta grad Q + sqrt(2 tau eta) (mean + sqrt(variance) z), fitted to one sample. */
export interface Fit {
  readonly sample: Sample;
  readonly gain: Estimate;
  readonly mean: Estimate;
  readonly variance: Estimate;
  readonly z: Float64Array;
  readonly kurtosis: number;
  /** The variance from the differences within pairs of calls, in which any error in the drift cancels. */
  readonly pairVariance: Estimate;
}

/** Subtracts the mean over each call's particles, and with it any noise that they share. */
export function centred(values: Float64Array, { probe: { particles, d } }: Sample): Float64Array {
  const result = values.slice();
  for (let start = 0; start < values.length; start += particles * d) {
    for (let j = start, end = start + particles * d; j < start + d; j++) {
      let sum = 0;
      for (let i = j; i < end; i += d) sum += values[i];
      for (let i = j; i < end; i += d) result[i] -= sum / particles;
    }
  }
  return result;
}

/** Needs two or more particles. `roundoff` is the implementation's relative precision. */
export function fitSample(sample: Sample, roundoff: number): Fit {
  const { probe, actions, gradient, next } = sample;
  const n = next.length;
  const scale = noiseScale(probe);
  const move = next.map((a, i) => (a - actions[i]) / scale);
  const drift = gradient.map((g) => (probe.eta * g) / scale);
  const contrast = centred(drift, sample);
  const gain = dot(move, contrast) / dot(contrast, contrast);

  const z = move.map((m, i) => m - gain * drift[i]);
  const mean = meanOf(z);
  let [squares, fourths, pairSquares] = [0, 0, 0];
  for (let i = 0, size = probe.particles * probe.d; i < n; i++) {
    z[i] -= mean;
    squares += z[i] * z[i];
    fourths += z[i] * z[i] * z[i] * z[i];
    if (Math.floor(i / size) % 2) pairSquares += (move[i] - move[i - size]) ** 2;
  }
  const variance = squares / n;
  for (let i = 0, deviation = Math.sqrt(variance) || 1; i < n; i++) z[i] /= deviation;

  const kurtosis = fourths / n / variance ** 2 || 0;
  const rounding = (roundoff * Math.max(supNorm(next), probe.reach)) / scale;
  const varianceEstimate = (value: number, draws: number): Estimate => ({
    value,
    error: value * Math.sqrt(Math.max(kurtosis - 1, 2) / draws) + rounding ** 2,
  });
  const spread = Math.sqrt(variance) + rounding;
  const gainError = spread / Math.sqrt(dot(contrast, contrast)) + roundoff * Math.abs(gain);
  return {
    sample,
    gain: { value: gain, error: gainError },
    mean: { value: mean, error: spread / Math.sqrt(n) + gainError * Math.abs(meanOf(drift)) },
    variance: varianceEstimate(variance, n),
    z,
    kurtosis,
    pairVariance: varianceEstimate(pairSquares / n, n / 2),
  };
}
