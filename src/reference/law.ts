import type { Mixture } from '../problem/mdp.js';
import { integral, type Grid } from './grid.js';

/** A probability density of the action, at the nodes of a grid. */
export interface Law {
  readonly grid: Grid;
  readonly density: Float64Array;
  readonly logDensity: Float64Array;
  /** The gradient of the log-density. */
  score(): readonly Float64Array[];
}

type Gaussian = Mixture[number];

/** A Gaussian is cut off at this many standard deviations, where it is 5e-27 of its peak. */
export const CUT_OFF = 11;

export const normalDensity = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** int f(a) p(a) da, where 0 log 0 = 0. */
export function expectation({ grid, density }: Law, f: (i: number) => number): number {
  return integral(grid, (i) => (density[i] > 0 ? f(i) * density[i] : 0));
}

/** The sum of `count` weighted Gaussians. */
export function gaussianMixture(grid: Grid, count: number, part: (j: number) => Gaussian): Law {
  const sum = (derivativeAlong?: number): Float64Array => {
    const total = new Float64Array(grid.size);
    for (let j = 0; j < count; j++) addGaussian(total, grid, part(j), derivativeAlong);
    return total;
  };
  const density = sum();
  const score = (): Float64Array[] => grid.a.map((_, c) => sum(c).map((slope, i) => slope / density[i]));
  return { grid, density, logDensity: density.map(Math.log), score };
}

/** Adds a Gaussian's density, or a partial derivative of it: a product of one factor for each coordinate. */
function addGaussian(total: Float64Array, grid: Grid, { weight, mean, std }: Gaussian, along?: number): void {
  const { axis, spacing } = grid;
  const factors = mean.map((centre, c) => {
    const first = Math.max(0, Math.ceil((centre - CUT_OFF * std[c] - axis[0]) / spacing));
    const heights: number[] = [];
    for (let j = first; j < axis.length && axis[j] <= centre + CUT_OFF * std[c]; j++) {
      const z = (axis[j] - centre) / std[c];
      heights.push((normalDensity(z) / std[c]) * (c === along ? -z / std[c] : 1));
    }
    return { first, heights };
  });
  const spread = (c: number, row: number, height: number): void => {
    const { first, heights } = factors[c];
    const start = row * axis.length + first;
    if (c > 0) heights.forEach((factor, j) => spread(c - 1, start + j, height * factor));
    else for (let j = 0; j < heights.length; j++) total[start + j] += height * heights[j];
  };
  spread(mean.length - 1, 0, weight);
}
