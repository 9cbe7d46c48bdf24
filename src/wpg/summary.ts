import type { Bellman } from './bellman.js';
import type { Law, Policy } from './law.js';
import { firstMarginal, marginals, meanReward } from './moments.js';

/** The mean and standard deviation of each action coordinate in one state. */
export interface Spread {
  readonly mean: number[];
  readonly std: number[];
}

export interface Summary {
  /** The expected discounted sum of r alone, without entropy and penalty, from rho_0. */
  readonly plainReturn: number;
  readonly policy: Spread[];
}

/** The density of one action coordinate, at some points. */
export interface Curve {
  readonly action: number[];
  readonly density: number[];
}

/** What a policy does, or the policy that a weighted sum of policies interpolates. */
export function summarise(solver: Bellman, blend: readonly { weight: number; policy: Policy }[]): Summary {
  const { states, actions, start } = solver.mdp;
  const parts = blend.map(({ weight, policy }) => ({
    weight,
    returns: solver.resolvent.solve(solver.transitions(policy), Float64Array.from(policy, meanReward)),
    spreads: policy.map(marginals),
  }));
  const blended = (pick: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((total, part) => total + part.weight * pick(part), 0);
  return {
    plainReturn: blended(({ returns }) => start.reduce((total, share, s) => total + share * returns[s], 0)),
    policy: states.map((_, s) => ({
      mean: actions.map((_, c) => blended(({ spreads }) => spreads[s].mean[c])),
      std: actions.map((_, c) => blended(({ spreads }) => spreads[s].std[c])),
    })),
  };
}

const CURVE_POINTS = 60;

/** The density of the first action coordinate, to the few digits that a plot needs. */
export function densityCurve(law: Law): Curve {
  const { grid, mass } = law;
  const curve: Curve = { action: [], density: [] };
  const add = (action: number, density: number): void => {
    curve.action.push(action);
    curve.density.push(density);
  };
  if (grid.coordinates[0] !== 0) {
    const {
      mean: [mean],
      std: [std],
    } = marginals(law);
    for (let z = -4.5; z <= 4.5; z += 0.25)
      add(mean + std * z, Math.exp((-z * z) / 2) / (std * Math.sqrt(2 * Math.PI)));
    return curve;
  }
  const [{ first, spacing, count }] = grid.axes;
  const marginal = firstMarginal(mass, grid);
  const visible = (m: number): boolean => m > 1e-3 / count;
  const [from, to] = [marginal.findIndex(visible), marginal.findLastIndex(visible)];
  for (let i = from; i <= to; i += Math.ceil((to - from + 1) / CURVE_POINTS))
    add(first + i * spacing, Math.max(0, marginal[i]) / spacing);
  return curve;
}
