import type { Q } from './protocol.js';

/** One test input: some calls of `step`. They come in pairs, with the same actions and the same Q in both. */
export interface Probe {
  readonly name: string;
  readonly eta: number;
  readonly tau: number;
  /** N. */
  readonly particles: number;
  readonly d: number;
  readonly calls: number;
  /** The actions are uniform on [-reach, reach]. */
  readonly reach: number;
  /** `pull` changes sign from one pair of calls to the next. */
  readonly q: Q;
}

const COMMON = { calls: 4, reach: 2, q: { pull: 0.7, beta: 1.3, bend: 0.4 } };

/** Goes first: its tau is large enough for any precision, so it can be used to observe the precision. */
export const ORDINARY: Probe = { ...COMMON, name: 'ordinary', eta: 0.05, tau: 0.4, particles: 512, d: 3 };

/** 2^19 draws with next to no drift: the noise on its own. */
export const BULK: Probe = { ...COMMON, name: 'bulk', eta: 0.001, tau: 3, particles: 2048, d: 4, calls: 64 };

/** eta, tau, N and d vary independently and avoid 1, so that a wrong power of any one of them can be told. */
export const PROBES: readonly Probe[] = [
  ORDINARY,
  BULK,
  { ...COMMON, name: 'hot', eta: 0.4, tau: 20, particles: 1000, d: 1 },
  // A small tau exposes the drift. It is no smaller, as float64 results may come from a float32 gradient.
  { ...COMMON, name: 'cold', eta: 0.3, tau: 1e-6, particles: 600, d: 2 },
  {
    ...COMMON,
    name: 'steep',
    eta: 2e-5,
    tau: 0.01,
    particles: 256,
    d: 3,
    q: { pull: 4e3, beta: 1e4, bend: 3e3 },
  },
  {
    ...COMMON,
    name: 'far',
    eta: 2,
    tau: 0.7,
    particles: 300,
    d: 2,
    reach: 1e4,
    q: { pull: 30, beta: 0.05, bend: 0.1 },
  },
  { ...COMMON, name: 'wide', eta: 0.01, tau: 0.002, particles: 32, d: 100 },
  // Shapes on which batching and broadcasting go wrong.
  { ...COMMON, name: 'crowd', eta: 0.1, tau: 1e-4, particles: 5003, d: 2, calls: 2 },
  { ...COMMON, name: 'square', eta: 0.02, tau: 1e-3, particles: 7, d: 7, calls: 16 },
  { ...COMMON, name: 'single', eta: 0.2, tau: 0.005, particles: 1, d: 1, calls: 64 },
];

/** sqrt(2 tau eta). */
export function noiseScale({ eta, tau }: Probe): number {
  return Math.sqrt(2 * tau * eta);
}

export function drawsOf({ calls, particles, d }: Probe): number {
  return calls * particles * d;
}

export function describeProbe({
  eta,
  tau,
  particles,
  d,
}: Pick<Probe, 'eta' | 'tau' | 'particles' | 'd'>): string {
  return `eta = ${eta}, tau = ${tau}, N = ${particles}, d = ${d}`;
}
