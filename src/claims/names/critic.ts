import { supDistance } from '../../base/arrays.js';
import type { Iteration } from '../../engine/algorithm/iteration.js';
import { given, measured, type Reading } from '../evaluate.js';
import type { Quantities } from '../scene.js';
import type { PolicyView } from '../views.js';
import { floorOf } from './extremes.js';

interface CriticView extends PolicyView {
  /** Absent under update (16). */
  iteration?(): Iteration;
}

/** The error in V^ - V, which is none where the critic is V^pi itself. */
function floorOfMiss({ solver, now }: CriticView, { critic, value }: Iteration): number {
  return critic === value
    ? 0
    : solver().errorFloor(critic) + solver().errorFloor(value) + 2 * (now().slack ?? 0);
}

function criticError(view: CriticView): Reading {
  const iteration = view.iteration?.();
  if (!iteration || iteration.critic === iteration.value) return given(0);
  const { tau, gamma } = view.mdp;
  return measured(
    supDistance(iteration.critic, iteration.value),
    floorOfMiss(view, iteration),
    tau / (1 - gamma),
  );
}

function driftError(view: CriticView): Reading {
  const iteration = view.iteration?.();
  if (!iteration) return given(0);
  const { solver, policy, value, critic } = iteration;
  const { tau, beta, gamma } = view.mdp;
  // The share of the mass that may be misplaced, and what the error in V^ - V does to the drift's norm.
  const share = ((solver.errorFloor(value) + (view.now().slack ?? 0)) * (1 - gamma)) / tau;
  const blur = (floorOfMiss(view, iteration) * floorOf(view, 1)) / floorOf(view, 0);
  return Array.from(solver.driftError(policy, value, critic), (square) =>
    square === 0
      ? given(0)
      : measured(square, share * square + blur * (2 * Math.sqrt(square) + blur), tau * beta),
  ).flat();
}

/** How far the critic that drives this step is from the true one. */
export const CRITIC_NAMES: Quantities<CriticView> = {
  critic_error: { meaning: 'max |V^ - V|, for the critic V^ that this step uses', read: criticError },
  drift_error: { meaning: 'E|b^ - b|^2, for the drift b^ that this step uses', read: driftError },
};
