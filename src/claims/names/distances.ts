import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Iteration } from '../../engine/algorithm/iteration.js';
import { renyiDivergence } from '../../engine/distances/chi-square.js';
import type { Approximation } from '../../engine/distances/quadrature.js';
import { totalVariation } from '../../engine/distances/total-variation.js';
import { squaredWasserstein } from '../../engine/distances/wasserstein.js';
import { droppedMass } from '../../engine/error-model.js';
import type { Law } from '../../engine/law.js';
import * as estimates from '../estimate.js';
import { estimate, type Estimate } from '../estimate.js';
import type { Reading } from '../evaluate.js';
import type { Quantities } from '../scene.js';
import { integrals, type PolicyView } from '../views.js';

/** A point of a run, or of the flow, which has no `stepping`. */
interface TimedView extends PolicyView {
  readonly place: { readonly t: Wide };
  readonly stepping?: { readonly eta: Wide };
  iteration?(): Iteration;
}

/** A distance in each state. Its floor is that of any integral over the two laws, plus its method's own error. */
function distances(view: PolicyView, unit: number, each: readonly Approximation[]): Reading {
  const { value, slack } = view.now();
  return each.map((distance) => {
    const [{ floor }] = integrals(view, value, [distance.value], unit, slack);
    return estimate(distance.value, wide.add(floor, distance.error), unit);
  });
}

/** One that adds up over independent blocks. */
function additive(view: PolicyView, unit: number, between: (law: Law, best: Law) => Approximation): Reading {
  const { policy } = view.now();
  const parts = policy.map((law, block) => between(law, view.best()[block]));
  const [values, errors] = (['value', 'error'] as const).map((key) =>
    view.solver().perState(policy, (_, block) => parts[block][key]),
  );
  return distances(
    view,
    unit,
    Array.from(values, (value, s) => ({ value, error: errors[s] })),
  );
}

function totalVariations({ solver, now, best }: PolicyView): Approximation[] {
  return solver().partition.byState.map((own) => {
    const blocks = own.flatMap(({ index, copies }) => copies.map(() => index));
    return totalVariation(
      solver(),
      blocks.map((block) => now().policy[block]),
      blocks.map((block) => best()[block]),
    );
  });
}

/** The mass that the grids drop, and that which would explain the error in V that has built up along the run. */
function misplacedMass({ mdp, solver, now }: PolicyView): number {
  return (
    droppedMass(solver().accuracy) +
    ((now().slack ?? 0) * (1 - mdp.gamma)) / (mdp.tau * solver().partition.widest)
  );
}

/** chi2 from log(1 + chi2). */
function chiSquare(renyi: Estimate): Estimate {
  if (renyi.value === Infinity) return estimate(Infinity);
  const { value, floor } = estimates.neg(estimates.oneMinusExp(renyi));
  return estimate(value, floor, wide.add(renyi.unit, value));
}

/** Distances from the current policy to pi*. */
export const DISTANCE_NAMES: Quantities<TimedView> = {
  TV_star: {
    meaning: 'the total variation distance from the policy to pi*: half the L1 distance',
    pointwise: true,
    read: (view) => distances(view, 1, totalVariations(view)),
  },
  chi2_star: {
    meaning: 'the chi-square divergence from the policy to pi*: int pi^2/pi* - 1, which may be infinite',
    pointwise: true,
    read: (view) => {
      const iteration = view.iteration?.();
      const eta = iteration ? 0 : wide.toNumber(view.stepping?.eta ?? 0);
      const elapsed = { eta, time: wide.toNumber(view.place.t), iteration };
      return additive(view, view.mdp.d, (law, best) =>
        renyiDivergence(view.solver(), law, best, view.optimum(), elapsed),
      ).map(chiSquare);
    },
  },
  W2_star: {
    meaning:
      'the Wasserstein-2 distance from the policy to pi*, where both are products of single coordinates',
    pointwise: true,
    read: (view) => {
      const { d, tau, beta } = view.mdp;
      const unit = (d * tau) / beta;
      return additive(view, unit, (law, best) =>
        squaredWasserstein(view.solver(), law, best, misplacedMass(view)),
      ).map((square) => ({ ...estimates.pow(square, estimate(1 / 2)), unit: Math.sqrt(unit) }));
    },
  },
};
