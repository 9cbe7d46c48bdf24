import { rounded } from '../../base/digits.js';
import { normalQuantile } from '../../base/special.js';
import type { Probe } from '../probes.js';
import type { Finding } from '../result.js';
import type { Sample } from '../sample.js';
import { normalBeyond, normalP, normalThreshold } from '../statistics/distributions.js';

interface Context {
  readonly sample: Sample;
  /** The rounding error of an entry of z. */
  readonly error: number;
  uniform(): number;
}

/** A law that the noise may have in place of i.i.d. standard normal. */
export interface Noise {
  /** Makes z i.i.d. standard normal, if it has this law. An entry that the law cannot give becomes NaN. */
  toNormal(z: Float64Array, context: Context): Float64Array;
  readonly findings: readonly Finding[];
  /** The test that shows it, if that is not its first finding's. */
  readonly shownBy?: string;
}

export const GAUSSIAN: Noise = { toNormal: (z) => z, findings: [] };

function entrywise(test: string, message: string, toNormal: (x: number, context: Context) => number): Noise {
  return { toNormal: (z, context) => z.map((x) => toNormal(x, context)), findings: [{ test, message }] };
}

export const NO_NOISE = entrywise(
  'variance',
  'there is no noise: the step is deterministic',
  (x, { error, uniform }) => (Math.abs(x) <= error ? normalQuantile(uniform()) : NaN),
);

/** A continuous law on [low, high], by its distribution function. */
function bounded(test: string, what: string, low: number, high: number, cdf: (x: number) => number): Noise {
  return entrywise(test, `the noise is not Gaussian: it is ${what}`, (x, { error, sample }) => {
    if (x < low - error || x > high + error) return NaN;
    // Rounding can put a draw on the edge, whose quantile is infinite.
    const least = 0.01 / sample.next.length;
    return normalQuantile(Math.max(least, Math.min(1 - least, cdf(x))));
  });
}

const uniformOn = (low: number, high: number, what: string): Noise =>
  bounded('shape', `uniform ${what}`, low, high, (x) => (x - low) / (high - low));

/** `offset` is how far entry i lies from the first entry along the axis. */
const AXES = {
  coordinates: {
    message: 'one draw is shared by all coordinates',
    offset: (i: number, { d }: Probe) => i % d,
  },
  particles: {
    message: 'the noise is shared between particles',
    offset: (i: number, { particles, d }: Probe) => (i % (particles * d)) - (i % d),
  },
  calls: {
    message: 'the noise is the same in each call: the generator is reseeded, or a key is reused',
    offset: (i: number, { particles, d }: Probe) => i - (i % (particles * d)),
  },
};

/** Draws that are copied along some axes. Each copy must equal its original, and is replaced by a new draw. */
function shared(...axes: (keyof typeof AXES)[]): Noise {
  return {
    toNormal: (z, { sample, error, uniform }) =>
      z.map((x, i) => {
        const original = axes.reduce((rest, axis) => rest - AXES[axis].offset(i, sample.probe), i);
        if (original === i) return x;
        return Math.abs(x - z[original]) <= 2 * error ? normalQuantile(uniform()) : NaN;
      }),
    findings: axes.map((test) => ({ test, message: AXES[test].message })),
  };
}

/** The largest of the bulk probe's draws falls short of this once in a million runs. */
const LEAST_GAUSSIAN_MAXIMUM = 4.2;

/** The usual wrong laws. `most` is the largest |z| that was seen. */
export function wrongNoises(most: number): Noise[] {
  const edge = rounded(most, 2);
  const cut = normalP(edge) / 2;
  const normalCdf = (x: number): number => (x < 0 ? normalP(x) / 2 : 1 - normalP(x) / 2);
  const laws = [
    shared('coordinates'),
    shared('particles'),
    shared('calls'),
    shared('coordinates', 'particles'),
    uniformOn(-Math.sqrt(3), Math.sqrt(3), 'with mean 0'),
    uniformOn(0, 1, 'on [0, 1], with mean 1/2 and variance 1/12, as from rand in place of randn'),
    uniformOn(-1, 1, 'on [-1, 1], with variance 1/3'),
    entrywise(
      'shape',
      'the noise is not Gaussian: it has a Laplace law',
      (x) => Math.sign(x) * normalThreshold(Math.exp(-Math.SQRT2 * Math.abs(x))),
    ),
    entrywise(
      'shape',
      'the noise is not Gaussian: it takes two values, a random sign',
      (x, { error, uniform }) =>
        Math.abs(Math.abs(x) - 1) <= error ? Math.sign(x) * normalBeyond(0, uniform()) : NaN,
    ),
  ];
  const shortTailed = [
    entrywise(
      'tails',
      `the noise is not Gaussian: it is clipped at ${edge} standard deviations`,
      (x, { error, uniform }) => {
        if (Math.abs(x) < most - 2 * error) return x;
        return Math.abs(x) > most + error ? NaN : Math.sign(x) * normalBeyond(most - 2 * error, uniform());
      },
    ),
    bounded(
      'tails',
      `truncated at ${edge} standard deviations`,
      -edge,
      edge,
      (x) => (normalCdf(x) - cut) / (1 - 2 * cut),
    ),
  ];
  return most < LEAST_GAUSSIAN_MAXIMUM ? [...laws, ...shortTailed] : laws;
}
