import { scale, sum, supNorm } from '../../base/arrays.js';
import type { GaussianKernel } from './gaussian.js';
import type { Gridded } from './gridding.js';
import type { Filter, Gain } from './filter.js';
import { axesOf, type Axis, padded, sizeOf } from '../grid/axis.js';
import type { Move } from '../move.js';
import { deconvolutionGain, heatGain, type Plan } from './plan.js';

/** Moving every line along one axis. Values are indexed as [outer][node][inner]; earlier axes have already moved. */
interface Pass {
  readonly from: Axis;
  readonly to: Axis;
  readonly outer: number;
  readonly kernel: GaussianKernel;
  readonly filter: Filter;
}

/**
 * A small move in two or three dimensions, one axis at a time. That needs far fewer taps, and no filter amplifies
 * another's round-off. It is exact: the displacement along the later axes is transported with each mass, and the
 * noise is added only after the last axis.
 * With `split` it is Lie splitting instead: a whole step along each axis in turn, which is right to first order.
 */
export function sweeper(
  source: readonly Axis[],
  target: readonly Axis[],
  plans: readonly Plan[],
  kernels: readonly GaussianKernel[],
  split: boolean,
  evenFilter: (axis: Axis, gain: Gain) => Filter,
): (mass: Float64Array, move: Move) => Gridded {
  const firstNoisy = split ? 0 : target.length - 1;
  const passes = plans.map((plan, axis): Pass => {
    const [line] = axesOf([padded(target[axis], kernels[axis].radius)]);
    return {
      from: source[axis],
      to: target[axis],
      outer: sizeOf(target.slice(0, axis)),
      kernel: kernels[axis],
      filter: evenFilter(
        line,
        (frequency) =>
          deconvolutionGain(plan, frequency) * (axis >= firstNoisy ? heatGain(plan, frequency) : 1),
      ),
    };
  });
  const noises = plans
    .slice(0, firstNoisy)
    .map((plan, axis) => evenFilter(target[axis], (frequency) => heatGain(plan, frequency)));

  return (start, { drift, eta }) => {
    let mass = start;
    let shifts = drift.map((b) => scale(b.slice(), eta));
    for (const pass of passes) {
      const [shift, ...later] = shifts;
      const before = mass;
      mass = moveLines(pass, before, before, shift);
      shifts = later.map((rest) => {
        if (split) return rest;
        const longest = supNorm(rest);
        if (longest === 0) return new Float64Array(mass.length);
        for (let i = 0; i < rest.length; i++) rest[i] *= before[i];
        const carried = moveLines(pass, rest, before, shift);
        // Where the mass is only round-off the quotient is arbitrary, and need only stay in range.
        for (let i = 0; i < carried.length; i++)
          carried[i] = Math.max(-2 * longest, Math.min(2 * longest, carried[i] / mass[i] || 0));
        return carried;
      });
    }
    for (const noise of noises) noise(mass);
    const total = sum(mass);
    return { mass, total, outside: sum(start) - total };
  };
}

/** Moves values by `shift` along a pass's axis. The masses at the same nodes decide how many taps matter. */
function moveLines(
  { from, to, outer, kernel, filter }: Pass,
  values: Float64Array,
  mass: Float64Array,
  shift: Float64Array,
): Float64Array {
  const { stride } = from;
  const perNode = 1 / to.spacing;
  const [lineValues, lineMass, centres] = [
    new Float64Array(from.count),
    new Float64Array(from.count),
    new Float64Array(from.count),
  ];
  const moved = new Float64Array(outer * to.count * stride);
  const line = new Float64Array(to.count + 2 * kernel.radius);
  for (let block = 0; block < outer; block++) {
    for (let inner = 0; inner < stride; inner++) {
      let occupied = false;
      for (let j = 0, i = block * from.count * stride + inner; j < from.count; j++, i += stride) {
        lineValues[j] = values[i];
        lineMass[j] = mass[i];
        centres[j] = (from.first - to.first + j * from.spacing + shift[i]) * perNode;
        occupied ||= Math.abs(mass[i]) >= kernel.least;
      }
      if (!occupied) continue;
      kernel.spread(lineValues, lineMass, centres, line.fill(0));
      filter(line);
      for (let j = 0, i = block * to.count * stride + inner; j < to.count; j++, i += stride)
        moved[i] = line[kernel.radius + j];
    }
  }
  return moved;
}
