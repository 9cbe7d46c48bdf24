import { addScaled, dot, scale, supDistance, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import type { Mdp } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { Bellman } from '../bellman.js';
import { logSumExp } from '../law.js';
import { solveResolvent } from '../linear/resolvent.js';
import { type Cloud, meanRow, payoff, tableAt } from './critic.js';
import type { Random } from './random.js';

/** V*, and pi* as weighted points in the coordinates that each state uses. */
export interface Optimum {
  readonly source: 'grid' | 'sampled';
  readonly value: Float64Array;
  readonly laws: readonly {
    readonly coordinates: readonly number[];
    readonly points: readonly Float64Array[];
    readonly weights: Float64Array;
  }[];
}

const MOST_NEWTON_STEPS = 100;
/** With fewer effective draws than this, a few weights dominate and the standard error means nothing. */
const LEAST_EFFECTIVE_DRAWS = 100;

/** Undefined where no grid can hold the problem. */
export function gridOptimum(mdp: Mdp): Optimum | undefined {
  try {
    const bellman = new Bellman(mdp, { level: 0 });
    const value = bellman.optimalValue();
    const laws = bellman
      .gibbs(value)
      .map(({ grid: { coordinates, points }, mass }) => ({ coordinates, points, weights: mass }));
    return { source: 'grid', value, laws };
  } catch (error) {
    if (error instanceof UnresolvedError) return undefined;
    throw error;
  }
}

/**
 * Soft policy iteration on one sample from rho_beta, since T* V = tau log Z_beta + tau log E exp((r + gamma p V)/tau).
 * Undefined where pi* is too far from rho_beta for that.
 */
export function sampledOptimum(mdp: Mdp, count: number, random: Random): Optimum | undefined {
  const { states, gamma, tau, beta, d } = mdp;
  const logZ = (d / 2) * Math.log((2 * Math.PI * tau) / beta);
  const tables = states.map((state) => tableAt(state, referenceCloud(mdp, count, random)));
  let V: Float64Array = new Float64Array(states.length);
  for (let iteration = 0; iteration < MOST_NEWTON_STEPS; iteration++) {
    const residual = new Float64Array(states.length);
    const laws = tables.map((table, s) => {
      const logs = payoff(table, gamma, V).map((q) => q / tau);
      const logTotal = logSumExp(logs);
      residual[s] = tau * (logZ + logTotal - Math.log(logs.length)) - V[s];
      return { ...table, weights: logs.map((log) => Math.exp(log - logTotal)) };
    });
    const next = addScaled(
      solveResolvent(
        laws.map((law) => meanRow(law, law.weights)),
        gamma,
        residual,
      ),
      1,
      V,
    );
    if (supDistance(next, V) < 1e-9 * (tau + supNorm(next))) {
      const ample = laws.every(
        ({ weights }) => weights.length === 1 || dot(weights, weights) < 1 / LEAST_EFFECTIVE_DRAWS,
      );
      if (!ample) return undefined;
      return {
        source: 'sampled',
        value: next,
        laws: laws.map(({ coordinates, points, weights }) => ({ coordinates, points, weights })),
      };
    }
    V = next;
  }
  return undefined;
}

export function referenceCloud(mdp: Mdp, count: number, random: Random): Cloud {
  return Array.from({ length: mdp.d }, () => scale(random.normals(count), referenceStd(mdp)));
}
