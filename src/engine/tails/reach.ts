/**
 * Where update (16) can take an action whose start and noise stay within z standard deviations.
 *
 * Write the action as a point of a box, the core, plus its distance from the core. Let the penalty shrink that distance,
 * and let it take all the noise: it is then at most an Ornstein-Uhlenbeck process, whose variance is known. The rest of
 * the drift moves the core's faces, with no noise. This is the comparison principle for a reflected process.
 */
import { largest } from '../../base/arrays.js';
import { type Interval, magnitude, point, sub } from '../../formula/intervals/interval.js';
import type { Budget } from '../budget.js';
import type { Box, Site } from '../grid/grid.js';
import { linearSteps } from '../linear-steps.js';
import { type Bounds, findSpike, type Sample, sampleAt, workOfBounds } from './bounds.js';

/** The part of a run that a bound must cover. An eta of 0 is the flow. */
export interface Horizon {
  readonly eta: number;
  readonly time: number;
  /** gamma times the largest oscillation of a V that drove them. */
  readonly span: number;
  /** The mass that round-off may have misplaced along the way. */
  readonly misplaced: number;
}

/** One Gaussian of a start, along the axes of a site. */
export interface Part {
  readonly mean: readonly number[];
  readonly std: readonly number[];
}

/** Samples of a box that holds the action throughout. If the formulas overflow on the way, of the box where they did. */
export interface Reach {
  readonly samples: readonly Sample[];
  readonly overflows: boolean;
}

/** Beyond this z, no size that a double can hold makes up for the chance exp(-z^2/2). */
export const DEEPEST = 40;
/**
 * The splits of a search for a spike, for each axis: enough for a feature that is 1e-7 of a box wide. Beyond DEEPEST
 * only the order of growth matters, and a few splits find the directions that the lattice lacks.
 */
const splitsAt = (z: number): number => (z > DEEPEST ? 4 : 24);

/** Many small steps are taken at once, until a face has moved by this share of the box. */
const STRIDE = 0.03;
/** A box that has grown by e^45 and still grows is taken to have no bound. */
const MOST_STRIDES = 1500;

/** For any number of steps, and the flow. */
export function reachByCore(site: Site, part: Part, horizon: Horizon, z: number, budget: Budget): Reach {
  const { eta, time, span } = horizon;
  const margins = part.std.map((std) => z * widestStd(site, std, horizon));
  let core: Box = part.mean.map(point);
  for (let strides = 0, left = time; ; strides++) {
    const box = core.map(({ lo, hi }, axis) => ({ lo: lo - margins[axis], hi: hi + margins[axis] }));
    const reach = sampleBox(site, span, box, core, splitsAt(z), budget);
    if (reach.overflows || left <= eta / 2) return reach;
    if (strides === MOST_STRIDES) return { ...reach, overflows: true };
    const speeds = core.map((side, axis) => faceSpeeds(site, reach.samples, axis, side, eta));
    const growth = largest(
      speeds.map(({ lo, hi }, axis) => Math.max(-lo, hi) / (box[axis].hi - box[axis].lo)),
    );
    if (growth <= 0) return reach;
    const elapsed = Math.max(eta, Math.min(left, STRIDE / growth));
    core = core.map((side, axis) => pushedOut(side, elapsed * speeds[axis].lo, elapsed * speeds[axis].hi));
    left -= elapsed;
  }
}

/** With each step's noise at its worst. That is the better bound for a few steps of a steep drift. */
export function reachByStep(
  site: Site,
  { mean, std }: Part,
  { eta, time, span }: Horizon,
  z: number,
  budget: Budget,
): Reach {
  const noise = z * Math.sqrt(2 * site.mdp.tau * eta);
  let box: Box = mean.map((centre, axis) => ({ lo: centre - z * std[axis], hi: centre + z * std[axis] }));
  for (let left = Math.round(time / eta); ; left--) {
    const reach = sampleBox(site, span, box, box, splitsAt(z), budget);
    if (reach.overflows || left === 0) return reach;
    box = box.map((side, axis) => {
      const { lo, hi } = faceSpeeds(site, reach.samples, axis, side, eta);
      return pushedOut(side, eta * lo - noise, eta * hi + noise);
    });
  }
}

/** The largest standard deviation, up to a horizon, under the drift -beta a. */
export function widestStd({ mdp: { tau, beta } }: Site, std: number, { eta, time }: Horizon): number {
  const { shrink, noiseTime } = linearSteps(beta, eta, time);
  return Math.max(std, Math.sqrt((shrink * std) ** 2 + 2 * tau * noiseTime));
}

/** Faces only move outward, so that the last box holds all earlier ones. */
const pushedOut = ({ lo, hi }: Interval, down: number, up: number): Interval => ({
  lo: lo + Math.min(0, down),
  hi: hi + Math.max(0, up),
});

/** How fast the two faces of a core must move along an axis to keep up with a step from every sample. */
function faceSpeeds(
  { mdp: { beta } }: Site,
  samples: readonly Sample[],
  axis: number,
  core: Interval,
  eta: number,
): Interval {
  let [lo, hi] = [Infinity, -Infinity];
  for (const { action, push } of samples) {
    const a = action[axis];
    const nearest = Math.max(core.lo, Math.min(core.hi, a));
    const distance = a - nearest;
    const speed = (face: number, side: number, pushed: number): number => {
      // What is left of the distance after a step need not be made up by the face that it points beyond.
      const isBeyond = side * (1 - eta * beta) * distance > 0;
      const from = isBeyond ? nearest : a;
      return pushed - beta * from + (from === face ? 0 : (from - face) / eta);
    };
    lo = Math.min(lo, speed(core.lo, -1, push[axis].lo));
    hi = Math.max(hi, speed(core.hi, 1, push[axis].hi));
  }
  return { lo, hi };
}

/** Samples a box on its faces, on those of its core and in the middle, and at any spike in the reward or the push. */
function sampleBox(site: Site, span: number, box: Box, core: Box, splits: number, budget: Budget): Reach {
  const { tau, beta } = site.mdp;
  const lattice = box.reduce<number[][]>(
    (actions, side, axis) => {
      const { lo, hi } = core[axis];
      const stops = [...new Set([(lo + hi) / 2, lo, hi, side.lo, side.hi])];
      return actions.flatMap((action) => stops.map((a) => [...action, a]));
    },
    [[]],
  );
  budget.spend(lattice.length * workOfBounds(site));
  const samples = lattice.map((action) => sampleAt(site, span, action));
  const [middle] = samples;
  const sizes = [
    ({ reward }: Bounds): number => tau + magnitude(sub(reward, middle.reward)),
    ({ push }: Bounds): number => Math.sqrt(tau * beta) + largest(push.map(magnitude)),
  ];
  for (const size of sizes) {
    const known = largest(samples.map(size));
    if (!(known < Infinity) || !box.every((side) => magnitude(side) ** 2 < Infinity))
      return { samples, overflows: true };
    const spike = findSpike(site, span, box, size, known, splits, budget);
    if (spike && size(spike) < Infinity) samples.push(spike);
  }
  return { samples, overflows: false };
}
