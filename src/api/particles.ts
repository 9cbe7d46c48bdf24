import { addScaled, dot, largest, sum } from '../base/arrays.js';
import { InputError } from '../base/errors.js';
import { requireWhole, seedOf } from '../base/options.js';
import { type Report, type StopOptions, stoppable } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import { type Mdp, targetsOf } from '../problem/mdp.js';
import type { Problem } from '../problem/problem.js';
import type { Compiled } from '../problem/read.js';
import { checkedAndCompiled } from '../theory/checked-problem.js';
import type { Instant, ParticleEstimate, ParticleResult } from '../engine/result.js';
import { upperBoundsByState } from '../theory/suprema/by-state.js';
import { coupledCoordinates } from '../engine/particles/critic.js';
import { errorsOf, pool, REPLICAS, type Replicas, startReplicas } from '../engine/particles/replicas.js';
import type { Swarm } from '../engine/particles/swarm.js';
import { solveResolvent } from '../engine/linear/resolvent.js';
import { headerOf } from './run.js';
import { momentJson, type RunOptions, type Schedule, scheduleOf } from './schedule.js';

export interface ParticleOptions extends RunOptions, StopOptions {
  /** For each state, over all replicas. */
  readonly particles?: number;
  readonly seed?: number | 'random';
}

const DEFAULT_PARTICLES = 16_000;
/** Numbers held at once (3 GB), and coordinates moved in a run (about an hour). */
const MOST = { numbers: 4e8, moves: 2e10 };

/** Runs update (16) literally, on independent replicas of a system of particles. */
export function runParticles(source: string | Problem, options: ParticleOptions): ParticleResult {
  return stoppable(options, (report) => simulate(checkedAndCompiled(source), options, report));
}

function simulate(
  { problem, mdp }: Compiled,
  options: ParticleOptions,
  report: Report<ParticleResult>,
): ParticleResult {
  const schedule = scheduleOf(problem, mdp, options);
  if (schedule.algorithm)
    throw new InputError(
      'Particles take only the steps of (16). For another algorithm, use --engine density or reference.',
    );
  if (options.show?.length)
    throw new InputError('Particles give only V, V* and the gap. Leave out --show, or use --engine density.');
  const { particles = DEFAULT_PARTICLES } = options;
  const seed = seedOf(options.seed);
  const coupled = largest(mdp.states.map((state) => coupledCoordinates(state).length));
  assertFeasible(mdp, schedule, particles, coupled);

  const count = Math.ceil(particles / REPLICAS);
  const replicas = startReplicas(mdp, count, seed, upperBoundsByState(mdp));
  const header = { ...headerOf(problem, mdp, schedule), particles: count * REPLICAS, seed };
  const trace: Sample[] = [];
  const soFar = (): ParticleResult => ({ ...header, ...findingsOf(mdp, replicas, [...trace]) });
  let taken = 0;
  for (const moment of schedule.moments) {
    for (; taken < wide.toNumber(moment.k ?? 0); taken++) {
      for (const swarm of replicas.swarms) swarm.step(wide.toNumber(schedule.eta));
    }
    trace.push({ ...momentJson(moment), ...observe(replicas) });
    report(trace.length - 1, schedule.moments.length - 1, soFar);
  }
  return soFar();
}

type Sample = Instant & ParticleEstimate;
type Findings = Omit<
  ParticleResult,
  Exclude<keyof ReturnType<typeof headerOf>, 'steps' | 'time'> | 'particles' | 'seed'
>;

function findingsOf(mdp: Mdp, { swarms, optima }: Replicas, trace: Sample[]): Findings {
  const { k, time, value, standardError, error, gap, gapError } = trace[trace.length - 1];
  const start = Float64Array.from(mdp.start);
  const totals = pool(
    swarms.map(({ evaluation: { value, rows, reward } }) => [
      dot(start, value),
      dot(start, solveResolvent(rows, mdp.gamma, reward)),
    ]),
  );
  const optimum = optima && pool(optima.map(({ value }) => value));
  const bias = Math.max(0, largest(pool(swarms.map(({ evaluation }) => evaluation.bias)).mean));
  return {
    steps: k,
    time,
    engine: 'particles',
    replicas: REPLICAS,
    optimalValue: optimum?.mean ?? null,
    optimalValueSource: optima?.[0].source ?? null,
    value,
    standardError,
    error,
    bias,
    entropyBias: `The error includes ${wide.format(bias, 2)} for the bias of the entropy and for actions that no particle sampled.`,
    objective: totals.mean[0],
    plainReturn: totals.mean[1],
    gap,
    gapError,
    policy: mdp.states.map((_, s) => spreadOf(swarms, s)),
    trace,
  };
}

function observe({ swarms, optima }: Replicas): ParticleEstimate {
  const values = swarms.map(({ evaluation }) => evaluation.value);
  const biases = swarms.map(({ evaluation }) => evaluation.bias);
  const { mean: value, standardError } = pool(values);
  const error = largest(errorsOf(values, biases));
  if (!optima) return { value, standardError, error, gap: null, gapError: null };
  const best = optima.map(({ value }) => value);
  const bestBiases = optima.map(({ value, bias }) => value.map(() => bias));
  const gaps = values.map((V, replica) => addScaled(best[replica].slice(), -1, V));
  const gapBiases = biases.map((bias, replica) => addScaled(bias.slice(), 1, bestBiases[replica]));
  return {
    value,
    standardError,
    error: Math.max(error, largest(errorsOf(best, bestBiases))),
    gap: Math.max(0, largest(pool(gaps).mean)),
    gapError: largest(errorsOf(gaps, gapBiases)),
  };
}

function spreadOf(swarms: readonly Swarm[], s: number): ParticleResult['policy'][number] {
  const average = (of: (a: Float64Array, c: number) => number): number[] =>
    pool(swarms.map(({ clouds }) => clouds[s].map((a, c) => of(a, c) / a.length))).mean;
  const mean = average(sum);
  return { mean, std: average((a, c) => sum(a.map((x) => (x - mean[c]) ** 2))).map(Math.sqrt) };
}

function assertFeasible(
  { states, d }: Mdp,
  { mode, moments }: Schedule,
  particles: number,
  coupled: number,
): void {
  if (mode !== 'steps') {
    throw new InputError(
      'Particles take steps one by one. Give --eta with --steps or --time; --flow and --limit need densities.',
    );
  }
  const held = states.reduce(
    (total, { row }) => total + d + (targetsOf(row).length + REPLICAS) * (coupled + 1),
    0,
  );
  requireWhole(
    'For this problem, the number of particles',
    particles,
    REPLICAS * (20 + 5 * coupled),
    Math.floor(MOST.numbers / held),
  );
  const steps = moments[moments.length - 1].k ?? 0;
  if (wide.toNumber(steps) * particles * states.length * d > MOST.moves) {
    throw new InputError(
      `Particles cannot skip steps, and ${wide.format(steps)} are too many. Use a larger eta, less time or fewer particles.`,
    );
  }
}
