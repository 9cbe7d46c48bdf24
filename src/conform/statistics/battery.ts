import { dot } from '../../base/arrays.js';
import type { Check } from '../check.js';
import { axisChecks, inputChecks, serialChecks } from './independence.js';
import { meanCheck, projection, shapeChecks, varianceCheck } from './marginal.js';
import { ratioText } from '../numbers.js';
import { noiseScale } from '../probes.js';
import { noiseOf, type Sample } from '../sample.js';

/** The checks of everything but the noise's centre and scale. */
export function structureChecks(z: Float64Array, sample: Sample): Check[] {
  const { shape, tails } = shapeChecks(z);
  return [shape, tails, ...axisChecks(z, sample.probe), ...serialChecks(z), ...inputChecks(z, sample)];
}

/** Every check that one sample's z is i.i.d. standard normal, whatever the input. */
export function battery(sample: Sample, z = noiseOf(sample)): Check[] {
  if (!Number.isFinite(dot(z, z))) {
    return [{ test: 'finite', p: 0, message: 'step returned NaN, an infinity or an astronomical number' }];
  }
  const { p, slope } = projection(z, sample.gradient);
  const gain = 1 + (slope * noiseScale(sample.probe)) / sample.probe.eta;
  const drift: Check = { test: 'drift', p, message: `the drift is ${ratioText(gain)} of eta grad Q` };
  return [drift, varianceCheck(z), meanCheck(z), ...structureChecks(z, sample)];
}
