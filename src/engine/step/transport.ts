import { largest, scale } from '../../base/arrays.js';
import { getOrAdd } from '../../base/lazy.js';
import type { Accuracy } from '../accuracy.js';
import type { Axis } from '../grid/axis.js';
import type { Box, Grid } from '../grid/grid.js';
import type { Law } from '../law.js';
import type { Move, Smooth } from '../move.js';
import { Workspace } from '../workspace.js';
import {
  evenFilter,
  type Filter,
  type Fourier,
  fourierOfLength,
  type Gain,
  transformLength,
} from './filter.js';
import { type Gridded, Gridding, writeCentres } from './gridding.js';
import { deconvolutionGain, heatGain, kernelsFor, planFor } from './plan.js';
import { sweeper } from './sweep.js';

/** The kernels and filters for moves of one variance from one grid to another. */
interface Prepared {
  readonly from: Grid['axes'];
  readonly to: Grid['axes'];
  readonly variance: number;
  readonly smooth: Smooth | undefined;
  readonly apply: (mass: Float64Array, move: Move) => Gridded;
}

/** Applies moves to densities. Each solver has its own, and no buffer of it is ever part of a result. */
export class Transport {
  /** By a grid's axes, which like states share, the last move from it to itself. The next is likely to have the same variance. */
  private readonly lastMoves = new WeakMap<Grid['axes'], Prepared>();
  /** The last move between two grids, which a like state may make next. */
  private lastChange?: Prepared;
  private readonly transforms = new Map<number, Fourier>();
  private readonly workspace = new Workspace();

  constructor(readonly accuracy: Accuracy) {}

  /** The masses of A' on a grid, by 8.2(v), or undefined if too much of it falls outside. */
  apply({ grid, mass }: Law, asked: Move, target: Grid): Float64Array | undefined {
    if (target.axes.length === 0) return mass;
    const move = withFactors(asked);
    const { variance, smooth } = move;
    const from = grid.axes,
      to = target.axes;
    let prepared = from === to ? this.lastMoves.get(from) : this.lastChange;
    if (
      prepared?.from !== from ||
      prepared.to !== to ||
      prepared.variance !== variance ||
      prepared.smooth?.isFlow !== smooth?.isFlow
    ) {
      prepared = { from, to, variance, smooth, apply: this.prepare(grid, target, move) };
      if (from === to) this.lastMoves.set(from, prepared);
      else this.lastChange = prepared;
    }
    const moved = prepared.apply(mass, move);
    return Math.abs(moved.outside) < this.accuracy.tail ? scale(moved.mass, 1 / moved.total) : undefined;
  }

  private prepare(source: Grid, target: Grid, { variance, smooth }: Move): Prepared['apply'] {
    const { accuracy, workspace } = this;
    const plans = target.axes.map(({ spacing }, axis) =>
      planFor(source.axes[axis].spacing, spacing, variance, smooth, accuracy),
    );
    const kernels = kernelsFor(plans, target.axes, source.size, smooth, accuracy);
    if (plans.length > 1 && plans.every(({ interpolates }) => interpolates)) {
      const split = smooth?.isFlow === true && source.axes === target.axes;
      return sweeper(source.axes, target.axes, plans, kernels, split, workspace, (axis, gain) =>
        this.filter(axis, gain),
      );
    }
    const gridding = new Gridding(target.axes, kernels);
    const filters: Filter[] = [];
    plans.forEach((plan, axis) => {
      const gain: Gain = (frequency) => deconvolutionGain(plan, frequency) * heatGain(plan, frequency);
      if (!plan.direct) filters.push(this.filter(gridding.axes[axis], gain));
    });
    const centres = plans.map((_, axis) => workspace.array(1 + axis, source.size));
    const { arena, size } = target;
    const work = workspace.array(0, gridding.size);
    return (mass, { drift, eta }) => {
      for (let axis = 0; axis < plans.length; axis++)
        writeCentres(source.points[axis], drift[axis], eta, target.axes[axis], centres[axis]);
      return gridding.apply({ mass, centres }, filters, work, arena.zeros(size));
    };
  }

  private filter(axis: Axis, gain: Gain): Filter {
    const length = transformLength(axis);
    return evenFilter(
      axis,
      gain,
      getOrAdd(this.transforms, length, () => fourierOfLength(length)),
    );
  }
}

function withFactors(move: Move): Move {
  const { drift, eta, variance, smooth } = move;
  return smooth
    ? { drift, eta: eta * smooth.driftFactor, variance: variance * smooth.noiseFactor, smooth }
    : move;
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
