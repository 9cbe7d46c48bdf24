import { sum, supNorm } from '../../base/arrays.js';
import type { GaussianKernel } from './gaussian.js';
import type { Gridded } from './gridding.js';
import { type Filter, type Gain, transformLength } from './filter.js';
import { axesOf, type Axis, padded, sizeOf } from '../grid/axis.js';
import type { Move } from '../move.js';
import { deconvolutionGain, heatGain, type Plan } from './plan.js';

/** Moving every line along one axis. Values are indexed as [outer][node][inner]; earlier axes have already moved. */
interface Pass {
  readonly from: Axis;
  readonly to: Axis;
  readonly outer: number;
  readonly kernel: GaussianKernel;
  /** The length of the lines that `filter` takes. */
  readonly period: number;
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
    // The filter is periodic, so the two margins can share their nodes.
    const period = 2 * transformLength({ ...line, count: line.count - kernels[axis].radius });
    return {
      from: source[axis],
      to: target[axis],
      outer: sizeOf(target.slice(0, axis)),
      kernel: kernels[axis],
      period,
      filter: evenFilter(
        { ...line, count: period },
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
    let drifts = drift;
    for (const pass of passes) {
      const [along, ...later] = drifts;
      const before = mass;
      mass = moveLines(pass, before, before, along, eta);
      drifts = later.map((rest) => {
        if (split) return rest;
        const longest = supNorm(rest);
        if (longest === 0) return new Float64Array(mass.length);
        const weighted = new Float64Array(rest.length);
        for (let i = 0; i < rest.length; i++) weighted[i] = rest[i] * before[i];
        const carried = moveLines(pass, weighted, before, along, eta);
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

/** Moves values by eta times `drift` along a pass's axis. The masses at the same nodes decide how many taps matter. */
function moveLines(
  { from, to, outer, kernel, period, filter }: Pass,
  values: Float64Array,
  mass: Float64Array,
  drift: Float64Array,
  eta: number,
): Float64Array {
  const { stride, count } = from;
  const [offset, pitch, perDrift] = [from.first - to.first, from.spacing, eta].map(
    (length) => length / to.spacing,
  );
  const [lineMass, centres] = [new Float64Array(count), new Float64Array(count)];
  const lineValues = values === mass ? lineMass : new Float64Array(count);
  const moved = new Float64Array(outer * to.count * stride);
  const { radius } = kernel;
  const line = new Float64Array(Math.max(period, to.count + 2 * radius));
  const matters = (m: number): boolean => Math.abs(m) >= kernel.least;
  const wrapped = line.subarray(0, period);
  for (let block = 0; block < outer; block++) {
    for (let inner = 0; inner < stride; inner++) {
      const start = block * count * stride + inner;
      copyLine(mass, start, stride, lineMass, 0, 1, count);
      if (!lineMass.some(matters)) continue;
      if (values !== mass) copyLine(values, start, stride, lineValues, 0, 1, count);
      copyLine(drift, start, stride, centres, 0, 1, count);
      for (let j = 0; j < count; j++) centres[j] = offset + j * pitch + perDrift * centres[j];
      kernel.spread(lineValues, lineMass, centres, line.fill(0));
      for (let j = period; j < line.length; j++) line[j - period] += line[j];
      filter(wrapped);
      copyLine(line, radius, 1, moved, block * to.count * stride + inner, stride, to.count);
    }
  }
  return moved;
}

function copyLine(
  source: Float64Array,
  i: number,
  sourceStride: number,
  target: Float64Array,
  j: number,
  targetStride: number,
  count: number,
): void {
  for (let n = 0; n < count; n++) target[(j + n * targetStride) | 0] = source[(i + n * sourceStride) | 0];
}
