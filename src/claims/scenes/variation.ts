import { dot, scale, sum } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import type { Case } from '../../generate/case.js';
import { drawVariation } from '../../generate/calculus.js';
import { mdpOf } from '../../generate/derived.js';
import { referenceStd } from '../../problem/problem.js';
import type { Law, Values } from '../../engine/law.js';
import { meanReward } from '../../engine/moments.js';
import { occupancy } from '../../engine/occupancy.js';
import { solveResolvent } from '../../engine/linear/resolvent.js';
import { magnification, slopeOf, stepAt } from '../numerics/differences.js';
import { given, measured, type Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { meanActionValue, POLICY_NAMES } from '../names/policy.js';
import { defineScene, type Extras, type Quantities } from '../scene.js';
import { reweighted, transported, type CurveThrough } from '../numerics/policy-curves.js';
import { latticeStage } from '../numerics/densities.js';
import { discountedSum, likeValues, objectiveOf, type PolicyView, type Stage } from '../views.js';

interface VariationView extends PolicyView {
  readonly extras: Extras;
  /** Its first policy is pi'. */
  readonly other: Stage;
}

/** The MDP that starts from pi'. Its independent blocks may be other ones. */
const otherMdp = memoised(({ problem, policies }: Case) =>
  mdpOf({ ...problem, init: policies?.other ?? { all: 'optimal' } }),
);

function occupancyOf({ mdp, solver, first }: Stage): Values {
  return occupancy(solver().transitions(first().policy), mdp.gamma, mdp.start);
}

const ownOccupancy = memoised((view: VariationView) => occupancyOf(view));
const otherOccupancy = memoised((view: VariationView) => occupancyOf(view.other));

/** (3), by following the distribution of the state from step to step. */
function occupancySeries({ mdp: { gamma, start }, solver, now }: VariationView): Values {
  const rows = solver().transitions(now().policy);
  function advance(present: Values): Values {
    const next = new Float64Array(rows.length);
    rows.forEach(({ targets, probabilities }, s) =>
      targets.forEach((target, j) => (next[target] += present[s] * probabilities[j])),
    );
    return next;
  }
  return scale(discountedSum(Float64Array.from(start), advance, gamma), 1 - gamma);
}

/** Every route uses the same rows of P^pi, so only round-off can part them. */
const shares = ({ mdp }: VariationView, values: number | Values): Reading =>
  measured(values, (8 * mdp.states.length * Number.EPSILON) / (1 - mdp.gamma));

/** A number for each law of a policy, averaged over the occupancy of pi'. Its error is that of one step's reward. */
const visited =
  (whose: 'own' | 'other', measure: (law: Law, view: VariationView) => number) =>
  (view: VariationView): Reading => {
    const { solver, first } = whose === 'own' ? view : view.other;
    const values = solver().perState(first().policy, (law) => measure(law, view));
    const floor = Math.max(
      ...[view, view.other].map((stage) => stage.solver().errorFloor(stage.first().value)),
    );
    return measured(dot(otherOccupancy(view), values), floor * (1 - view.mdp.gamma));
  };

const meanQ = (law: Law, { solver, now }: VariationView): number =>
  meanActionValue(solver(), law, now().value);
const entropyBonus = (law: Law, { mdp, solver }: VariationView): number => mdp.tau * solver().entropy(law);

const CURVE_STEP = 0.0125;

/** dJ/dt along a curve, and the two parts of the paper's formula for it. */
function variationNames(
  suffix: string,
  through: CurveThrough,
  meanings: readonly string[],
): Quantities<VariationView> {
  const curvesOf = memoised(({ solver, now, extras: { frequency, phase } }: VariationView) =>
    now().policy.map((law, j) => through(solver(), law, now().value, { frequency, phase: phase + j })),
  );
  function rate(view: VariationView): Reading {
    const solver = view.solver();
    const coarsest = Math.min(CURVE_STEP, ...curvesOf(view).map(({ largestStep }) => largestStep));
    const step = stepAt(solver.resolution.level, coarsest);
    const objectiveAt = (j: number): number =>
      objectiveOf(view, solver.evaluate(curvesOf(view).map((curve) => curve.at(j * step))));
    return measured(slopeOf(objectiveAt, step), solver.errorFloor(view.now().value) * magnification(step));
  }
  function part(view: VariationView, key: 'ofQ' | 'ofLogPi', unit: number): Reading {
    const parts = view.solver().perState(view.now().policy, (_, block) => curvesOf(view)[block][key]);
    return measured(dot(ownOccupancy(view), parts), view.solver().errorFloor(view.now().value) / unit);
  }
  return {
    [`dJ_${suffix}`]: { meaning: meanings[0], read: rate },
    [`Q_${suffix}`]: { meaning: meanings[1], read: (view) => part(view, 'ofQ', 1) },
    [`log_pi_${suffix}`]: { meaning: meanings[2], read: (view) => part(view, 'ofLogPi', view.mdp.tau) },
  };
}

/** The more coordinates share a grid, the less each is widened. */
function wideStd({ mdp, solver, extras }: VariationView): number {
  const coupled = Math.max(...solver().sites.map(({ coordinates }) => coordinates.length));
  return referenceStd(mdp) * extras.spread ** (1 / coupled ** 2);
}

function unpenalisedValue(view: VariationView): Reading {
  const { mdp } = view;
  const gaussian = [{ weight: 1, mean: mdp.actions.map(() => 0), std: mdp.actions.map(() => wideStd(view)) }];
  const policy = view.solver().policyOf(view.solver().sites.map(() => gaussian));
  const rewards = view.solver().perState(policy, (law) => meanReward(law) + entropyBonus(law, view));
  const value = solveResolvent(view.solver().transitions(policy), mdp.gamma, rewards);
  return likeValues(view, value, value);
}

const { J, rho_0 } = POLICY_NAMES;

export const variationScene = defineScene<VariationView>({
  id: 'variation',
  about:
    "A random MDP with its policy pi = pi_0, a second policy pi', two curves through pi, and a wide Gaussian.",
  draw: drawVariation,
  extras: {
    frequency: {
      meaning: 'of the sine f or u that drives a curve, per standard deviation',
      range: [0.1, 1.5],
    },
    phase: { meaning: 'of that sine in the first state', range: [-4, 4] },
    spread: { meaning: 'how much wider than rho_beta the wide Gaussian is', range: [1, 1000] },
  },
  views(drawn, context, extras) {
    const stage = latticeStage(context);
    const other = latticeStage({ ...context, mdp: otherMdp(drawn) });
    return [{ ...stage, now: stage.first, other, extras }];
  },
  quantities: {
    ...PROBLEM_NAMES,
    ...{ J, rho_0 },
    d_pi: {
      meaning: 'the occupancy of pi, by a linear solve',
      read: (view) => shares(view, ownOccupancy(view)),
    },
    d_mass: { meaning: 'its total mass', read: (view) => shares(view, sum(ownOccupancy(view))) },
    d_series: { meaning: 'the series (3)', read: (view) => shares(view, occupancySeries(view)) },
    J_other: {
      meaning: "the objective of pi'",
      read: ({ other }) => likeValues(other, other.first().value, objectiveOf(other, other.first().value)),
    },
    Q_own: { meaning: "the mean of Q^pi under pi, over the occupancy of pi'", read: visited('own', meanQ) },
    Q_other: { meaning: "the mean of Q^pi under pi', over that occupancy", read: visited('other', meanQ) },
    bonus_own: { meaning: '-tau H^pi, over that occupancy', read: visited('own', entropyBonus) },
    bonus_other: { meaning: "-tau H^pi', over that occupancy", read: visited('other', entropyBonus) },
    ...variationNames('tilted', reweighted, [
      'dJ/dt for pi_t proportional to pi exp(t f), by differences of J',
      'the integral of Q^pi dpi/dt along that curve, over the occupancy of pi',
      'the same for log pi',
    ]),
    ...variationNames('moved', transported, [
      'dJ/dt when pi_t is the law of A + t u(A), by differences of J',
      'the mean of <grad Q^pi, u>, over the occupancy of pi',
      'the mean of <grad log pi, u>, over that occupancy',
    ]),
    v: { meaning: 'the variance of the wide Gaussian N(0, v I)', read: (view) => given(wideStd(view) ** 2) },
    V_free: { meaning: 'its value when the penalty is left out', read: unpenalisedValue },
  },
});
