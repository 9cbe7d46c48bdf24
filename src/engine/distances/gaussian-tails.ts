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
import type { Mixture, State } from '../../problem/mdp.js';
import type { Grid } from '../grid/grid.js';
import type { Values } from '../law.js';
import { linearSteps } from '../linear-steps.js';
import { boundsOver } from '../tails/bounds.js';

/** How far a run has come. An eta of 0 is the flow. */
export interface Elapsed {
  readonly eta: number;
  readonly time: number;
}

export interface GaussianTails {
  /** The policy and pi* as they would be with the quadratic alone. */
  readonly policy: Mixture;
  readonly optimal: Mixture[number];
  /** The logarithm of the factor within which pi* lies. */
  readonly oscillation: number;
}

/** The coefficients of the reward's polynomial part, and the state with the rest as its reward. */
const splitReward = memoised((state: State) => {
  const summands = summandsOf(state.reward);
  const rest = sumOf(summands.filter(({ term }) => !quadraticOf(term)));
  return { polynomial: polynomialPart(summands), rest: { ...state, reward: rest } };
});

/** The tails of one state's laws along the axes of a grid. Throws UnresolvedError unless they are Gaussian. */
export function gaussianTails(grid: Grid, optimum: Values, { eta, time }: Elapsed): GaussianTails {
  const { mdp, state, coordinates } = grid;
  const { polynomial, rest } = splitReward(state);
  const coefficient = (monomial: string): number => polynomial.get(monomial)?.value ?? 0;
  const rates = mdp.actions.map((_, c) => mdp.beta - 2 * coefficient(`${c} ${c}`));
  const { reward, push } = boundsOver({ mdp, state: rest, coordinates }, 1);
  const isSeparable = [...polynomial.keys()].every((monomial) => new Set(monomial.split(' ')).size === 1);
  if (!isSeparable || !isBounded(reward) || (time > 0 && !push.every(isBounded)))
    throw new UnresolvedError(
      `chi2_star depends on the far tails, which are unknown in state "${state.name}". It needs a reward that is ` +
        'bounded, apart from a quadratic in each coordinate, and formulas with bounded slopes.',
    );
  const centres = rates.map((rate, c) => coefficient(`${c}`) / rate);
  const optimal = { weight: 1, mean: centres, std: rates.map((rate) => Math.sqrt(mdp.tau / rate)) };
  const steps = rates.map((rate) => linearSteps(rate, eta, state.terminal ? 0 : time));
  const policy = (state.init === 'optimal' ? [optimal] : state.init).map(({ weight, mean, std }) => ({
    weight,
    mean: steps.map(({ shrink }, c) => centres[c] + shrink * (mean[c] - centres[c])),
    std: steps.map(({ shrink, noiseTime }, c) => Math.sqrt((shrink * std[c]) ** 2 + 2 * mdp.tau * noiseTime)),
  }));
  const continuation = grid.transitions.steered ? mdp.gamma * spanOf(optimum) : 0;
  return { policy, optimal, oscillation: (reward.hi - reward.lo + continuation) / mdp.tau };
}
