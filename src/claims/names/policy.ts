import { dot, spanOf } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import { inputsOf } from '../../generate/derived.js';
import { localConstants } from '../../theory/sharpened.js';
import { SIGNIFICANT_TAILS } from '../../engine/error-model.js';
import type { Law, Values } from '../../engine/law.js';
import * as measures from '../../engine/measures.js';
import { meanReward, meanSquare, overGaussians } from '../../engine/moments.js';
import { occupancy } from '../../engine/occupancy.js';
import { applyRows } from '../../engine/linear/sparse.js';
import type { Solver } from '../../engine/solver.js';
import { closedForm, measured, type Reading } from '../evaluate.js';
import type { Quantities } from '../scene.js';
import { integrals, likeValues, objectiveOf, type PolicyView } from '../views.js';

/** A quantity in the units of V. */
function valued(
  compute: (view: PolicyView, solver: Solver) => number | Values,
): (view: PolicyView) => Reading {
  return (view) => likeValues(view, view.now().value, compute(view, view.solver()), view.now().slack);
}

/** An integral over each state's action law. */
function averaged(
  unit: (mdp: PolicyView['mdp']) => number,
  compute: (view: PolicyView, solver: Solver) => ArrayLike<number>,
): (view: PolicyView) => Reading {
  return (view) =>
    integrals(view, view.now().value, compute(view, view.solver()), unit(view.mdp), view.now().slack);
}

const byLaw =
  (measure: (law: Law, solver: Solver) => number) =>
  ({ now }: PolicyView, solver: Solver): Values =>
    solver.perState(now().policy, (law) => measure(law, solver));

/** The mean of a block's part of Q_V under its law. */
export function meanActionValue(solver: Solver, law: Law, V: Values): number {
  return (
    dot(law.mass, solver.actionValue(law.grid, V)) - (solver.mdp.beta / 2) * overGaussians(law, meanSquare)
  );
}

/** The span is widened by V's error floor, so that the constants stay bounds. */
const localOf = memoised(({ mdp, now, solver }: PolicyView) =>
  localConstants(
    inputsOf(mdp),
    mdp.states.length === 1 ? 0 : spanOf(now().value) + 2 * solver().errorFloor(now().value),
  ),
);

const optimalOccupancy = ({ mdp, solver, best }: PolicyView): Values =>
  occupancy(solver().transitions(best()), mdp.gamma, mdp.start);

/** What can be asked of one policy: an iterate, a point of the flow, or pi_0. */
export const POLICY_NAMES: Quantities<PolicyView> = {
  V: { meaning: 'the soft value (7) of the current policy', read: valued(({ now }) => now().value) },
  V_0: {
    meaning: 'the value of pi_0',
    read: (view) => likeValues(view, view.first().value, view.first().value),
  },
  V_star: { meaning: 'the optimal value', read: (view) => likeValues(view, view.optimum(), view.optimum()) },
  W: { meaning: 'the gap in each state', formula: 'V_star - V' },
  E: { meaning: 'the largest gap', formula: 'max(abs(W))' },
  E_0: { meaning: 'the largest gap of pi_0', formula: 'max(abs(V_star - V_0))' },
  span: { meaning: 'the span of V', formula: 'max(V) - min(V)' },
  J: {
    meaning: 'the objective (4): V averaged over rho_0',
    read: valued((view) => objectiveOf(view, view.now().value)),
  },
  J_0: {
    meaning: 'the objective of pi_0',
    read: (view) => likeValues(view, view.first().value, objectiveOf(view, view.first().value)),
  },
  J_star: {
    meaning: 'the optimal objective',
    read: (view) => likeValues(view, view.optimum(), objectiveOf(view, view.optimum())),
  },
  Tpi_V: {
    meaning: 'T^pi V, from (10)',
    read: valued(({ now }, solver) => solver.applyTpi(now().policy, now().value)),
  },
  Tstar_V: {
    meaning: 'T* V, from (12)',
    read: valued(({ now }, solver) => solver.applyTstar(now().value, now().gibbs())),
  },
  residual: { meaning: 'the Bellman residual', formula: 'Tstar_V - V' },
  P_V: {
    meaning: 'P^pi V',
    read: valued(({ now }, solver) => applyRows(solver.transitions(now().policy), now().value)),
  },
  P_V_star: {
    meaning: 'P^pi V*',
    read: (view) =>
      likeValues(
        view,
        view.optimum(),
        applyRows(view.solver().transitions(view.now().policy), view.optimum()),
      ),
  },
  P_W: { meaning: 'P^pi W', formula: 'P_V_star - P_V' },
  rbar: {
    meaning: 'the regularised reward of one step, from (64)',
    read: valued(byLaw((law, solver) => solver.regularisedReward(law))),
  },
  mean_reward: { meaning: 'the mean of r, without the penalty', read: valued(byLaw(meanReward)) },
  mean_Q: {
    meaning: 'the mean of Q^pi, from (8)',
    read: valued((view, solver) =>
      byLaw((law) => meanActionValue(solver, law, view.now().value))(view, solver),
    ),
  },
  entropy: {
    meaning: "the policy's differential entropy",
    read: averaged(
      ({ d }) => d,
      byLaw((law, solver) => solver.entropy(law)),
    ),
  },
  moment: {
    meaning: 'E|A|^2',
    read: averaged(
      ({ d, tau, beta }) => (d * tau) / beta,
      byLaw((law, solver) => solver.secondMoment(law)),
    ),
  },
  drift_moment: {
    meaning: 'E|b|^2, for the drift b = grad Q^pi',
    read: averaged(
      ({ d, tau, beta }) => d * tau * beta,
      ({ now }, solver) => measures.driftMoment(solver, now().policy, now().value),
    ),
  },
  KL: {
    meaning: 'the KL from the policy to its Gibbs law (13)',
    read: averaged(
      ({ d }) => d,
      ({ now }, solver) => measures.klToGibbs(solver, now().policy, now().value, now().gibbs()),
    ),
  },
  KL_ref: {
    meaning: 'the KL from the policy to rho_beta',
    read: averaged(
      ({ d }) => d,
      byLaw((law, solver) => measures.klToReference(solver, law)),
    ),
  },
  KL_star: {
    meaning: 'the KL from the policy to pi*',
    read: averaged(
      ({ d }) => d,
      ({ now, optimum, best }, solver) => measures.klToGibbs(solver, now().policy, optimum(), best()),
    ),
  },
  Fisher: {
    meaning: 'the Fisher information of the policy relative to its Gibbs law',
    pointwise: true,
    read: averaged(
      ({ d, tau, beta }) => (SIGNIFICANT_TAILS * d * beta) / tau,
      ({ now }, solver) => measures.fisherToGibbs(solver, now().policy, now().value),
    ),
  },
  alpha: {
    meaning: "a proved log-Sobolev constant of every state's Gibbs law, from S2 at this V",
    usesInputs: true,
    read: (view) => closedForm(localOf(view).alpha),
  },
  L: {
    meaning: 'a proved Lipschitz constant of the drift, beta + L_r + gamma L_p span/2',
    usesInputs: true,
    read: (view) => closedForm(localOf(view).L),
  },
  G: {
    meaning: 'a proved bound on |b + beta a|, G_r + gamma G_p span/2',
    usesInputs: true,
    read: (view) => closedForm(localOf(view).G),
  },
  B2: { meaning: 'the largest drift moment', formula: 'max(drift_moment)' },
  rho_0: {
    meaning: 'the initial distribution of states',
    read: ({ mdp }) => measured(mdp.start, Number.EPSILON),
  },
  d_pi: {
    meaning: 'the discounted occupancy (3) of the current policy',
    read: averaged(
      () => 1,
      ({ mdp, now }, solver) => occupancy(solver.transitions(now().policy), mdp.gamma, mdp.start),
    ),
  },
  d_star: {
    meaning: 'the discounted occupancy (3) of pi*',
    read: (view) => integrals(view, view.optimum(), optimalOccupancy(view), 1),
  },
  kappa: { meaning: 'the least density ratio', formula: 'min(rho_0/d_star)' },
  kappa_bar: { meaning: 'the largest density ratio', formula: 'max(rho_0/d_star)' },
  gap_0_star: {
    meaning: 'the gap of pi_0, averaged over d_star',
    read: (view) => {
      const weights = optimalOccupancy(view);
      return likeValues(
        view,
        view.first().value,
        dot(weights, view.optimum()) - dot(weights, view.first().value),
      );
    },
  },
};
