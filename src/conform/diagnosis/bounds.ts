import { rounded } from '../../base/digits.js';
import { UnresolvedError } from '../../base/errors.js';
import { clippedPart, countClipped, insideBox, type Clip } from '../clipping.js';
import { roundoffOf, withSafeTau } from '../precision.js';
import type { Probe } from '../probes.js';
import type { Sample, Sampler } from '../sample.js';

/** So many entries at the extreme do not come from a continuous law. */
const PILE = 40;
const MOST_REDUCTIONS = 8;

/** The largest (sign 1) or smallest (sign -1) value, if the values pile up there; otherwise infinite. */
function pileUp(parts: readonly ReturnType<typeof clippedPart>[], sign: number): number {
  let [floor, extreme] = [-Infinity, NaN];
  for (const { values, errors } of parts) {
    for (let i = 0; i < values.length; i++)
      if (sign * values[i] - errors[i] > floor) [floor, extreme] = [sign * values[i] - errors[i], values[i]];
  }
  let count = 0;
  for (const { values, errors } of parts) {
    for (let i = 0; i < values.length; i++)
      count += Number(sign * values[i] + errors[i] >= floor && errors[i] <= 0.01 * Math.abs(extreme));
  }
  return count >= PILE ? extreme : sign * Infinity;
}

/** Bounds at which the results, the moves or the noise pile up. */
export function observeClip(samples: readonly Sample[], roundoff: number): Clip | undefined {
  for (const of of ['actions', 'move', 'noise'] as const) {
    const parts = samples.map((sample) => clippedPart(sample, of, roundoff));
    const [low, high] = [pileUp(parts, -1), pileUp(parts, 1)];
    if (low < high && (Number.isFinite(low) || Number.isFinite(high))) return { of, low, high };
  }
  return undefined;
}

/** Sends each probe again, with eta reduced until nothing reaches the bounds. It returns every sample, in order. */
export async function sampleWithin(
  clip: Clip,
  probes: readonly Probe[],
  draw: Sampler,
  precision: number,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  try {
    for (const given of probes) {
      const probe = clip.of === 'actions' ? insideBox(given, clip) : given;
      for (let reductions = 0; reductions <= MOST_REDUCTIONS; reductions++) {
        const sample = await draw(
          withSafeTau({ ...probe, eta: rounded(probe.eta / 10 ** reductions) }, precision),
        );
        samples.push(sample);
        if (countClipped(sample, clip, roundoffOf(precision)).reached === 0) break;
      }
    }
    return samples;
  } catch (error) {
    // These probes only refine the diagnosis, which stands without them.
    if (!(error instanceof UnresolvedError)) throw error;
    return [];
  }
}
