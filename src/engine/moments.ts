import { dot } from '../base/arrays.js';
import type { Grid } from './grid/grid.js';
import type { Gaussians, Law } from './law.js';

/** The sum of a quantity over the coordinates that are in closed form. */
export function overGaussians({ gaussians }: Law, quantity: (gaussian: Gaussians) => number): number {
  let total = 0;
  for (const gaussian of gaussians) total += gaussian.coordinates.length * quantity(gaussian);
  return total;
}

/** E a^2 for one Gaussian coordinate. */
export const meanSquare = ({ mean, variance }: Gaussians): number => mean * mean + variance;

/** E r(s, A), without the penalty. */
export function meanReward({ mass, grid }: Law): number {
  return dot(mass, grid.reward.value);
}

/** The mean over the grid of the squared norm of a vector field. */
export function meanSquareOf(mass: Float64Array, field: readonly Float64Array[]): number {
  let total = 0;
  for (const part of field) for (let i = 0; i < mass.length; i++) total += mass[i] * part[i] * part[i];
  return total;
}

/** The mean and standard deviation of each action coordinate. */
export function marginals({ grid, mass, gaussians }: Law): { mean: number[]; std: number[] } {
  const [mean, std]: number[][] = [[], []];
  for (const group of gaussians) {
    for (const c of group.coordinates) [mean[c], std[c]] = [group.mean, Math.sqrt(group.variance)];
  }
  grid.coordinates.forEach((c, axis) => {
    mean[c] = dot(mass, grid.points[axis]);
    std[c] = Math.sqrt(meanSquareOf(mass, [grid.points[axis].map((a) => a - mean[c])]));
  });
  return { mean, std };
}

/** Masses on a grid, added up over all axes but the first. */
export function firstMarginal(mass: Float64Array, { axes: [{ count, stride }] }: Grid): Float64Array {
  const marginal = new Float64Array(count);
  for (let i = 0; i < mass.length; i++) marginal[Math.floor(i / stride)] += mass[i];
  return marginal;
}
