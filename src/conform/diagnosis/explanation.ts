import { dot, supNorm } from '../../base/arrays.js';
import { alarms } from '../check.js';
import { countClipped, unclipped } from '../clipping.js';
import { uniforms } from '../numbers.js';
import { noiseScale } from '../probes.js';
import type { Finding } from '../result.js';
import type { Sample } from '../sample.js';
import { battery } from '../statistics/battery.js';
import { LEVEL, type Evidence } from './evidence.js';
import { otherConventions } from './mistakes.js';
import type { Noise } from './noises.js';
import { isLaw } from './power-law.js';
import type { Ratio } from './ratios.js';

/** A whole other update: A' = A + gain eta gradient + sqrt(variance 2 tau eta) noise. */
export interface Explanation {
  readonly gradient: { at(sample: Sample): Float64Array; readonly finding?: Finding };
  readonly gain: Ratio;
  readonly variance: Ratio;
  readonly noise: Noise;
}

/** Whether a sample passes every test of `step`, with the explanation and then the clip in place of (16). */
export function explains(
  { gradient, gain, variance, noise }: Explanation,
  sample: Sample,
  { roundoff, clip }: Evidence,
): boolean {
  const { probe, actions, next } = sample;
  const [used, step] = [gradient.at(sample), gain.at(sample) * probe.eta];
  const std = Math.sqrt(variance.at(sample)) * noiseScale(probe);
  const z = new Float64Array(next.length);
  for (let i = 0; i < z.length; i++) z[i] = (next[i] - actions[i] - step * used[i]) / std;
  if (!Number.isFinite(dot(z, z)) || (clip && countClipped(sample, clip, roundoff).beyond > 0)) return false;
  const error = (4 * roundoff * (supNorm(next) + supNorm(actions))) / std;
  const uniform = uniforms('explanation');
  const normal = noise.toNormal(z, { sample, error, uniform });
  return (
    alarms(battery(sample, clip ? unclipped(normal, std, sample, clip, roundoff, uniform) : normal), LEVEL)
      .length === 0
  );
}

/** How an explanation departs from (16). */
export function findingsOf(
  { gradient, gain, variance, noise }: Explanation,
  { convention }: Evidence,
): Finding[] {
  const other = otherConventions(convention).find(({ law: { factor, powers } }) =>
    [gain, variance].every(({ law }) => law && isLaw(law, factor, powers)),
  );
  const sizes = other ? [other.finding] : [gain.finding, variance.finding];
  return [gradient.finding, ...sizes, ...noise.findings].filter((finding) => finding !== undefined);
}
