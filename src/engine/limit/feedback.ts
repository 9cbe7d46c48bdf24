// V steers the step, and the step changes V. Where that feedback is strong, a fixed point may repel the run, or be
// one of several, and only the run itself shows where it ends.
import { addScaled, spanOf, supDistance, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { format } from '../../base/wide.js';
import type { Values } from '../law.js';
import type { Solver } from '../solver.js';
import type { FixedPoint } from './fixed-point.js';

/** In units of tau, the scale on which V changes a law. */
const NUDGE = 1e-2;
const WEAK_GAIN = 0.1;
const MOST_STEPS = 3000;
/** A run is at rest once V bends by less than this share of its gap, for this many steps in a row. */
const REST = { bend: 1e-6, steps: 5 };

/** Whether a nudge to V comes back much smaller, over all the steps for which the penalty remembers it. */
export function hasWeakFeedback(solver: Solver, { eta, policy }: FixedPoint): boolean {
  if (!policy.some(({ grid }) => grid.transitions.steered)) return true;
  const { tau, beta } = solver.mdp;
  const V = solver.evaluate(policy);
  const nudge = V.map((_, s) => NUDGE * tau * Math.sin(1 + s * s));
  const valueAfter = (critic: Values): Values => solver.evaluate(solver.step(policy, critic, eta));
  const echo = addScaled(valueAfter(addScaled(V.slice(), 1, nudge)), -1, valueAfter(V));
  return spanOf(echo) <= WEAK_GAIN * (1 - Math.abs(1 - eta * beta)) * spanOf(nudge);
}

/** V once the run from pi_0 has stopped swinging. It may still creep from one well to another. */
export function restingValue(solver: Solver, eta: number): Values {
  let policy = solver.initialPolicy();
  let V = solver.evaluate(policy);
  let change: Values = V.slice().fill(Infinity);
  for (let k = 0, calm = 0; k < MOST_STEPS; k++) {
    policy = solver.step(policy, V, eta);
    const next = solver.evaluate(policy, V);
    const nextChange = addScaled(next.slice(), -1, V);
    const size = solver.mdp.tau + supDistance(next, solver.optimalValue());
    calm = supDistance(nextChange, change) <= REST.bend * size + solver.errorFloor(next) ? calm + 1 : 0;
    if (calm === REST.steps) return next;
    [V, change] = [next, nextChange];
  }
  throw new UnresolvedError(
    `found no limit: the run oscillates, and after ${MOST_STEPS} steps V still changes by ${format(supNorm(change), 3)} in one. Try a smaller eta.`,
  );
}
