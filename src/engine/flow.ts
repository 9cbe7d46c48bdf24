import { addScaled, scale, supDistance, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { DIFFERENCE_ROUND_OFF } from './error-model.js';
import { combine, lagrangeWeights } from './linear/interpolate.js';
import type { Policy, Values } from './law.js';
import { cellTime, readyFor, smoothStep } from './skip.js';
import type { Solver } from './solver.js';

/** The sizes of the steps whose difference quotients are extrapolated, as shares of the longest. */
const SHARES = [1, 0.85, 0.65, 0.45, 0.27, 0.13, 0.05];

/**
 * dV/dt along the flow (15): the difference quotient of V over one step, with Richardson extrapolation to a step of 0.
 * It makes no use of (18), which it serves to test. Needs a pointwise resolution.
 * `floor` is the error that a finer grid does not remove: amplified round-off, and the extrapolation's own error.
 */
export function valueRate(solver: Solver, policy: Policy): { rate: Values; floor: number } {
  const V = solver.evaluate(policy);
  const spreadTimes = policy.flatMap(({ gaussians }) =>
    gaussians.map(({ variance }) => variance / solver.mdp.tau),
  );
  return rateOver(
    solver,
    policy,
    V,
    Math.min(cellTime(solver, policy, V), 0.04 * Math.min(1 / solver.mdp.beta, ...spreadTimes)),
  );
}

/** From steps up to `longest`, or shorter ones if those leave the grids. */
function rateOver(
  solver: Solver,
  policy: Policy,
  V: Values,
  longest: number,
  retries = 4,
): { rate: Values; floor: number } {
  const start = readyFor(solver, policy, V, longest, 0.05);
  const before = solver.evaluate(start, V);
  // The first step, of size 0, shows the round-off of the filters.
  const ends = [0, ...SHARES].map((share) => smoothStep(solver, start, before, share * longest));
  if (!ends.every((end) => end !== undefined)) {
    if (retries > 0) return rateOver(solver, policy, V, longest / 4, retries - 1);
    throw new UnresolvedError('cannot resolve dV/dt: the policy overruns its grid.');
  }
  const [idle, ...changes] = ends.map((end) => addScaled(solver.evaluate(end, V), -1, before));
  const quotients = changes.map((change, i) => scale(change, 1 / (SHARES[i] * longest)));
  const weights = lagrangeWeights(SHARES, 0);
  const gain = weights.reduce((total, weight, i) => total + Math.abs(weight) / (SHARES[i] * longest), 0);
  const { tau, gamma, d } = solver.mdp;
  const rate = combine(weights, quotients);
  const lowerOrder = combine(lagrangeWeights(SHARES.slice(1), 0), quotients.slice(1));
  const noise = Math.max(DIFFERENCE_ROUND_OFF * (supNorm(V) + (tau * d) / (1 - gamma)), supNorm(idle));
  return { rate, floor: gain * noise + supDistance(rate, lowerOrder) };
}
