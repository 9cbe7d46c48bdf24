import seedrandom from 'seedrandom';
import { UnresolvedError } from '../base/errors.js';
import { etaToSend, type Convention } from './conventions.js';
import { drawsOf, noiseScale, type Probe } from './probes.js';
import { gradientOf, type Ask, type Q } from './protocol.js';
import { askArray } from './reply.js';

/** What went into a probe's calls and what came out. Arrays are indexed by call, particle and coordinate. */
export interface Sample {
  readonly probe: Probe;
  /** By call. */
  readonly qs: readonly Q[];
  readonly actions: Float64Array;
  readonly gradient: Float64Array;
  readonly next: Float64Array;
}

export type Sampler = (probe: Probe) => Promise<Sample>;

export class NoStep extends UnresolvedError {}

/** The actions depend only on the seed and the probe, so a probe can be sent again. */
export function sampler(ask: Ask, convention: Convention, seed: number): Sampler {
  return async (probe) => {
    const { particles, d, calls, centre, reach, tau } = probe;
    const random = seedrandom.alea(`${seed} ${particles} ${d}`);
    const eta = etaToSend(convention, probe.eta, tau);
    const [actions, gradient, next] = [0, 1, 2].map(() => new Float64Array(drawsOf(probe)));
    const qs: Q[] = [];
    const size = particles * d;
    // Short decimals are quick to send and easy to read.
    const perUnit = 10 ** Math.max(4, 4 - Math.floor(Math.log10(reach)));
    const action = (): number => centre + Math.trunc(perUnit * reach * (2 * random() - 1)) / perUnit;
    for (let call = 0, start = 0; call < calls; call++, start += size) {
      const q = { ...probe.q, pull: (call % 4 < 2 ? 1 : -1) * probe.q.pull + probe.q.beta * centre };
      const rows: number[][] = [];
      for (let i = start; i < start + size; i += d) {
        const row: number[] = [];
        for (let j = i; j < i + d; j++) {
          actions[j] = call % 2 ? actions[j - size] : action();
          row.push(actions[j]);
        }
        gradientOf(q, row).forEach((g, j) => (gradient[i + j] = g));
        rows.push(row);
      }
      const request = { call: 'step', args: { actions: rows, grad_q: q, eta, tau } };
      const result = await askArray(ask, request, [particles, d]);
      if (!result) throw new NoStep('there is no step');
      next.set(result, start);
      qs.push(q);
    }
    return { probe, qs, actions, gradient, next };
  };
}

/** z = (A' - A - eta gradient) / sqrt(2 tau eta): independent standard normals, if the step is (16). */
export function noiseOf({ probe, actions, gradient, next }: Sample): Float64Array {
  const scale = noiseScale(probe);
  const z = new Float64Array(next.length);
  for (let i = 0; i < z.length; i++) z[i] = (next[i] - actions[i] - probe.eta * gradient[i]) / scale;
  return z;
}

/** The particles, numbered through all the calls, that are returned as they were sent, in float64 or float32. */
export function unmovedRows({ probe: { d }, actions, next }: Sample): number[] {
  const rows: number[] = [];
  for (let start = 0; start < next.length; start += d) {
    let i = start;
    while (i < start + d && (next[i] === actions[i] || next[i] === Math.fround(actions[i]))) i++;
    if (i === start + d) rows.push(start / d);
  }
  return rows;
}

/** Applies a function to each particle's coordinates, in each call. */
export function mapRows(
  values: Float64Array,
  { particles, d }: Probe,
  map: (row: number[], call: number) => readonly number[],
): Float64Array {
  const mapped = new Float64Array(values.length);
  for (let i = 0; i < values.length; i += d) {
    const row: number[] = [];
    for (let j = i; j < i + d; j++) row.push(values[j]);
    map(row, Math.floor(i / (particles * d))).forEach((value, j) => (mapped[i + j] = value));
  }
  return mapped;
}
