import { dot } from '../base/arrays.js';
import { type Partition, totalByState } from '../problem/blocks.js';
import type { Field } from './grid/field.js';
import type { Grid } from './grid/grid.js';
import type { Gaussians, Law, Policy, Values } from './law.js';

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
  return dot(mass, grid.reward.value) + grid.shift;
}

/** The mean over the grid of the squared norm of a vector field. */
export function meanSquareOf(mass: Float64Array, field: readonly Float64Array[]): number {
  let total = 0;
  for (const part of field) for (let i = 0; i < mass.length; i++) total += mass[i] * part[i] * part[i];
  return total;
}

/** The mean square distance of some values at the nodes from their mean. */
export function varianceOf(mass: Float64Array, values: Float64Array, mean: number): number {
  let total = 0;
  for (let i = 0; i < mass.length; i++) total += mass[i] * (values[i] - mean) * (values[i] - mean);
  return total;
}

/** In each state, the square root of E|f|^4, for a vector field f that is given on the grid of each block. */
export function fourthMoments(partition: Partition, policy: Policy, fieldOf: (law: Law) => Field): Values {
  const [means, variances] = [new Float64Array(policy.length), new Float64Array(policy.length)];
  policy.forEach((law, block) => {
    const field = fieldOf(law);
    const squares = law.mass.map((_, i) => field.reduce((total, part) => total + part[i] ** 2, 0));
    means[block] = dot(law.mass, squares);
    variances[block] = meanSquareOf(law.mass, [squares]) - means[block] ** 2;
  });
  const variance = totalByState(partition, variances);
  return totalByState(partition, means).map((mean, s) => Math.sqrt(mean ** 2 + variance[s]));
}

/** A mean and a standard deviation, by action coordinate. */
export interface Marginals {
  readonly mean: number[];
  readonly std: number[];
}

/** Those of every coordinate, in each state. */
export function marginalsByState({ blocks, byState }: Partition, policy: Policy): Marginals[] {
  const ofBlocks = policy.map(marginals);
  return byState.map((own) => {
    const [mean, std]: number[][] = [[], []];
    for (const { index, copies } of own)
      for (const copy of copies)
        blocks[index].coordinates.forEach((c, j) => {
          mean[copy[j]] = ofBlocks[index].mean[c];
          std[copy[j]] = ofBlocks[index].std[c];
        });
    return { mean, std };
  });
}

/** The law that holds one coordinate in a state, and the coordinate that stands for it there. */
export function lawOf(
  { blocks, byState }: Partition,
  policy: Policy,
  s: number,
  coordinate: number,
): { law: Law; coordinate: number } {
  for (const { index, copies } of byState[s]) {
    const copy = copies.find((coordinates) => coordinates.includes(coordinate));
    if (copy) return { law: policy[index], coordinate: blocks[index].coordinates[copy.indexOf(coordinate)] };
  }
  throw new RangeError(`There is no action coordinate ${coordinate}.`);
}

/** Those of a law's own coordinates. The arrays have holes at all others. */
export function marginals({ grid, mass, gaussians }: Law): Marginals {
  const [mean, std]: number[][] = [[], []];
  for (const group of gaussians) {
    for (const c of group.coordinates) [mean[c], std[c]] = [group.mean, Math.sqrt(group.variance)];
  }
  grid.coordinates.forEach((c, axis) => {
    mean[c] = dot(mass, grid.points[axis]);
    std[c] = Math.sqrt(varianceOf(mass, grid.points[axis], mean[c]));
  });
  return { mean, std };
}

/** Masses on a grid, added up over all axes but the first. */
export function firstMarginal(mass: Float64Array, { axes: [{ count, stride }] }: Grid): Float64Array {
  const marginal = new Float64Array(count);
  for (let i = 0; i < mass.length; i++) marginal[Math.floor(i / stride)] += mass[i];
  return marginal;
}
