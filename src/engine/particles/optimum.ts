import { addScaled, largest, scale, supDistance, supNorm } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { type Mdp, targetsOf } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { Bellman } from '../bellman.js';
import { logSumExp } from '../law.js';
import { solveResolvent } from '../linear/resolvent.js';
import { applyRows } from '../linear/sparse.js';
import { refineUntilAgreed } from '../refine.js';
import { type Cloud, type CloudTable, meanRow, payoff, tableAt } from './critic.js';
import type { Random } from './random.js';
import { isSteered, type Unseen, type UpperBound } from './unseen.js';

/** V*, and pi* as weighted points in the coordinates that each state uses. */
export interface Optimum {
  readonly source: 'grid' | 'sampled';
  readonly value: Float64Array;
  /** Bounds the error in `value` that the scatter of replicas does not show. */
  readonly bias: number;
  readonly laws: readonly {
    readonly coordinates: readonly number[];
    readonly points: readonly Float64Array[];
    readonly weights: Float64Array;
    /** For each coordinate, a length within which the points say nothing of pi*. */
    readonly spacings: readonly number[];
  }[];
}

const MOST_NEWTON_STEPS = 100;
/** Two grids must agree on V* to this many tau/(1 - gamma). */
const GRID_TOLERANCE = 1e-5;
/** No action, drawn or not, may be able to take more than this share of a sample's weight. */
const LARGEST_WEIGHT = 0.01;

/** From grids that are refined until two agree. Undefined where no grid can hold the problem. */
export function gridOptimum(mdp: Mdp): Optimum | undefined {
  const tolerance = (GRID_TOLERANCE * mdp.tau) / (1 - mdp.gamma);
  // Only a start from pi* reads the laws, and it needs all of a state's coordinates on one grid.
  const joint = mdp.states.some(({ init }) => init === 'optimal');
  const optimum = attempt(UnresolvedError, (): Optimum => {
    const { fine } = refineUntilAgreed(
      (level) => new Bellman(mdp, { level, joint }),
      (coarse, fine) => supDistance(coarse.optimalValue(), fine.optimalValue()) / tolerance,
    );
    const value = fine.optimalValue();
    const laws = fine.gibbs(value).map(({ grid: { coordinates, points, axes }, mass }) => ({
      coordinates,
      points,
      weights: mass,
      spacings: axes.map(({ spacing }) => spacing),
    }));
    return { source: 'grid', value, bias: tolerance, laws };
  });
  return optimum instanceof UnresolvedError ? undefined : optimum;
}

/** How far r + gamma p V can rise above its largest value in a table, by interval arithmetic. */
function headroom(table: CloudTable, gamma: number, V: Float64Array, upperBound: UpperBound): number {
  const { state } = table;
  const next = isSteered(state)
    ? largest(targetsOf(state.row).map((target) => V[target]))
    : applyRows([meanRow(table, Float64Array.of(1))], V)[0];
  return upperBound(state, 'r') + gamma * next - largest(payoff(table, gamma, V));
}

/**
 * Soft policy iteration on one sample from rho_beta, since T* V = tau log Z_beta + tau log E exp((r + gamma p V)/tau).
 * Undefined unless a bound over all actions shows that no peak between or beyond the draws can matter.
 */
export function sampledOptimum(mdp: Mdp, count: number, unseen: Unseen, random: Random): Optimum | undefined {
  const { states, gamma, tau, beta, d } = mdp;
  const logZ = (d / 2) * Math.log((2 * Math.PI * tau) / beta);
  const tables = states.map((state) => tableAt(mdp, state, referenceCloud(mdp, count, random)));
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
      const heaviest = largest(
        laws.map((law) =>
          law.coordinates.length === 0
            ? 0
            : largest(law.weights) * Math.exp(headroom(law, gamma, next, unseen.upperBound) / tau),
        ),
      );
      if (!(heaviest <= LARGEST_WEIGHT)) return undefined;
      return {
        source: 'sampled',
        value: next,
        bias: (tau * unseen.mass * count * heaviest) / (1 - gamma),
        laws: laws.map(({ coordinates, points, weights }) => ({
          coordinates,
          points,
          weights,
          spacings: coordinates.map(() => referenceStd(mdp) / Math.sqrt(coordinates.length)),
        })),
      };
    }
    V = next;
  }
  return undefined;
}

export function referenceCloud(mdp: Mdp, count: number, random: Random): Cloud {
  return Array.from({ length: mdp.d }, () => scale(random.normals(count), referenceStd(mdp)));
}
