import { largest, sum } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import { type Jet, jetOf, readJet } from '../../formula/intervals/enclose.js';
import { evaluateWithGrowth } from '../../formula/intervals/growth.js';
import { abs, type Interval, magnitude, point, REALS, sub } from '../../formula/intervals/interval.js';
import { Tape } from '../../formula/intervals/tape.js';
import { criticsReward, type Row, type State, termsOf, usedCoordinates } from '../../problem/mdp.js';
import { type Budget, INTERVAL_WORK } from '../budget.js';
import { type Box, modelOf, type Site } from '../grid/grid.js';

/** What a state's formulas can be over a box of actions. Like a grid, it leaves out the site's `shift`. */
export interface Bounds {
  readonly reward: Interval;
  /** The reward with the critic's error: the function whose gradient pushes. */
  readonly potential: Interval;
  /** For each axis, d/da of r + sum_s' V(s') p(s' | s, a): the drift without the penalty's part. */
  readonly push: readonly Interval[];
  /** The most of that which comes from the transitions. */
  readonly steering: readonly number[];
}

interface Ranges {
  readonly used: readonly number[];
  readonly reward: Interval;
  /** The potential, then the row's terms. */
  readonly jets: readonly Jet<Interval>[];
}

/** A state's formulas on a tape, and how to read their ranges off an evaluation of it. */
function programFor(state: State): { tape: Tape; read: (ranges: readonly Interval[]) => Ranges } {
  const [tape, used] = [new Tape(), usedCoordinates(state)];
  const jets = [criticsReward(state), ...termsOf(state.row)].map((term) =>
    jetOf(tape, tape.record(term), used, 1),
  );
  const reward = tape.record(state.reward);
  return {
    tape,
    read: (ranges) => ({ used, reward: ranges[reward], jets: jets.map((jet) => readJet(jet, ranges)) }),
  };
}

const programOf = memoised(programFor);

/** Most states are asked for nothing else, so their tapes, which are large, are not kept for this. */
const everywhereIn = memoised((state: State): Ranges => {
  const { tape, read } = programFor(state);
  return read(rangesEverywhere(tape, usedCoordinates(state)));
});

function rangesOver(state: State, box: readonly Interval[]): Ranges {
  const { tape, read } = programOf(state);
  return read(tape.evaluate({ box }));
}

/** The work of one call of `boundsOver`. Reading off the bounds costs about as much as 20 operations. */
export const workOfBounds = (site: Site): number =>
  INTERVAL_WORK * (20 + programOf(modelOf(site)).tape.instructions.length);

/** Interval bounds over a box, or without one over all actions, for any V whose oscillation is at most `span`. */
export function boundsOver(site: Site, span: number, box?: Box): Bounds {
  const [state, { coordinates }] = [modelOf(site), site];
  const { used, reward, jets } = box
    ? rangesOver(
        state,
        boxAlong(coordinates, (axis) => box[axis]),
      )
    : everywhereIn(state);
  const [potential, ...terms] = jets;
  const axes = coordinates.map((c) => used.indexOf(c));
  const steering = axes.map((axis) =>
    axis < 0 || span === 0 ? 0 : span * steeringOf(state.row, terms, axis),
  );
  const push = axes.map((axis, i) => {
    const { lo, hi } = axis < 0 ? point(0) : potential.gradient[axis];
    return { lo: lo - steering[i], hi: hi + steering[i] };
  });
  return { reward, potential: potential.value, push, steering };
}

/** A bound on the norm of the reward's Hessian over all actions: the less of Gershgorin's and Frobenius's. */
export const curvatureBound = memoised((state: State): number => {
  const [tape, used] = [new Tape(), usedCoordinates(state)];
  const jet = jetOf(tape, tape.record(criticsReward(state)), used, 2);
  const rows = readJet(jet, rangesEverywhere(tape, used)).hessian.map((row) =>
    Float64Array.from(row, magnitude),
  );
  return Math.min(largest([0, ...rows.map(sum)]), Math.hypot(...rows.flatMap((row) => [...row])));
});

function rangesEverywhere(tape: Tape, used: readonly number[]): Interval[] {
  return evaluateWithGrowth(tape, { box: boxAlong(used, () => REALS) }).ranges;
}

function boxAlong(coordinates: readonly number[], side: (axis: number) => Interval): Interval[] {
  const box: Interval[] = [];
  coordinates.forEach((c, axis) => (box[c] = side(axis)));
  return box;
}

/** A bound on |d/da sum_s' V(s') p(s' | s, a)| for a V whose oscillation is 1. */
function steeringOf(row: Row, terms: readonly Jet<Interval>[], axis: number): number {
  if (row.kind === 'probabilities')
    return terms.reduce((total, { gradient }) => total + magnitude(gradient[axis]), 0);
  if (row.kind === 'binned') {
    const [{ value, gradient }] = terms;
    const z = abs(sub(value, { lo: row.edges[0], hi: row.edges[row.edges.length - 1] })).lo / row.std;
    return times(Math.exp((-z * z) / 2) / (row.std * Math.sqrt(2 * Math.PI)), magnitude(gradient[axis]));
  }
  // The derivative is the covariance of V with the logits' slopes, and p (1 - p) is at most 1/4.
  const top = terms.reduce((best, logit) => (logit.value.lo > best.value.lo ? logit : best));
  const others = terms.filter((logit) => logit !== top);
  const slopes = others.map(({ gradient }) => magnitude(sub(gradient[axis], top.gradient[axis])));
  const shares = others.map(({ value }) => Math.min(1 / 4, Math.exp(value.hi - top.value.lo)));
  const byShare = shares.reduce((total, share, j) => total + times(share, slopes[j]), 0);
  return Math.min(byShare, largest([0, ...slopes]) / 2);
}

/** A product in which 0 times an unbounded factor is 0. */
export const times = (x: number, y: number): number => (x === 0 || y === 0 ? 0 : x * y);

/** An action, with the bounds at that one point. */
export interface Sample extends Bounds {
  readonly action: readonly number[];
}

export function sampleAt(site: Site, span: number, action: readonly number[]): Sample {
  return { action, ...boundsOver(site, span, action.map(point)) };
}

/**
 * Branch and bound for an action where `size` is more than twice `known`, such as a spike between samples.
 * Intervals only guide the search, since over a wide box they can be too large by any factor.
 */
export function findSpike(
  site: Site,
  span: number,
  whole: Box,
  size: (bounds: Bounds) => number,
  known: number,
  splitsPerAxis: number,
  budget: Budget,
): Sample | undefined {
  const cellOf = (box: Box): { box: Box; bound: number } => ({
    box,
    bound: size(boundsOver(site, span, box)),
  });
  budget.spend(workOfBounds(site));
  const open = [cellOf(whole)];
  let spike: Sample | undefined;
  for (let split = 0; split < splitsPerAxis * whole.length; split++) {
    const bounds = open.map(({ bound }) => bound);
    const [{ box, bound }] = open.splice(bounds.lastIndexOf(largest(bounds)), 1);
    if (!(bound > 2 * known)) break;
    budget.spend(3 * workOfBounds(site));
    const middle = box.map(({ lo, hi }) => (lo + hi) / 2);
    const sample = sampleAt(site, span, middle);
    if (size(sample) > known) [spike, known] = [sample, size(sample)];
    const shares = box.map(({ lo, hi }, axis) => (hi - lo) / (whole[axis].hi - whole[axis].lo));
    const axis = shares.indexOf(largest(shares));
    open.push(
      cellOf(box.with(axis, { lo: box[axis].lo, hi: middle[axis] })),
      cellOf(box.with(axis, { lo: middle[axis], hi: box[axis].hi })),
    );
  }
  return spike;
}
