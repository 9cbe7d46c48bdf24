import { dot, supNorm, zeros } from '../../base/arrays.js';
import { lazy } from '../../base/lazy.js';
import type { Samples } from '../../formula/tabulate.js';
import { drawPoint } from '../../generate/probes.js';
import { gridOn, type Grid } from '../../wpg/grid.js';
import { logSumExp, type Law, type Values } from '../../wpg/law.js';
import { marginals } from '../../wpg/moments.js';
import type { Solver } from '../../wpg/solver.js';
import { tabulateState } from '../../wpg/table.js';
import { magnification, SAMPLE_ROUND_OFF, slopeOf, STENCIL_REACH, stepAt } from '../differences.js';
import { estimate, type Estimate } from '../estimate.js';
import type { Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { defineScene } from '../scene.js';
import { latticeStage, logDensityOn } from './lattice.js';
import type { Stage } from './views.js';

/** A function of the action, by node of a stencil. */
type Field = (node: number) => number;

/** Nodes to either side of the centre: enough for a derivative of a derivative. */
const RADIUS = 2 * STENCIL_REACH;
/** The direction along which vectors are compared. No two axes count alike. */
const DIRECTION = [1, -0.6, 0.35];

/** One state's densities and action value, on a tiny grid around one action. */
class Stencil {
  readonly grid: Grid;
  readonly centre: number;
  readonly Q: Float64Array;
  readonly logPi: Float64Array;
  readonly logP = lazy(() => logDensityOn(this.gibbs(), this.grid));

  constructor(
    readonly solver: Solver,
    readonly V: Values,
    law: Law,
    readonly gibbs: () => Law,
    at: number,
  ) {
    const { mean, std } = marginals(law);
    const count = 2 * RADIUS + 1;
    const axes = law.grid.coordinates.map((c, axis, all) => {
      const spacing = stepAt(solver.resolution.level, law.grid.axes[axis].spacing / 5);
      const first = mean[c] + at * DIRECTION[axis] * std[c] - RADIUS * spacing;
      return { first, spacing, count, stride: count ** (all.length - 1 - axis) };
    });
    this.grid = gridOn(law.grid, axes, solver.accuracy);
    this.centre = (this.grid.size - 1) / 2;
    this.Q = solver.actionValue(this.grid, V);
    this.logPi = logDensityOn(law, this.grid);
  }

  /** pi, in units of its value at the centre. */
  readonly density: Field = (node) => Math.exp(this.logPi[node] - this.logPi[this.centre]);

  partial(field: Field, axis: number, node = this.centre): number {
    const { stride, spacing } = this.grid.axes[axis];
    return slopeOf((j) => field(node + j * stride), spacing);
  }

  /** A vector's component along DIRECTION. */
  along(component: (axis: number) => number): number {
    return this.grid.axes.reduce((total, _, axis) => total + DIRECTION[axis] * component(axis), 0);
  }

  divergence(flux: (node: number, axis: number) => number): number {
    return this.grid.axes.reduce(
      (total, _, axis) => total + this.partial((node) => flux(node, axis), axis),
      0,
    );
  }

  /** The round-off in a derivative of Q, tau log pi or tau log p. V is the same on both sides, so its error is not. */
  floor(order: number): number {
    const { tau } = this.solver.mdp;
    const size = supNorm(this.Q) + supNorm(this.V) + tau * (1 + supNorm(this.logPi));
    const finest = Math.min(...this.grid.axes.map(({ spacing }) => spacing));
    return SAMPLE_ROUND_OFF * size * magnification(finest) ** order;
  }
}

interface PointView extends Stage {
  stencils(): readonly Stencil[];
}

/** The sum over the next states of V times p, for p's value or one of its derivatives. The `rest` makes up `whole`. */
function expected({ state, coordinates, points, size }: Grid, V: Values, axis?: number): Float64Array {
  const { fixed, varying, rest } = tabulateState(state, coordinates, points);
  const part = ({ value, gradient }: Samples): Float64Array => (axis === undefined ? value : gradient[axis]);
  const whole = Number(axis === undefined);
  const levels = Float64Array.from([...fixed, ...varying], ({ target }) => V[target]);
  const shares = zeros(levels.length);
  return zeros(size).map((_, node) => {
    fixed.forEach(({ probability }, j) => (shares[j] = whole * probability));
    varying.forEach(({ probability }, j) => (shares[fixed.length + j] = part(probability)[node]));
    return dot(shares, levels) + shares.reduce((left, share) => left - share, whole) * V[rest];
  });
}

function psiOn(grid: Grid, V: Values): Float64Array {
  const { gamma, tau } = grid.mdp;
  return expected(grid, V).map((next, node) => (grid.reward.value[node] + gamma * next) / tau);
}

function logRhoAt({ mdp: { tau, beta }, points }: Grid, node: number): number {
  const square = points.reduce((total, a) => total + a[node] ** 2, 0);
  return (-beta * square) / (2 * tau) - (points.length / 2) * Math.log((2 * Math.PI * tau) / beta);
}

function logMeanTilt({ gibbs, V }: Stencil): number {
  const { grid } = gibbs();
  return logSumExp(psiOn(grid, V).map((psi, node) => psi + logRhoAt(grid, node))) + grid.logCell;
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
    'A random MDP with its policy pi_0, at two actions in each state. Derivatives are central differences of order 8, and vectors are compared along one skew direction. Densities are over the coordinates that the state uses.',
  draw: drawPoint,
  extras: {
    at: { meaning: 'the first action, in standard deviations from the mean of pi_0', range: [-4, 4] },
  },
  views(_, setting, { at }) {
    const stage = latticeStage(setting);
    const stencilsAt = (z: number): Stencil[] => {
      const { policy, value, gibbs } = stage.first();
      return policy.map((law, s) => new Stencil(stage.solver(), value, law, () => gibbs()[s], z));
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
