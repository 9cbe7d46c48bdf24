import { dot } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import { battery } from '../statistics/battery.js';
import { alarms } from '../check.js';
import type { Finding } from '../result.js';
import { BULK } from '../probes.js';
import { gradientOf, type Q } from '../protocol.js';
import { mapRows, noiseOf, type Sample } from '../sample.js';

/** Another update that the implementation may be. It is reported only if every test passes under it. */
interface Alternative {
  /** What it uses in place of grad Q(A). `c` is its parameter, if it has one. */
  gradient(sample: Sample, c: number, all: readonly Sample[]): Float64Array;
  message(c: number): string;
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

const ALTERNATIVES: readonly Alternative[] = [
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
    gradient: (sample, _, all) => gradientWith(sample, () => all[0].qs[0]),
    message: () => 'the critic is stale: every call uses the grad_q of the first',
  },
  {
    gradient: (sample, _, all) => {
      const before = all[all.indexOf(sample) - 1]?.qs.at(-1) ?? sample.qs[0];
      return gradientWith(sample, (call) => sample.qs[call - 1] ?? before);
    },
    message: () => 'the critic is stale: each call uses the grad_q of the one before',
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
];

/** The sample as it would have been with the true gradient in place of the one used. */
function corrected(sample: Sample, used: Float64Array): Sample {
  const { next, gradient, probe } = sample;
  return { ...sample, next: next.map((a, i) => a + probe.eta * (gradient[i] - used[i])) };
}

/** Gauss-Newton, from a limit so low that everything is clipped. NaN if the parameter has no effect. */
function fitParameter(alternative: Alternative, samples: readonly Sample[]): number {
  let c = 1e-3;
  for (let round = 0, change = Infinity; round < 30 && Math.abs(change) > 1e-7 * Math.abs(c); round++) {
    let [along, weight] = [0, 0];
    for (const sample of samples) {
      const [z, nudged] = [c, c * 1.0001].map((value) =>
        noiseOf(corrected(sample, alternative.gradient(sample, value, samples))),
      );
      const slope = z.map((value, i) => (value - nudged[i]) / (c * 0.0001));
      along += dot(z, slope);
      weight += dot(slope, slope);
    }
    change = along / weight;
    c += change;
  }
  return c;
}

export function alternativeFinding(samples: readonly Sample[], level: number): Finding | undefined {
  const small = samples.filter(({ probe }) => probe.name !== BULK.name);
  const smallFirst = [...small, ...samples.filter((sample) => !small.includes(sample))];
  for (const alternative of ALTERNATIVES) {
    const c = alternative.fitted ? fitParameter(alternative, small) : 0;
    const explains = (sample: Sample): boolean =>
      alarms(battery(corrected(sample, alternative.gradient(sample, c, samples))), level).length === 0;
    if (Number.isFinite(c) && smallFirst.every(explains))
      return { test: 'drift', message: alternative.message(rounded(c, 2)) };
  }
  return undefined;
}
