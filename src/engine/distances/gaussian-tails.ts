/**
 * Where the reward is a quadratic in each coordinate plus a bounded rest, the laws are Gaussian far from the origin.
 * A Gibbs law is within a constant factor of a Gaussian, and a run is that of the quadratic alone, displaced by a
 * bounded amount.
 */
import { spanOf } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { memoised } from '../../base/lazy.js';
import { isBounded } from '../../formula/intervals/interval.js';
import { polynomialPart, quadraticOf } from '../../formula/intervals/quadratic.js';
import { summandsOf, sumOf } from '../../formula/intervals/summands.js';
import type { Term } from '../../formula/term.js';
import { criticsReward, type Mixture, type State } from '../../problem/mdp.js';
import type { Iteration } from '../algorithm/iteration.js';
import { tilted } from '../algorithm/mirror.js';
import type { Grid } from '../grid/grid.js';
import type { Gaussians, Values } from '../law.js';
import { linearSteps } from '../linear-steps.js';
import { boundsOver } from '../tails/bounds.js';

/** How far a run has come. An eta of 0 is the flow. */
export interface Elapsed {
  readonly eta: number;
  readonly time: number;
  /** Where the algorithm is not (16). */
  readonly iteration?: Iteration;
}

export interface GaussianTails {
  /** The policy and pi* as they would be with the quadratic alone. */
  readonly policy: Mixture;
  readonly optimal: Mixture[number];
  /** The logarithm of the factor within which pi* lies, and under mirror descent pi^2/pi*. */
  readonly oscillation: number;
}

/** The coefficients of a term's polynomial part, and the state with the rest as its reward. */
function split(state: State, term: Term): { polynomial: ReturnType<typeof polynomialPart>; rest: State } {
  const summands = summandsOf(term);
  const reward = sumOf(summands.filter(({ term }) => !quadraticOf(term)));
  return { polynomial: polynomialPart(summands), rest: { ...state, reward, criticError: undefined } };
}

const splitTrue = memoised((state: State) => split(state, state.reward));
const splitCritics = memoised((state: State) => split(state, criticsReward(state)));

/** By coordinate, Q's quadratic part: slope a - rate a^2/2. */
interface Quadratic {
  readonly rates: readonly number[];
  readonly slopes: readonly number[];
  /** That of the rest of the reward. */
  readonly oscillation: number;
}

function quadraticPart(
  { mdp, state, coordinates }: Grid,
  { polynomial, rest }: ReturnType<typeof split>,
  hasMoved: boolean,
): Quadratic {
  const coefficient = (monomial: string): number => polynomial.get(monomial)?.value ?? 0;
  const { reward, push } = boundsOver({ mdp, state: rest, coordinates }, 1);
  const isSeparable = [...polynomial.keys()].every((monomial) => new Set(monomial.split(' ')).size === 1);
  if (!isSeparable || !isBounded(reward) || (hasMoved && !push.every(isBounded)))
    throw new UnresolvedError(
      `chi2_star depends on the far tails, which are unknown in state "${state.name}". It needs a reward that is ` +
        'bounded, apart from a quadratic in each coordinate, and formulas with bounded slopes.',
    );
  return {
    rates: mdp.actions.map((_, c) => mdp.beta - 2 * coefficient(`${c} ${c}`)),
    slopes: mdp.actions.map((_, c) => coefficient(`${c}`)),
    oscillation: reward.hi - reward.lo,
  };
}

type Normal = Pick<Gaussians, 'mean' | 'variance'>;

/** What the run so far makes of a Gaussian, where the drift that it follows is slope - rate a. */
function evolved(
  start: Normal,
  rate: number,
  slope: number,
  tau: number,
  { eta, time, iteration }: Elapsed,
): Normal {
  const centre = slope / rate;
  if (iteration?.algorithm.update === 'mirror')
    return tilted(start, { mean: centre, variance: tau / rate }, iteration.logWeight);
  if (!iteration) {
    const { shrink, noiseTime } = linearSteps(rate, eta, time);
    return {
      mean: centre + shrink * (start.mean - centre),
      variance: shrink ** 2 * start.variance + 2 * tau * noiseTime,
    };
  }
  let { mean, variance } = start;
  for (let k = 0; k < iteration.k; k++) {
    const size = iteration.algorithm.sizes.at(k);
    mean += size * (slope - rate * mean);
    variance = (1 - size * rate) ** 2 * variance + 2 * tau * size;
  }
  return { mean, variance };
}

/** The tails of one state's laws along the axes of a grid. Throws UnresolvedError unless they are Gaussian. */
export function gaussianTails(grid: Grid, optimum: Values, elapsed: Elapsed): GaussianTails {
  const { mdp, state } = grid;
  const hasMoved = elapsed.time > 0 && !state.terminal;
  const own = quadraticPart(grid, splitTrue(state), hasMoved);
  const followed = state.criticError && hasMoved ? quadraticPart(grid, splitCritics(state), true) : own;
  const optimal = {
    weight: 1,
    mean: own.rates.map((rate, c) => own.slopes[c] / rate),
    std: own.rates.map((rate) => Math.sqrt(mdp.tau / rate)),
  };
  const policy = (state.init === 'optimal' ? [optimal] : state.init).map((part) => {
    if (!hasMoved) return part;
    const later = followed.rates.map((rate, c) =>
      evolved({ mean: part.mean[c], variance: part.std[c] ** 2 }, rate, followed.slopes[c], mdp.tau, elapsed),
    );
    return {
      weight: part.weight,
      mean: later.map(({ mean }) => mean),
      std: later.map(({ variance }) => Math.sqrt(variance)),
    };
  });
  const oscillationAt = ({ oscillation }: Quadratic, span: number): number =>
    (oscillation + (grid.transitions.steered ? mdp.gamma * span : 0)) / mdp.tau;
  const ofOptimal = oscillationAt(own, spanOf(optimum));
  // The square of an iterate of mirror descent is within such a factor too.
  const ofPolicy = isMirrored(elapsed)
    ? Math.max(ofOptimal, oscillationAt(followed, elapsed.iteration?.widestCritic ?? 0))
    : 0;
  return { policy, optimal, oscillation: ofOptimal + 2 * ofPolicy };
}

export const isMirrored = ({ time, iteration }: Elapsed): boolean =>
  time > 0 && iteration?.algorithm.update === 'mirror';
