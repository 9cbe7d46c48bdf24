import type { Critic } from '../problem/compile-algorithm.js';
import type { Budget } from './budget.js';

/** How finely a `Solver` works. Errors are measured by comparing two levels. */
export interface Resolution {
  /** From -0.6 up; 0 gives about 1e-9 and 1 about 1e-11. The grids of different levels are shifted, never nested. */
  readonly level: number;
  /** Resolve each density itself, not only its integrals: needed for Fisher information and dV/dt. */
  readonly pointwise?: boolean;
  /** False puts every coordinate on the grid, even those that have a closed form. */
  readonly closedForms?: boolean;
  /** True keeps independent blocks of coordinates together on one grid. */
  readonly joint?: boolean;
  readonly budget?: Budget;
  /** What steps follow in place of the true Q. */
  readonly critic?: Critic;
}

/** The tolerances of one level. All shrink with the level, so that comparing two levels shows the error of each. */
export interface Accuracy {
  /** Quadrature errors are held to about exp(-depth). */
  readonly depth: number;
  /** The mass that may lie outside a grid. */
  readonly tail: number;
  /** The mass that one step may drop from the ends of its kernels. */
  readonly cut: number;
  /** Where the nodes lie, as a fraction of the spacing. */
  readonly offset: number;
  readonly pointwise: boolean;
}

/** Round-off in the filters leaves about this much mass outside any grid. */
const LEAST_TAIL = Math.exp(-30);

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export function accuracyOf({ level, pointwise = false }: Resolution): Accuracy {
  const depth = 22 * 1.28 ** level;
  const tail = Math.max(Math.exp(-depth - 1), LEAST_TAIL);
  return { depth, tail, cut: tail / 2, offset: (1.2 + level * GOLDEN_RATIO) % 1, pointwise };
}

/** The standard deviations beyond which a Gaussian has less than some mass. */
export const tailReach = (mass: number): number => Math.sqrt(-2 * Math.log(mass));
