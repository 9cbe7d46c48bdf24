import { UnresolvedError } from '../base/errors.js';
import { battery } from './statistics/battery.js';
import { alarms } from './check.js';
import { noiseScale } from './probes.js';
import { noiseOf, type Sample, type Sampler } from './sample.js';
import type { Witness } from './result.js';

function witnessOf(sample: Sample, message: string): Witness {
  const { eta, tau, particles, d, calls } = sample.probe;
  const surprise = noiseOf(sample).map((z) => (Number.isNaN(z) ? Infinity : Math.abs(z)));
  const row = Math.floor(surprise.indexOf(surprise.reduce((a, b) => Math.max(a, b))) / d);
  const [action, gradient, next] = [sample.actions, sample.gradient, sample.next].map((values) => [
    ...values.subarray(row * d, (row + 1) * d),
  ]);
  return {
    ...{ eta, tau, particles, d, calls, message },
    q: sample.qs[Math.floor(row / particles)],
    action,
    expected: action.map((a, j) => a + eta * gradient[j]),
    std: noiseScale(sample.probe),
    next: next.map((a) => (Number.isFinite(a) ? a : null)),
  };
}

/** Halves the calls, the particles and the coordinates of a failing sample for as long as it still fails. */
export async function shrink(
  failing: Sample,
  message: string,
  draw: Sampler,
  level: number,
): Promise<Witness> {
  let best = witnessOf(failing, message);
  let { probe } = failing;
  try {
    for (const [size, least] of [
      ['calls', 2],
      ['particles', 1],
      ['d', 1],
    ] as const) {
      while (probe[size] > least) {
        const sample = await draw({ ...probe, [size]: Math.ceil(probe[size] / 2) });
        const [alarm] = alarms(battery(sample), level);
        if (!alarm) break;
        best = witnessOf(sample, alarm.message);
        probe = sample.probe;
      }
    }
  } catch (error) {
    // If a smaller probe crashes, the failure found so far still stands.
    if (!(error instanceof UnresolvedError)) throw error;
  }
  return best;
}
