import { CONVENTIONS, type Convention } from './conventions.js';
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
  /** The actions are uniform on [centre - reach, centre + reach]. */
  readonly centre: number;
  readonly reach: number;
  /** About the centre. `pull` changes sign from one pair of calls to the next. */
  readonly q: Q;
}

const COMMON = { calls: 4, centre: 0, reach: 2, q: { pull: 0.7, beta: 1.3, bend: 0.4 } };

/**
 * Goes first: its tau is large enough for any precision, so it can be used to observe the precision. Its numbers
 * are not round, so that a value kept from this call can be told from a constant in the code.
 */
export const ORDINARY: Probe = { ...COMMON, name: 'ordinary', eta: 0.047, tau: 0.43, particles: 512, d: 3 };

/** 2^19 draws with next to no drift: the noise on its own. */
export const BULK: Probe = { ...COMMON, name: 'bulk', eta: 0.001, tau: 3, particles: 2048, d: 4, calls: 64 };

export const STEEP: Probe = {
  ...COMMON,
  name: 'steep',
  eta: 2e-5,
  tau: 0.01,
  particles: 256,
  d: 3,
  q: { pull: 4e3, beta: 1e4, bend: 3e3 },
};

/** For a box: the drift and the noise both carry actions across its walls. */
export const WALLS: Probe = {
  ...COMMON,
  name: 'walls',
  eta: 0.3,
  tau: 0.3,
  particles: 1000,
  d: 2,
  q: { pull: 3, beta: 0.2, bend: 0.4 },
};

/** Each changes one argument of `step` and keeps the others, as a schedule does. That exposes a stale cache. */
function oneAtATime(convention: Convention): Probe[] {
  // Under some conventions the `eta` that is sent depends on tau. Powers of 2 keep it the same to the last bit.
  const eta = 0.2 * 4 ** CONVENTIONS[convention].power;
  const changes: Partial<Probe>[] = [
    { eta: 0.2 },
    { tau: 4 * ORDINARY.tau, eta },
    { eta: eta / 4 },
    { q: { pull: -4, beta: 0.6, bend: 0.2 } },
    { reach: 1.5 },
    { particles: 200 },
    { d: 5 },
  ];
  let probe: Probe = { ...ORDINARY, name: 'schedule', calls: 2 };
  return changes.map((change) => (probe = { ...probe, ...change }));
}

/** eta, tau, N and d vary independently and avoid 1, so that a wrong power of any one of them can be told. */
const VARIED: readonly Probe[] = [
  BULK,
  { ...COMMON, name: 'hot', eta: 0.4, tau: 20, particles: 1000, d: 1 },
  // A small tau exposes the drift. It is no smaller, as float64 results may come from a float32 gradient.
  { ...COMMON, name: 'cold', eta: 0.3, tau: 1e-6, particles: 600, d: 2 },
  STEEP,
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

export function probesFor(convention: Convention): Probe[] {
  return [ORDINARY, ...oneAtATime(convention), ...VARIED];
}

export function haveSameShape(a: Probe, b: Probe): boolean {
  return a.particles === b.particles && a.d === b.d;
}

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
