import { rounded } from '../../base/digits.js';
import type { Finding } from '../result.js';
import { describeProbe } from '../probes.js';
import type { Sample } from '../sample.js';

/** The extreme of some values, if they pile up there as no continuous law does. */
function pileUp(values: Float64Array, sign: number): number | undefined {
  const extreme = values.reduce((most, x) => Math.max(most, sign * x), -Infinity);
  const there = values.filter((x) => extreme - sign * x <= 1e-6 * Math.abs(extreme)).length;
  return there > 0.02 * values.length ? rounded(sign * extreme) : undefined;
}

function rowsWhere(
  { probe: { d }, next }: Sample,
  measure: (start: number, end: number) => number,
): Float64Array {
  return Float64Array.from({ length: next.length / d }, (_, row) => measure(row * d, (row + 1) * d));
}

/** Faults that show in the results themselves. `far` is the sample with the largest actions. */
export function symptomIn(far: Sample): Finding | undefined {
  const { actions, next, probe } = far;
  const [low, high] = [pileUp(next, -1), pileUp(next, 1)];
  if (low !== undefined && low === high)
    return { test: 'drift', message: `step returns the constant ${low}` };
  if (low !== undefined || high !== undefined) {
    const message = `the actions are clipped (or squashed) to [${low ?? '-inf'}, ${high ?? 'inf'}]; (16) is unbounded`;
    return { test: 'tails', message };
  }
  const radius = pileUp(
    rowsWhere(far, (start, end) => Math.hypot(...next.subarray(start, end))),
    1,
  );
  if (radius !== undefined) {
    return { test: 'tails', message: `the actions are clipped to norm ${radius}; (16) is unbounded` };
  }
  const still = rowsWhere(far, (start, end) =>
    Number(next.subarray(start, end).every((a, j) => a === actions[start + j])),
  );
  const count = still.reduce((sum, flag) => sum + flag, 0);
  if (count < probe.calls) return undefined;
  const message = `${rounded((100 * count) / still.length, 2)}% of the particles do not move at ${describeProbe(probe)}: they are skipped, masked or rejected`;
  return { test: 'particles', message };
}
