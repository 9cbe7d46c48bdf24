import { BULK, drawsOf, type Probe } from '../probes.js';
import type { Finding } from '../result.js';
import type { Sample } from '../sample.js';
import type { Evidence } from './evidence.js';
import { fitSample, type Fit } from './fit.js';
import type { ProbeEstimate } from './power-law.js';
import { structureFindings } from './structure.js';

/** Each sample's fit with the true gradient, and how the bulk probe's residual is not white Gaussian noise. */
export interface Survey {
  readonly fits: readonly Fit[];
  readonly bulk: Fit;
  readonly structure: readonly Finding[];
}

/** Fewer independent draws do not give a usable standard error for the noise. */
const LEAST_DRAWS = 200;

export function fitsOf(samples: readonly Sample[], roundoff: number): Fit[] {
  return samples.filter(({ probe }) => probe.particles > 1).map((sample) => fitSample(sample, roundoff));
}

export function surveyOf({ samples, roundoff }: Evidence): Survey {
  const fits = fitsOf(samples, roundoff);
  const [bulk] = fits.filter(({ sample }) => sample.probe.name === BULK.name);
  const isNoiseless = bulk.variance.value < bulk.variance.error;
  // Paired calls differ, but by far less than the fit's residual: a wrong drift hides the noise.
  const isHidden = bulk.pairVariance.value > 0 && bulk.variance.value > 10 * bulk.pairVariance.value;
  return { fits, bulk, structure: isNoiseless || isHidden ? [] : structureFindings(bulk) };
}

/** How many times each draw is repeated, at worst, given the dependence that was seen. */
export function redundancy(structure: readonly Finding[], { d, particles, calls }: Probe): number {
  const repeats: Record<string, number> = { coordinates: d, particles, calls, serial: particles };
  return structure.reduce((product, { test }) => product * (repeats[test] ?? 1), 1);
}

/** One quantity of each fit, with an error that allows for repeated draws. */
export function estimatesOf(
  fits: readonly Fit[],
  quantity: 'gain' | 'mean' | 'variance' | 'pairVariance',
  structure: readonly Finding[],
): ProbeEstimate[] {
  return fits.flatMap(({ [quantity]: { value, error }, sample: { probe } }) => {
    const repeats = redundancy(structure, probe);
    const isUsable = quantity === 'gain' || drawsOf(probe) / repeats >= LEAST_DRAWS;
    return isUsable ? { probe, value, error: error * Math.sqrt(repeats) } : [];
  });
}
