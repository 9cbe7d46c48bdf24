import { lazy } from '../../base/lazy.js';
import { drawPoint } from '../../generate/calculus.js';
import type { Grid } from '../../engine/grid/grid.js';
import { logSumExp, type Values } from '../../engine/law.js';
import { tabulateState } from '../../engine/grid/table.js';
import { estimate, type Estimate } from '../estimate.js';
import type { Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { defineScene } from '../scene.js';
import { latticeStage } from '../numerics/densities.js';
import { Stencil, type Field } from '../numerics/stencil.js';
import type { Stage } from '../views.js';

interface PointView extends Stage {
  stencils(): readonly Stencil[];
}

/** The sum over the next states of V times p, or times p's derivative along an axis, from a table of p itself. */
function expected({ state, coordinates, points }: Grid, V: Values, axis?: number): Float64Array {
  const { fixed, varying, rest } = tabulateState(state, coordinates, points);
  const whole = Number(axis === undefined);
  return points[0].map((_, node) => {
    let [total, left] = [0, whole];
    for (const { target, probability } of fixed) {
      total += whole * probability * V[target];
      left -= whole * probability;
    }
    for (const { target, probability } of varying) {
      const share = (axis === undefined ? probability.value : probability.gradient[axis])[node];
      total += share * V[target];
      left -= share;
    }
    return total + left * V[rest];
  });
}

function psiOn(grid: Grid, V: Values): Float64Array {
  const { gamma, tau } = grid.mdp;
  return expected(grid, V).map((next, node) => (grid.reward.value[node] + grid.shift + gamma * next) / tau);
}

function logRhoAt({ mdp: { tau, beta }, points }: Grid, node: number): number {
  const square = points.reduce((total, a) => total + a[node] ** 2, 0);
  return (-beta * square) / (2 * tau) - (points.length / 2) * Math.log((2 * Math.PI * tau) / beta);
}

function logMeanTilt({ solver, gibbs, V }: Stencil): number {
  const { grid } = gibbs();
  return logSumExp(psiOn(grid, V).map((psi, node) => psi + logRhoAt(grid, node))) + solver.logCell(grid);
}

const byState =
  (compute: (stencil: Stencil) => Estimate) =>
  ({ stencils }: PointView): Reading =>
    stencils().map(compute);

/** A number in the units of a derivative of Q, or else of log pi. */
const likeQ = (order: number, compute: (stencil: Stencil) => number): ((view: PointView) => Reading) =>
  byState((stencil) => estimate(compute(stencil), stencil.floor(order)));
const likeLog = (order: number, compute: (stencil: Stencil) => number): ((view: PointView) => Reading) =>
  byState((stencil) => estimate(compute(stencil), stencil.floor(order) / stencil.solver.mdp.tau));

const gradientOf = (at: Stencil, values: Float64Array): number =>
  at.along((axis) => at.partial((node) => values[node], axis));

/** div(pi grad potential)/pi. */
const spreading = (at: Stencil, potential: Field): number =>
  at.divergence((node, axis) => at.density(node) * at.partial(potential, axis, node));

export const pointScene = defineScene<PointView>({
  id: 'point',
  about:
    "A random MDP with its policy pi_0, at two actions in each state. Derivatives are central differences of order 8, and vectors are compared along one skew direction. Densities are over the coordinates of the state's first independent block.",
  draw: drawPoint,
  extras: {
    at: { meaning: 'the first action, in standard deviations from the mean of pi_0', range: [-4, 4] },
  },
  views(_, context, { at }) {
    const stage = latticeStage(context);
    const stencilsAt = (z: number): Stencil[] => {
      const { policy, value, gibbs } = stage.first();
      return stage.mdp.states.map(
        (_, s) => new Stencil(stage.solver(), value, policy[s], () => gibbs()[s], z),
      );
    };
    return [
      { ...stage, place: { label: 'the first action' }, stencils: lazy(() => stencilsAt(at)) },
      { ...stage, place: { label: 'the second action' }, stencils: lazy(() => stencilsAt(0.37 - at / 2)) },
    ];
  },
  quantities: {
    ...PROBLEM_NAMES,
    a: {
      meaning: 'the action',
      read: byState((at) => estimate(at.along((axis) => at.grid.points[axis][at.centre]))),
    },
    b: {
      meaning: 'the drift that a step uses',
      read: likeQ(1, (at) => at.along((axis) => at.solver.drift(at.grid, at.V)[axis][at.centre])),
    },
    grad_Q: { meaning: 'the gradient of Q^pi, by differences', read: likeQ(1, (at) => gradientOf(at, at.Q)) },
    grad_r: {
      meaning: 'the gradient of r',
      read: likeQ(1, (at) => at.along((axis) => at.grid.reward.gradient[axis][at.centre])),
    },
    V_grad_p: {
      meaning: 'the sum over the next states of V^pi grad p',
      read: likeQ(1, (at) => at.along((axis) => expected(at.grid, at.V, axis)[at.centre])),
    },
    log_p: {
      meaning: 'the log-density of the Gibbs law (13)',
      read: likeLog(0, (at) => at.logP()[at.centre]),
    },
    grad_log_p: {
      meaning: 'its gradient, by differences',
      read: likeLog(1, (at) => gradientOf(at, at.logP())),
    },
    psi: { meaning: '(r + gamma P V^pi)/tau', read: likeLog(0, (at) => psiOn(at.grid, at.V)[at.centre]) },
    log_rho: {
      meaning: 'the log-density of rho_beta',
      read: likeLog(0, (at) => logRhoAt(at.grid, at.centre)),
    },
    log_mean_tilt: { meaning: 'log E exp(psi) under rho_beta', read: likeLog(0, logMeanTilt) },
    ascent_form: {
      meaning: '-div(pi grad(Q - tau log pi))/pi',
      read: likeQ(2, (at) => -spreading(at, (node) => at.Q[node] - at.solver.mdp.tau * at.logPi[node])),
    },
    gibbs_form: {
      meaning: 'div(pi grad log(pi/p))/pi',
      read: likeLog(2, (at) => spreading(at, (node) => at.logPi[node] - at.logP()[node])),
    },
    outflow: {
      meaning: 'div(pi b)/pi',
      read: likeQ(2, (at) => {
        const drift = at.solver.drift(at.grid, at.V);
        return at.divergence((node, axis) => at.density(node) * drift[axis][node]);
      }),
    },
    laplacian: {
      meaning: 'the Laplacian of pi, over pi',
      read: likeLog(2, (at) => at.divergence((node, axis) => at.partial(at.density, axis, node))),
    },
  },
});
