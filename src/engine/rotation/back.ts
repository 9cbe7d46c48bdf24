// The law of an action coordinate, from a policy that is held in rotated ones.
import { addScaled, dot, largest, smallest, sum } from '../../base/arrays.js';
import type { Bellman } from '../bellman.js';
import type { Policy } from '../law.js';
import { type Marginals, varianceOf } from '../moments.js';
import type { Curve } from '../result.js';
import type { Sparse } from './affine.js';
import type { RotatedState, Rotation } from './rotate.js';

/** A sum of independent variables: one Gaussian, and some that take a value at each node of a grid. */
interface Sum {
  mean: number;
  variance: number;
  /** `spacing` is the largest step in the value from a node to its neighbour. */
  readonly onGrids: { mass: Float64Array; values: Float64Array; spacing: number }[];
}

const CURVE_POINTS = 60;
/** A curve goes as far as nodes with this share of the largest mass, and this many deviations of the Gaussian more. */
const VISIBLE = { share: 1e-5, deviations: 4.5 };

const rotationsIn = ({ mdp }: Bellman, s: number): readonly Rotation[] =>
  (mdp.states[s] as RotatedState).rotations ?? [];

/** An old coordinate in the new ones. The idle directions are all alike, so the next of them stands for their share. */
function weightsOf(c: number, { coordinates, directions }: Rotation): Sparse {
  const weights = directions.map((unit) => unit.get(c) ?? 0);
  const rest = Math.sqrt(
    Math.max(
      0,
      weights.reduce((left, weight) => left - weight ** 2, 1),
    ),
  );
  return new Map(
    [...weights, rest].slice(0, coordinates.length).map((weight, j) => [coordinates[j], weight]),
  );
}

function sumOf({ partition: { blocks, byState } }: Bellman, policy: Policy, s: number, weights: Sparse): Sum {
  const total: Sum = { mean: 0, variance: 0, onGrids: [] };
  for (const { index, copies } of byState[s]) {
    const { grid, mass, gaussians } = policy[index];
    for (const copy of copies) {
      const weightOf = (c: number): number => weights.get(copy[blocks[index].coordinates.indexOf(c)]) ?? 0;
      for (const { coordinates, mean, variance } of gaussians)
        for (const weight of coordinates.map(weightOf)) {
          total.mean += weight * mean;
          total.variance += weight ** 2 * variance;
        }
      const along = grid.coordinates.map(weightOf);
      if (!along.some(Boolean)) continue;
      const values = along.reduce(
        (x, weight, axis) => addScaled(x, weight, grid.points[axis]),
        new Float64Array(grid.size) as Float64Array,
      );
      const spacing = largest(along.map((weight, axis) => Math.abs(weight) * grid.axes[axis].spacing));
      total.onGrids.push({ mass, values, spacing });
    }
  }
  return total;
}

/** A state's marginals in the problem's own coordinates, from those in the solver's. */
export function marginalsBack(solver: Bellman, policy: Policy, s: number, own: Marginals): Marginals {
  const [means, stds] = [[...own.mean], [...own.std]];
  for (const rotation of rotationsIn(solver, s))
    for (const c of rotation.coordinates) {
      const total = sumOf(solver, policy, s, weightsOf(c, rotation));
      for (const { mass, values } of total.onGrids) {
        const mean = dot(mass, values);
        total.mean += mean;
        total.variance += varianceOf(mass, values, mean);
      }
      [means[c], stds[c]] = [total.mean, Math.sqrt(total.variance)];
    }
  return { mean: means, std: stds };
}

/**
 * The density of the first action coordinate, to the few digits that a plot needs; undefined if that is not rotated.
 * It is a Fourier series, whose coefficients are products of the summands' characteristic functions.
 */
export function curveBack(solver: Bellman, policy: Policy, s: number): Curve | undefined {
  const rotation = rotationsIn(solver, s).find(({ coordinates }) => coordinates[0] === 0);
  if (!rotation) return undefined;
  const { mean, variance, onGrids } = sumOf(solver, policy, s, weightsOf(0, rotation));
  const reach = VISIBLE.deviations * Math.sqrt(variance);
  let [from, to] = [mean - reach, mean + reach];
  for (const { mass, values } of onGrids) {
    const least = VISIBLE.share * largest(mass);
    const visible = values.filter((_, i) => mass[i] > least);
    [from, to] = [from + smallest(visible), to + largest(visible)];
  }
  const action = Array.from(
    { length: CURVE_POINTS },
    (_, j) => from + ((to - from) * j) / (CURVE_POINTS - 1),
  );
  const density = action.map(() => 1 / (to - from));
  const highest = Math.PI / Math.max(Math.sqrt(variance) / 2, ...onGrids.map(({ spacing }) => spacing));
  for (let base = (2 * Math.PI) / (to - from), k = base; k < highest; k += base) {
    let [size, phase] = [(2 * Math.exp((-variance * k * k) / 2)) / (to - from), k * mean];
    for (const { mass, values } of onGrids) {
      const [re, im] = [Math.cos, Math.sin].map((wave) => sum(values.map((a, i) => mass[i] * wave(k * a))));
      [size, phase] = [size * Math.hypot(re, im), phase + Math.atan2(im, re)];
    }
    action.forEach((a, j) => (density[j] += size * Math.cos(k * a - phase)));
  }
  return { action, density: density.map((p) => Math.max(0, p)) };
}
