import { sum, supNorm } from '../../base/arrays.js';
import type { GaussianKernel } from './gaussian.js';
import type { Gridded } from './gridding.js';
import { type Filter, type Gain, transformLength } from './filter.js';
import { axesOf, type Axis, padded, sizeOf } from '../grid/axis.js';
import type { Move } from '../move.js';
import type { Workspace } from '../workspace.js';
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
  workspace: Workspace,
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
    // Each array is read only by the pass after the one that wrote it, so two sets take turns.
    const arrayFor = (axis: number, slot: number, size: number): Float64Array =>
      workspace.array(1 + 2 * slot + (axis % 2), size).fill(0);
    let mass = start;
    let drifts = drift;
    for (const [axis, pass] of passes.entries()) {
      const [along, ...later] = drifts;
      const [before, size] = [mass, pass.outer * pass.to.count * pass.from.stride];
      mass = later.length > 0 ? arrayFor(axis, 0, size) : new Float64Array(size);
      moveLines(pass, before, before, along, eta, mass);
      drifts = later.map((rest, j) => {
        if (split) return rest;
        const [longest, carried] = [supNorm(rest), arrayFor(axis, 1 + j, size)];
        if (longest === 0) return carried;
        const weighted = workspace.array(0, rest.length);
        for (let i = 0; i < rest.length; i++) weighted[i] = rest[i] * before[i];
        moveLines(pass, weighted, before, along, eta, carried);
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

/** Moves values by eta times `drift` along a pass's axis, into an array of zeros. The masses at the same nodes decide how many taps matter. */
function moveLines(
  { from, to, outer, kernel, period, filter }: Pass,
  values: Float64Array,
  mass: Float64Array,
  drift: Float64Array,
  eta: number,
  moved: Float64Array,
): void {
  const { stride, count } = from;
  const { radius, least } = kernel;
  const perDrift = eta / to.spacing;
  const [lineMass, centres] = [new Float64Array(count), new Float64Array(count)];
  const lineValues = values === mass ? lineMass : new Float64Array(count);
  const nodes = centres.map((_, j) => (from.first - to.first) / to.spacing + j * (from.spacing / to.spacing));
  const line = new Float64Array(Math.max(period, to.count + 2 * radius));
  const wrapped = line.subarray(0, period);
  for (let block = 0; block < outer; block++) {
    for (let inner = 0; inner < stride; inner++) {
      const start = (block * count * stride + inner) | 0;
      let weight = 0;
      for (let j = 0, i = start; j < count; j++, i = (i + stride) | 0)
        weight += Math.abs((lineMass[j] = mass[i]));
      if (weight < least) continue;
      for (let j = 0, i = start; j < count; j++, i = (i + stride) | 0)
        centres[j] = nodes[j] + perDrift * drift[i];
      if (values !== mass)
        for (let j = 0, i = start; j < count; j++, i = (i + stride) | 0) lineValues[j] = values[i];
      kernel.spread(lineValues, lineMass, centres, line.fill(0));
      for (let j = period; j < line.length; j++) line[j - period] += line[j];
      filter(wrapped);
      for (let j = 0, i = (block * to.count * stride + inner) | 0; j < to.count; j++, i = (i + stride) | 0)
        moved[i] = line[radius + j];
    }
  }
}
