/** The views of a run of another algorithm than (16). */
import { UnresolvedError } from '../../base/errors.js';
import { lazy } from '../../base/lazy.js';
import * as wide from '../../base/wide.js';
import { Iteration } from '../../engine/algorithm/iteration.js';
import { NO_LIMIT } from '../../engine/algorithm/run.js';
import type { CriticSolver } from '../../engine/algorithm/solver.js';
import type { Case } from '../../generate/case.js';
import { etaOf, lastStepOf, requireSteps } from '../../generate/derived.js';
import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import { valueShift, withoutRewardShift } from '../reward-shift.js';
import { sampledStepsOf } from '../sampling.js';
import type { Context } from '../scene.js';
import { currentOf, stageOf } from '../views.js';
import type { RunView } from './run.js';

export function algorithmViews(drawn: Case, algorithm: CompiledAlgorithm, given: Context): RunView[] {
  requireSteps(drawn);
  const context = withoutRewardShift(given);
  const stage = stageOf({
    ...context,
    solver: (mdp, options) => context.solver(mdp, { ...options, critic: algorithm }),
  });
  const { mdp } = stage;
  const { sizes } = algorithm;
  const start = lazy(() =>
    Iteration.start(stage.solver() as CriticSolver, algorithm, stage.first().policy, -valueShift(mdp)),
  );
  const limit = (): never => {
    throw new UnresolvedError(NO_LIMIT);
  };

  function viewAt(k: number, iteration: () => Iteration): RunView {
    const later = lazy(() => iteration().next());
    const after = lazy(() => viewAt(k + 1, later));
    return {
      ...stage,
      // The size of the step from here is checked only if it is asked for: the run may end here.
      stepping: {
        mdp,
        drawn: etaOf(drawn),
        get eta() {
          return sizes.at(k);
        },
      },
      place: { k, t: sizes.timeAt(k) },
      iteration,
      now: lazy(() => currentOf(stage.solver(), iteration())),
      next: () => after().now(),
      after,
      everyStep,
      limit,
    };
  }

  function* everyStep(): Generator<RunView> {
    for (let iteration = start(); ;) {
      const now = iteration;
      const view = viewAt(now.k, () => now);
      yield view;
      iteration = view.after().iteration?.() as Iteration;
    }
  }

  let before = { k: 0, iteration: start };
  return sampledStepsOf(algorithm, wide.toNumber(lastStepOf(drawn)), context).map((k) => {
    const from = before;
    before = { k, iteration: lazy(() => from.iteration().after(k - from.k)) };
    return viewAt(k, before.iteration);
  });
}
