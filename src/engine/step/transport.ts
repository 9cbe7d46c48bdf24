import { largest, scale } from '../../base/arrays.js';
import type { Accuracy } from '../accuracy.js';
import { Canvas, type Cloud, type Painted } from './canvas.js';
import { evenFilter } from './filter.js';
import type { Box, Grid } from '../grid/grid.js';
import { bellsFor, carrierGain, heatGain, planFor, type Smooth } from './kernel.js';
import type { Law } from '../law.js';
import { sweeper } from './sweep.js';

/** A' = A + eta * drift(A) + sqrt(variance) * xi, with the drift given at the nodes of the law's grid. */
export interface Move {
  readonly drift: readonly Float64Array[];
  readonly eta: number;
  readonly variance: number;
  readonly smooth?: Smooth;
}

/** A step from a grid to itself, prepared for the next one like it. */
export interface Prepared {
  readonly variance: number;
  readonly smooth: Smooth | undefined;
  readonly apply: (cloud: Cloud) => Painted;
}

/** The masses of A' on a grid, by 8.2(v), or undefined if too much of it falls outside. */
export function transport(
  { grid, mass }: Law,
  move: Move,
  target: Grid,
  accuracy: Accuracy,
): Float64Array | undefined {
  if (target.axes.length === 0) return mass;
  const { drift, eta, variance, smooth } = move;
  let step = grid === target ? grid.lastStep : undefined;
  if (step?.variance !== variance || step.smooth !== smooth) {
    step = { variance, smooth, apply: prepare(grid, target, variance, smooth, accuracy) };
    if (grid === target) grid.lastStep = step;
  }
  const moved = step.apply({ mass, points: grid.points, drift, eta });
  return Math.abs(moved.outside) < accuracy.tail ? scale(moved.mass, 1 / moved.total) : undefined;
}

function prepare(
  source: Grid,
  target: Grid,
  variance: number,
  smooth: Smooth | undefined,
  accuracy: Accuracy,
): (cloud: Cloud) => Painted {
  const plans = target.axes.map(({ spacing }, axis) =>
    planFor(source.axes[axis].spacing, spacing, variance, smooth, accuracy),
  );
  const bells = bellsFor(plans, target.axes, source.size, smooth, accuracy);
  if (plans.length > 1 && plans.every(({ interpolates }) => interpolates))
    return sweeper(source.axes, target.axes, plans, bells, smooth === 'flow' && source === target);
  const canvas = new Canvas(target.axes, bells);
  const filters = plans.flatMap((plan, axis) =>
    plan.direct
      ? []
      : [
          evenFilter(
            canvas.axes[axis],
            (frequency) => carrierGain(plan, frequency) * heatGain(plan, frequency),
          ),
        ],
  );
  return (cloud) => canvas.paint(cloud, filters);
}

/** The box that holds all but a negligible share of A'. */
export function reachOf({ grid, mass, logMass }: Law, move: Move, accuracy: Accuracy): Box {
  const floor = Math.log((accuracy.tail * largest(mass)) / 2);
  // Negative masses show the level of the error, which is no reason to widen a grid.
  let mostNegative = 0;
  for (let i = 0; i < mass.length; i++) mostNegative = Math.max(mostNegative, -mass[i]);
  const significant = Math.max(floor, Math.log(2 * mostNegative));
  return grid.axes.map(({ spacing }, axis) => {
    const [a, b] = [grid.points[axis], move.drift[axis]];
    let lo = Infinity,
      hi = -Infinity;
    for (let i = 0; i < a.length; i++) {
      if (logMass[i] <= significant) continue;
      const radius = Math.max(spacing, Math.sqrt(2 * move.variance * (logMass[i] - floor)));
      lo = Math.min(lo, a[i] + move.eta * b[i] - radius);
      hi = Math.max(hi, a[i] + move.eta * b[i] + radius);
    }
    return { lo, hi };
  });
}
