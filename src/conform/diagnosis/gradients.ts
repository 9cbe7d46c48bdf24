import { dot } from '../../base/arrays.js';
import { haveSameShape } from '../probes.js';
import { gradientOf, type Q } from '../protocol.js';
import { mapRows, type Sample } from '../sample.js';
import type { Evidence } from './evidence.js';
import { snapped } from './fit.js';
import type { Ratio } from './ratios.js';

/** Something that an implementation may use in place of grad Q(A). `c` is its parameter, if it has one. */
export interface Alternative {
  gradient(sample: Sample, c: number, history: readonly Sample[]): Float64Array;
  message?(c: number): string;
  readonly fitted?: true;
}

const clamp = (x: number, limit: number): number => Math.max(-limit, Math.min(limit, x));

/** Rescales each run of `size` entries to the norm that `target` makes of its own. */
function renormed(values: Float64Array, size: number, target: (norm: number) => number): Float64Array {
  const result = values.slice();
  for (let start = 0; start < values.length; start += size) {
    let squares = 0;
    for (let i = start; i < start + size; i++) squares += values[i] * values[i];
    const norm = Math.sqrt(squares);
    for (let i = start; i < start + size; i++) result[i] *= target(norm) / (norm || 1);
  }
  return result;
}

function gradientWith({ actions, probe }: Sample, qAt: (call: number) => Q): Float64Array {
  return mapRows(actions, probe, (row, call) => gradientOf(qAt(call), row));
}

/** grad Q(B), where A' = B + eta grad Q(B). The probes keep eta L below 1, so iterating finds B. */
function gradientBeforeDrift({ next, probe, qs }: Sample): Float64Array {
  return mapRows(next, probe, (row, call) => {
    let gradient = gradientOf(qs[call], row);
    for (let change = Infinity, round = 0; change > 1e-9 && round < 200; round++) {
      const last = gradient;
      gradient = gradientOf(
        qs[call],
        row.map((a, j) => a - probe.eta * last[j]),
      );
      change = probe.eta * Math.hypot(...gradient.map((g, j) => g - last[j]));
    }
    return gradient;
  });
}

/** v = decay v + weight grad Q at each call, from v = 0 when the shape of the actions last changed. */
function accumulated(
  sample: Sample,
  history: readonly Sample[],
  decay: number,
  weight: number,
): Float64Array {
  const past = history.slice(0, history.indexOf(sample) + 1);
  const start = past.findLastIndex(({ probe }) => !haveSameShape(probe, sample.probe)) + 1;
  const velocity = new Float64Array(sample.probe.particles * sample.probe.d);
  let used = sample.gradient;
  for (const { gradient } of past.slice(start)) {
    used = new Float64Array(gradient.length);
    for (let i = 0; i < used.length; i++) {
      const j = i % velocity.length;
      used[i] = velocity[j] = decay * velocity[j] + weight * gradient[i];
    }
  }
  return used;
}

export const TRUE_GRADIENT: Alternative = { gradient: ({ gradient }) => gradient };

export const ALTERNATIVES: readonly Alternative[] = [
  TRUE_GRADIENT,
  {
    gradient: gradientBeforeDrift,
    message: () =>
      'the drift is taken after the noise: grad Q is evaluated at A + sqrt(2 tau eta) xi, not at A',
  },
  {
    gradient: ({ gradient, actions, probe }) => gradient.map((g, i) => g - actions[i] / probe.eta),
    message: () => "step returns the increment A' - A, not the next actions",
  },
  {
    gradient: (sample, _, history) => gradientWith(sample, () => history[0].qs[0]),
    message: () => 'the critic is stale: every call uses the grad_q of the first',
  },
  {
    gradient: (sample, _, history) => {
      const before = history[history.indexOf(sample) - 1]?.qs.at(-1) ?? sample.qs[0];
      return gradientWith(sample, (call) => sample.qs[call - 1] ?? before);
    },
    message: () => 'the critic is stale: each call uses the grad_q of the one before',
  },
  {
    gradient: (sample, _, history) => accumulated(sample, history, 1, 1),
    message: () =>
      'gradients pile up between calls: each is added to the earlier ones, which are never reset to zero',
  },
  {
    gradient: ({ gradient, probe }) => renormed(gradient, probe.d, () => 1),
    message: () => "each particle's gradient is normalised to length 1",
  },
  {
    fitted: true,
    gradient: ({ gradient }, c) => gradient.map((g) => clamp(g, c)),
    message: (c) => `the gradient is clipped to [-${c}, ${c}]`,
  },
  {
    fitted: true,
    gradient: ({ gradient, probe }, c) => renormed(gradient, probe.d, (norm) => Math.min(norm, c)),
    message: (c) => `each particle's gradient is clipped to norm ${c}`,
  },
  {
    fitted: true,
    gradient: ({ gradient, probe }, c) =>
      renormed(gradient, probe.particles * probe.d, (norm) => Math.min(norm, c)),
    message: (c) => `the gradient of the whole batch is clipped to norm ${c}`,
  },
  {
    fitted: true,
    gradient: ({ gradient, probe }, c) => gradient.map((g) => clamp(g, c / probe.eta)),
    message: (c) => `the drift eta grad Q is clipped to [-${c}, ${c}]`,
  },
  {
    fitted: true,
    gradient: ({ gradient, probe }, c) => renormed(gradient, probe.d, () => c),
    message: (c) => `each particle's gradient is normalised to length ${c}`,
  },
  {
    fitted: true,
    gradient: ({ gradient, actions }, c) => gradient.map((g, i) => g - c * actions[i]),
    message: (c) =>
      `the drift has an extra term ${-c} eta A: weight decay, or a penalty that grad_q holds already`,
  },
  {
    fitted: true,
    gradient: (sample, c, history) => accumulated(sample, history, c, 1),
    message: (c) => `the drift has momentum ${c}: it carries the gradients of earlier calls`,
  },
];

/**
 * Gauss-Newton, from a limit so low that everything is clipped. Each sample is weighted by its own residuals, since
 * the noise may be wrong too. 0 or not finite if the samples do not need the parameter.
 */
export function fitParameter(
  alternative: Alternative,
  gain: Ratio,
  { samples, history, roundoff }: Evidence,
): number {
  let [c, error] = [1e-3, NaN];
  for (let round = 0, isSettled = false; round < 30 && !isSettled; round++) {
    let [along, weight] = [0, 0];
    for (const sample of samples) {
      const { probe, actions, next } = sample;
      const step = gain.at(sample) * probe.eta;
      const [used, nudged] = [c, c * 1.0001].map((value) => alternative.gradient(sample, value, history));
      const [residual, slope] = [new Float64Array(next.length), new Float64Array(next.length)];
      for (let i = 0; i < next.length; i++) {
        residual[i] = next[i] - actions[i] - step * used[i];
        slope[i] = (step * (nudged[i] - used[i])) / (c * 0.0001);
      }
      const variance = dot(residual, residual) / next.length + (roundoff * probe.reach) ** 2;
      along += dot(residual, slope) / variance;
      weight += dot(slope, slope) / variance;
    }
    c += along / weight;
    error = 1 / Math.sqrt(weight);
    // The step is below a tenth of a standard error, or NaN.
    isSettled = !(Math.abs(along) > 0.1 * Math.sqrt(weight));
  }
  return snapped({ value: c, error });
}
