import type { Mixture } from '../problem/mdp.js';
import { integral, type Grid } from './grid.js';

/** A probability density of the action, at the nodes of a grid. Its score is the gradient of its logarithm. */
export interface Law {
  readonly grid: Grid;
  readonly density: Float64Array;
  readonly logDensity: Float64Array;
  score(): readonly Float64Array[];
}

/** int f(a) p(a) da, where 0 log 0 = 0. */
export function expectation({ grid, density }: Law, f: (i: number) => number): number {
  return integral(grid, (i) => (density[i] > 0 ? f(i) * density[i] : 0));
}

export const normalDensity = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** A weighted sum of Gaussians, each with independent coordinates. */
export function gaussianMixture(grid: Grid, parts: Mixture): Law {
  const density = sumOf(grid, parts);
  const score = (): Float64Array[] =>
    grid.a.map((_, c) => sumOf(grid, parts, c).map((slope, i) => slope / density[i]));
  return { grid, density, logDensity: density.map(Math.log), score };
}

/** The mixture's density, or its derivative along a coordinate. */
function sumOf({ axis, spacing, size, cutOff }: Grid, parts: Mixture, along?: number): Float64Array {
  const total = new Float64Array(size);
  for (const { weight, mean, std } of parts) {
    // The Gaussian is a product of one factor for each coordinate, tabulated from node `first` of the axis on.
    const factors = mean.map((centre, c) => {
      const first = Math.max(0, Math.ceil((centre - cutOff * std[c] - axis[0]) / spacing));
      const heights: number[] = [];
      for (let j = first; j < axis.length && axis[j] <= centre + cutOff * std[c]; j++) {
        const z = (axis[j] - centre) / std[c];
        heights.push((normalDensity(z) / std[c]) * (c === along ? -z / std[c] : 1));
      }
      return { first, heights };
    });
    const addProduct = (c: number, row: number, height: number): void => {
      const { first, heights } = factors[c];
      const start = row * axis.length + first;
      if (c > 0) heights.forEach((factor, j) => addProduct(c - 1, start + j, height * factor));
      else for (let j = 0; j < heights.length; j++) total[start + j] += height * heights[j];
    };
    addProduct(mean.length - 1, 0, weight);
  }
  return total;
}
