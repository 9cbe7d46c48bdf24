import type { Check } from './check.js';
import { boundsText, countClipped, unclipped, type Clip } from './clipping.js';
import { noiseScale } from './probes.js';
import { noiseOf, type Sample } from './sample.js';
import { battery } from './statistics/battery.js';

/** Every check that a sample comes from (16), followed by a clip to the box if there is one. */
export function stepChecks(
  sample: Sample,
  box: Clip | undefined,
  roundoff: number,
  uniform: () => number,
): Check[] {
  if (!box || !sample.next.every(Number.isFinite)) return battery(sample);
  const { beyond } = countClipped(sample, box, roundoff);
  const message = `${beyond} of ${sample.next.length} results lie outside the box ${boundsText(box)}`;
  const z = unclipped(noiseOf(sample), noiseScale(sample.probe), sample, box, roundoff, uniform);
  return [{ test: 'box', p: beyond > 0 ? 0 : 1, message }, ...battery(sample, z)];
}
