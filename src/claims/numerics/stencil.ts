import { supNorm } from '../../base/arrays.js';
import { lazy } from '../../base/lazy.js';
import { gridOn, type Grid } from '../../engine/grid/grid.js';
import type { Law, Values } from '../../engine/law.js';
import { marginals } from '../../engine/moments.js';
import { logDensityOn } from '../../engine/measures.js';
import type { Solver } from '../../engine/solver.js';
import { magnification, noiseIn, SAMPLE_ROUND_OFF, slopeOf, STENCIL_RADIUS, stepAt } from './differences.js';

/** A function of the action, by node of a stencil. */
export type Field = (node: number) => number;

/** The direction along which vectors are compared. No two axes count alike. */
const DIRECTION = [1, -0.6, 0.35];

/** One state's densities and action value, on a tiny grid around one action. */
export class Stencil {
  readonly grid: Grid;
  readonly centre: number;
  readonly Q: Float64Array;
  readonly logPi: Float64Array;
  readonly logP = lazy(() => logDensityOn(this.solver, this.gibbs(), this.grid));

  constructor(
    readonly solver: Solver,
    readonly V: Values,
    law: Law,
    readonly gibbs: () => Law,
    at: number,
  ) {
    const { mean, std } = marginals(law);
    const count = 2 * STENCIL_RADIUS + 1;
    const axes = law.grid.coordinates.map((c, axis) => {
      const spacing = stepAt(solver.resolution.level, law.grid.axes[axis].spacing / 5);
      const first = mean[c] + at * DIRECTION[axis] * std[c] - STENCIL_RADIUS * spacing;
      return { first, spacing, count };
    });
    this.grid = gridOn(law.grid, axes, solver.accuracy);
    this.centre = (this.grid.size - 1) / 2;
    this.Q = solver.actionValue(this.grid, V);
    this.logPi = logDensityOn(this.solver, law, this.grid);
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
    const noise = this.noiseOf(this.Q) + tau * this.noiseOf(this.logPi);
    return Math.max(SAMPLE_ROUND_OFF * size, noise) * magnification(finest) ** order;
  }

  /** The largest noise on a line through the centre. */
  private noiseOf(values: Float64Array): number {
    const lines = this.grid.axes.map(({ count, stride }) =>
      Float64Array.from({ length: count }, (_, j) => values[this.centre + (j - STENCIL_RADIUS) * stride]),
    );
    return Math.max(...lines.map(noiseIn));
  }
}
