// V sets the drift, and the step changes V. Where that feedback is strong, a fixed point may repel the run, or be
// one of several, and only the run itself shows where it ends.
import { addScaled, spanOf, supDistance, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { format } from '../../base/wide.js';
import type { Values } from '../law.js';
import type { Solver } from '../solver.js';
import type { FixedPoint } from './fixed-point.js';

/** The perturbation of V that tests the feedback, in units of tau, the scale on which V changes a law. */
const PERTURBATION = 1e-2;
const WEAK_GAIN = 0.1;
const MOST_STEPS = 3000;
/** A run is at rest once the second difference of V is less than this share of its gap, for this many steps in a row. */
const REST = { share: 1e-6, steps: 5 };

/** Whether a perturbation of V causes a much smaller change in V, summed over all later steps. */
export function hasWeakFeedback(solver: Solver, { eta, policy }: FixedPoint): boolean {
  if (!policy.some(({ grid }) => grid.transitions.steered)) return true;
  const { tau, beta } = solver.mdp;
  const V = solver.evaluate(policy);
  const perturbation = V.map((_, s) => PERTURBATION * tau * Math.sin(1 + s * s));
  const valueAfter = (critic: Values): Values => solver.evaluate(solver.step(policy, critic, eta));
  const response = addScaled(valueAfter(addScaled(V.slice(), 1, perturbation)), -1, valueAfter(V));
  return spanOf(response) <= WEAK_GAIN * (1 - Math.abs(1 - eta * beta)) * spanOf(perturbation);
}

/** V once the run from pi_0 has stopped oscillating. It may still move slowly from one well to another. */
export function restingValue(solver: Solver, eta: number): Values {
  let policy = solver.initialPolicy();
  let V = solver.evaluate(policy);
  let change: Values = V.slice().fill(Infinity);
  for (let k = 0, resting = 0; k < MOST_STEPS; k++) {
    policy = solver.step(policy, V, eta);
    const next = solver.evaluate(policy, V);
    const nextChange = addScaled(next.slice(), -1, V);
    const size = solver.mdp.tau + supDistance(next, solver.optimalValue());
    resting =
      supDistance(nextChange, change) <= REST.share * size + solver.errorFloor(next) ? resting + 1 : 0;
    if (resting === REST.steps) return next;
    [V, change] = [next, nextChange];
  }
  throw new UnresolvedError(
    `found no limit: the run oscillates, and after ${MOST_STEPS} steps V still changes by ${format(supNorm(change), 3)} in one. Try a smaller eta.`,
  );
}
