import { addScaled } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import type { Mdp } from '../../problem/mdp.js';
import { gridOptimum, type Optimum, sampledOptimum } from './optimum.js';
import { Random } from './random.js';
import { mixtureStart, optimalStart } from './start.js';
import { Swarm } from './swarm.js';
import { type Unseen, unseenMass, type UpperBound } from './unseen.js';

/** Particles of one swarm share its V, so they are not independent. Whole swarms are. */
export const REPLICAS = 8;
/** Student's t for REPLICAS - 1 degrees of freedom, at 99.9% on both sides. */
const STANDARD_ERRORS = 5.41;
/** V* needs one pass over its draws, not one a step, so it can afford more. */
const OPTIMUM_DRAWS_PER_PARTICLE = 8;

export interface Replicas {
  readonly swarms: readonly Swarm[];
  /** One for each swarm, or undefined where V* is not established. */
  readonly optima?: readonly Optimum[];
}

/** Independent swarms at pi_0, with `count` particles for each state in each. */
export function startReplicas(
  mdp: Mdp,
  count: number,
  seed: number,
  upperBound: UpperBound,
  Engine = Swarm,
): Replicas {
  const randoms = Array.from({ length: REPLICAS }, (_, replica) => new Random(seed, replica));
  const unseenBy = (draws: number): Unseen => ({ mass: unseenMass(REPLICAS * draws), upperBound });
  const exact = gridOptimum(mdp);
  const draws = OPTIMUM_DRAWS_PER_PARTICLE * count;
  const found = randoms.map((random) => exact ?? sampledOptimum(mdp, draws, unseenBy(draws), random));
  const optima = found.every((optimum) => optimum !== undefined) ? found : undefined;
  const swarms = randoms.map((random, replica) => {
    const starts = mdp.states.map((state, s) => {
      if (state.init !== 'optimal') return mixtureStart(state, state.init, count, random);
      if (optima) return optimalStart(mdp, s, optima[replica], count, random);
      throw new UnresolvedError(
        'cannot start from the optimal policy: no grid holds it, and it may be too far from rho_beta to sample. Use more particles, or a Gaussian init.',
      );
    });
    return new Engine(mdp, starts, unseenBy(count), random);
  });
  return { swarms, optima };
}

/** The mean over replicas of each entry, and its standard error. */
export function pool(replicas: readonly ArrayLike<number>[]): { mean: number[]; standardError: number[] } {
  const count = replicas.length;
  const mean = Array.from(replicas[0], (_, i) => replicas.reduce((total, x) => total + x[i], 0) / count);
  const squares = mean.map((centre, i) => replicas.reduce((total, x) => total + (x[i] - centre) ** 2, 0));
  return { mean, standardError: squares.map((total) => Math.sqrt(total / (count * (count - 1)))) };
}

/**
 * For each entry, how far the mean of the replicas' estimates can be from the truth, with 99.9% confidence.
 * In expectation, the truth lies within `biases` of `estimates`.
 */
export function errorsOf(estimates: readonly Float64Array[], biases: readonly Float64Array[]): number[] {
  const { mean } = pool(estimates);
  const [below, above] = [-1, 1].map((side) => {
    const end = pool(estimates.map((x, replica) => addScaled(x.slice(), side, biases[replica])));
    return mean.map((x, i) => Math.max(0, side * (end.mean[i] - x)) + STANDARD_ERRORS * end.standardError[i]);
  });
  return below.map((x, i) => Math.max(x, above[i]));
}
