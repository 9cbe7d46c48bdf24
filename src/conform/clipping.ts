import { rounded } from '../base/digits.js';
import type { Probe } from './probes.js';
import type { Sample } from './sample.js';
import { normalBeyond } from './statistics/distributions.js';

/** Bounds on each coordinate of A', of the move A' - A, or of the noise A' - A - eta grad Q. One may be infinite. */
export interface Clip {
  readonly of: 'actions' | 'move' | 'noise';
  readonly low: number;
  readonly high: number;
}

export const boundsText = ({ low, high }: Clip): string =>
  `[${[low, high].map((bound) => String(rounded(bound, 5)).replace('Infinity', 'inf')).join(', ')}]`;

/** The quantity that a clip bounds, and the rounding error of each entry. */
export function clippedPart(
  { probe, actions, gradient, next }: Sample,
  of: Clip['of'],
  roundoff: number,
): { values: Float64Array; errors: Float64Array } {
  const [values, errors] = [new Float64Array(next.length), new Float64Array(next.length)];
  for (let i = 0; i < next.length; i++) {
    const origin = of === 'actions' ? 0 : actions[i] + (of === 'noise' ? probe.eta * gradient[i] : 0);
    values[i] = next[i] - origin;
    errors[i] = 2 * roundoff * (Math.abs(next[i]) + Math.abs(origin));
  }
  return { values, errors };
}

/** How many entries have reached the bounds, and how many of those lie beyond them. */
export function countClipped(
  sample: Sample,
  clip: Clip,
  roundoff: number,
): { reached: number; beyond: number } {
  const { values, errors } = clippedPart(sample, clip.of, roundoff);
  let [reached, beyond] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const excess = Math.max(values[i] - clip.high, clip.low - values[i]);
    reached += Number(excess >= -errors[i]);
    beyond += Number(excess > errors[i]);
  }
  return { reached, beyond };
}

/**
 * A clipped entry shows only that its noise passed a threshold. Drawing it afresh from the normal tail beyond that
 * threshold makes z i.i.d. standard normal again (randomised quantile residuals). z is in units of `std`.
 */
export function unclipped(
  z: Float64Array,
  std: number,
  sample: Sample,
  clip: Clip,
  roundoff: number,
  uniform: () => number,
): Float64Array {
  const { values, errors } = clippedPart(sample, clip.of, roundoff);
  return z.map((value, i) => {
    const [above, below] = [values[i] - clip.high + errors[i], clip.low + errors[i] - values[i]];
    if (above >= 0) return normalBeyond(value - above / std, uniform());
    return below >= 0 ? -normalBeyond(-value - below / std, uniform()) : value;
  });
}

/** The probe in other units of action, `scale` times as large, and as near to 0 as leaves `room` reaches to a wall. */
function placed(probe: Probe, { low, high }: Clip, scale: number, room: number): Probe {
  const { tau, q } = probe;
  const reach = scale * probe.reach;
  return {
    ...probe,
    tau: rounded(tau * scale ** 2, 12),
    centre: Math.max(low + room * reach, Math.min(high - room * reach, 0)),
    reach,
    q: { ...q, pull: q.pull * scale, bend: q.bend * Math.min(scale, 1) },
  };
}

/** The probe, moved and if need be shrunk, so that its actions keep away from a box's walls. */
export function insideBox(probe: Probe, box: Clip): Probe {
  const most = Math.min(1, (box.high - box.low) / (4 * probe.reach));
  return placed(probe, box, 2 ** Math.floor(Math.log2(most)), 2);
}

/** The probe, with actions that reach each wall of a box. */
export function acrossBox(probe: Probe, box: Clip): Probe {
  const scale = (box.high - box.low) / (2 * probe.reach);
  if (Number.isFinite(scale)) return placed(probe, box, scale, 1);
  return { ...probe, centre: Number.isFinite(box.low) ? box.low + probe.reach : box.high - probe.reach };
}
