import { dot, supNorm } from '../base/arrays.js';
import { rounded } from '../base/digits.js';
import { normalThreshold } from './statistics/distributions.js';
import { noiseScale } from './probes.js';
import type { Sample } from './sample.js';
import type { Sensitivity } from './result.js';

/** `level` is that of a single check. */
export function sensitivityOf(samples: readonly Sample[], level: number): Sensitivity {
  const errors = normalThreshold(level) + normalThreshold(0.02);
  const draws = Math.max(...samples.map(({ next }) => next.length));
  const signal = Math.max(
    ...samples.map(
      ({ probe, gradient }) => (probe.eta * Math.sqrt(dot(gradient, gradient))) / noiseScale(probe),
    ),
  );
  return {
    drift: rounded(errors / signal, 2),
    variance: rounded(errors * Math.sqrt(2 / draws), 2),
    mean: rounded(errors / Math.sqrt(draws), 2),
    correlation: rounded(errors * Math.sqrt(2 / draws), 2),
  };
}

/** What the probes did not reach, in words. */
export function beyondProbes(samples: readonly Sample[]): string[] {
  const range = (name: 'eta' | 'tau'): string => {
    const values = samples.map(({ probe }) => probe[name]);
    return `${name} outside [${Math.min(...values)}, ${Math.max(...values)}]`;
  };
  const most = (size: (sample: Sample) => number): number => rounded(Math.max(...samples.map(size)), 4);
  const calls = samples.reduce((total, { probe }) => total + probe.calls, 0);
  return [
    `${range('eta')}, ${range('tau')}, N above ${most((s) => s.probe.particles)}, d above ${most((s) => s.probe.d)}`,
    `actions beyond ${most((s) => Math.abs(s.probe.centre) + s.probe.reach)} and gradients beyond ${rounded(
      most((s) => supNorm(s.gradient)),
      2,
    )}`,
    `anything that changes after ${calls} calls, and the loop that calls step`,
  ];
}
