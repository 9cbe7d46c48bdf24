import { supNorm } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import type { Case } from '../../generate/case.js';
import type { Values } from '../../engine/law.js';
import { klToGibbs, klToReference } from '../../engine/measures.js';
import { meanReward } from '../../engine/moments.js';
import { applyRows } from '../../engine/linear/sparse.js';
import type { Solver } from '../../engine/solver.js';
import { measured, type Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { POLICY_NAMES } from '../names/policy.js';
import type { Quantities, Context } from '../scene.js';
import { discountedSum, integrals, likeValues, objectiveOf, stageOf, type PolicyView } from '../views.js';

interface OperatorView extends PolicyView {
  readonly V1: Values;
  readonly V2: Values;
}

export function operatorViews({ values }: Case, context: Context): OperatorView[] {
  const stage = stageOf(context);
  const operand = (name: string): Values =>
    Float64Array.from(stage.mdp.states, (_, s) => values?.[name]?.[s] ?? 0);
  return [{ ...stage, now: stage.first, V1: operand('V1'), V2: operand('V2') }];
}

/** (7), term by term. */
const seriesOf = memoised(({ mdp: { gamma, tau, beta }, solver, now }: OperatorView): Values => {
  const rows = solver().transitions(now().policy);
  const rewards = solver().perState(
    now().policy,
    (law) => meanReward(law) - (beta / 2) * solver().secondMoment(law) + tau * solver().entropy(law),
  );
  return discountedSum(rewards, (term) => applyRows(rows, term), gamma);
});

type Operator = (solver: Solver, V: Values, view: OperatorView) => Values;

const Tpi: Operator = (solver, V, { now }) => solver.applyTpi(now().policy, V);
const Tstar: Operator = (solver, V) => solver.applyTstar(V);
const Tgibbs: Operator = (solver, V) => solver.applyTpi(solver.gibbs(V), V);

function applied(
  operator: Operator,
  operand: (view: OperatorView) => Values,
): (view: OperatorView) => Reading {
  return (view) => {
    const V = operand(view);
    const image = operator(view.solver(), V, view);
    return likeValues(view, supNorm(V) > supNorm(image) ? V : image, image);
  };
}

export const OPERATOR_NAMES: Quantities<OperatorView> = {
  ...PROBLEM_NAMES,
  ...POLICY_NAMES,
  V1: { meaning: 'any function of the state', read: ({ V1 }) => measured(V1, 0) },
  V2: { meaning: 'another function of the state', read: ({ V2 }) => measured(V2, 0) },
  Tpi_V1: { meaning: 'T^pi V1, from (10)', read: applied(Tpi, ({ V1 }) => V1) },
  Tpi_V2: { meaning: 'T^pi V2', read: applied(Tpi, ({ V2 }) => V2) },
  Tstar_V1: { meaning: 'T* V1, from (12)', read: applied(Tstar, ({ V1 }) => V1) },
  Tstar_V2: { meaning: 'T* V2', read: applied(Tstar, ({ V2 }) => V2) },
  Tstar_upper: {
    meaning: 'T* of the statewise maximum of V1 and V2',
    read: applied(Tstar, ({ V1, V2 }) => V1.map((value, s) => Math.max(value, V2[s]))),
  },
  Tstar_V_star: { meaning: 'T* V*', read: applied(Tstar, ({ optimum }) => optimum()) },
  Tgibbs_V1: { meaning: 'T^pi V1, for the Gibbs policy G[V1]', read: applied(Tgibbs, ({ V1 }) => V1) },
  Tgibbs_V_star: { meaning: 'T^pi V*, for pi* = G[V*]', read: applied(Tgibbs, ({ optimum }) => optimum()) },
  V_gibbs_star: {
    meaning: 'the value of pi*',
    read: (view) => likeValues(view, view.optimum(), view.solver().evaluate(view.best())),
  },
  KL_V1: {
    meaning: 'the KL from the policy to G[V1]',
    read: (view) =>
      integrals(view, view.V1, klToGibbs(view.solver(), view.now().policy, view.V1), view.mdp.d),
  },
  KL_ref_gibbs: {
    meaning: 'the KL from G[V1] to rho_beta',
    read: (view) => {
      const solver = view.solver();
      const divergences = solver.perState(solver.gibbs(view.V1), (law) => klToReference(solver, law));
      return integrals(view, view.V1, divergences, view.mdp.d);
    },
  },
  V_series: { meaning: 'the series (7)', read: (view) => likeValues(view, seriesOf(view), seriesOf(view)) },
  J_series: {
    meaning: 'the series (4)',
    read: (view) => likeValues(view, seriesOf(view), objectiveOf(view, seriesOf(view))),
  },
};
