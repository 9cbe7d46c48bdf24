import type { Bellman } from './bellman.js';
import type { Policy } from './law.js';
import { solveResolvent } from './linear/resolvent.js';
import { firstMarginal, lawOf, marginals, marginalsByState, meanReward } from './moments.js';
import type { Curve, Summary } from './result.js';
import { curveBack, marginalsBack } from './rotation/back.js';

/** What a policy does, or the policy that a weighted sum of policies interpolates. */
export function summarise(solver: Bellman, blend: readonly { weight: number; policy: Policy }[]): Summary {
  const { states, actions, start } = solver.mdp;
  const parts = blend.map(({ weight, policy }) => ({
    weight,
    returns: solveResolvent(
      solver.transitions(policy),
      solver.mdp.gamma,
      solver.perState(policy, (law) => (law.grid.state.terminal ? 0 : meanReward(law))),
    ),
    spreads: marginalsByState(solver.partition, policy).map((own, s) =>
      marginalsBack(solver, policy, s, own),
    ),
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

/** The density of the first action coordinate in a state, to the few digits that a plot needs. */
export function densityCurve(solver: Bellman, policy: Policy, s: number): Curve {
  const turned = curveBack(solver, policy, s);
  if (turned) return turned;
  const { law, coordinate } = lawOf(solver.partition, policy, s, 0);
  const { grid, mass } = law;
  if (grid.coordinates[0] === coordinate)
    return curveOf(firstMarginal(mass, grid), grid.axes[0].first, grid.axes[0].spacing);
  const { mean: means, std: stds } = marginals(law);
  const [mean, std] = [means[coordinate], stds[coordinate]];
  const scores = Array.from({ length: 37 }, (_, j) => j / 4 - 4.5);
  return {
    action: scores.map((z) => mean + std * z),
    density: scores.map((z) => Math.exp((-z * z) / 2) / (std * Math.sqrt(2 * Math.PI))),
  };
}

/** The visible part of the density that has these masses at evenly spaced actions. */
export function curveOf(masses: Float64Array, first: number, spacing: number): Curve {
  const curve: Curve = { action: [], density: [] };
  const visible = (m: number): boolean => m > 1e-3 / masses.length;
  const [from, to] = [masses.findIndex(visible), masses.findLastIndex(visible)];
  for (let i = from; i <= to; i += Math.ceil((to - from + 1) / CURVE_POINTS)) {
    curve.action.push(first + i * spacing);
    curve.density.push(Math.max(0, masses[i]) / spacing);
  }
  return curve;
}
