import { UnresolvedError } from '../../base/errors.js';
import type { Mdp } from '../../problem/mdp.js';
import { gridOptimum, type Optimum, sampledOptimum } from './optimum.js';
import { Random } from './random.js';
import { mixtureCloud, optimalCloud } from './start.js';
import { Swarm } from './swarm.js';

/** Particles of one swarm share its V, so they are not independent. Whole swarms are. */
export const REPLICAS = 8;
/** V* needs one pass over its draws, not one a step, so it can afford more. */
const OPTIMUM_DRAWS_PER_PARTICLE = 8;

export interface Replicas {
  readonly swarms: readonly Swarm[];
  /** One for each swarm, or undefined where V* is out of reach. */
  readonly optima?: readonly Optimum[];
}

/** Independent swarms at pi_0, with `count` particles for each state in each. */
export function startReplicas(mdp: Mdp, count: number, seed: number): Replicas {
  const randoms = Array.from({ length: REPLICAS }, (_, replica) => new Random(seed, replica));
  const exact = gridOptimum(mdp);
  const found = randoms.map(
    (random) => exact ?? sampledOptimum(mdp, OPTIMUM_DRAWS_PER_PARTICLE * count, random),
  );
  const optima = found.every((optimum) => optimum !== undefined) ? found : undefined;
  const swarms = randoms.map((random, replica) => {
    const clouds = mdp.states.map(({ init }, s) => {
      if (init !== 'optimal') return mixtureCloud(init, count, random);
      if (optima) return optimalCloud(mdp, s, optima[replica], count, random);
      throw new UnresolvedError(
        'cannot start from the optimal policy: no grid holds it, and it is too far from rho_beta to sample. Use more particles, or a Gaussian init.',
      );
    });
    return new Swarm(mdp, clouds, random);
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
