/**
 * What the mass that the grids drop can be worth in V, through the reward and the penalty. It is little mass, but it may
 * be the farthest, so the bound is an expected shortfall: the integral of the size of r - beta |a|^2 / 2 over the
 * least likely z, where z counts standard deviations of the start and the noise.
 */
import { largest } from '../../base/arrays.js';
import { getOrAdd } from '../../base/lazy.js';
import { magnitude, sub } from '../../formula/intervals/interval.js';
import type { Accuracy } from '../accuracy.js';
import { droppedMass, entropyOfTail, SAFETY } from '../error-model.js';
import type { Site } from '../grid/grid.js';
import { linearSteps } from '../linear-steps.js';
import { boundsOver, type Sample, sampleAt, times } from './bounds.js';
import { type Course, type Part, type Reach, reachAtRate, reachByStep, widestStd } from './reach.js';

/** One state's first law, as a mixture. */
export interface Start {
  readonly site: Site;
  readonly parts: readonly StartPart[];
}

interface StartPart extends Part {
  readonly weight: number;
  /** Whether the first grid holds its bulk. */
  readonly isOnGrid: boolean;
}

/** A bound within this factor of the entropy's share is not worth sharpening. */
const GOOD_ENOUGH = 100;
/** The rates of contraction that are tried after beta, as multiples of it. */
const FASTER_RATES = [10, 100];
const FEW_STEPS = 4;
/** Beyond this z, no size that a double can hold makes up for the chance exp(-z^2/2). */
const DEEPEST = 40;
/** At this z the penalty overflows in any units. */
const OVERFLOWING = 1e200;
/** A size whose logarithm grows as a higher power of z than 2 outgrows the chance. The rest is for finite differences. */
const HIGHEST_ORDER = 2.2;
/** Smaller steps are as good as the flow, but a drift that is unstable at all must be so before its formula overflows. */
const LEAST_STEP = 1e-12;
const ENOUGH_TO_OVERFLOW = 1000;
/** Mass that strayed longer ago has come back, or sits in a well that pi* knows of. */
const MOST_TRIES = 1e6;

/** A bound, which is Infinity where there may be none, and the state that sets it. */
export interface TailError {
  readonly error: number;
  readonly state?: string;
}

/** The bound for every time of a course. */
export function tailError(starts: readonly Start[], course: Course, accuracy: Accuracy): TailError {
  let worst: TailError = { error: 0 };
  for (const start of starts) {
    const { mdp, state, coordinates } = start.site;
    if (coordinates.length === 0) continue;
    const enough = Math.max(GOOD_ENOUGH * entropyOfTail(mdp, accuracy), worst.error) * (1 - mdp.gamma);
    const worth = start.parts.reduce(
      (total, part) => total + worthOf(start, part, course, accuracy, enough),
      0,
    );
    const error = worth / (1 - mdp.gamma);
    if (error > worst.error) worst = { error, state: state.name };
  }
  return worst;
}

/** What one part's tail adds to a step's reward: the least of several bounds, tried cheapest first. */
function worthOf(
  { site, parts }: Start,
  part: StartPart,
  course: Course,
  accuracy: Accuracy,
  enough: number,
): number {
  const { tau, beta } = site.mdp;
  const heaviest = parts.reduce((best, other) => (other.weight > best.weight ? other : best));
  // A lighter part may be lost whole, and V is no measure of what round-off takes from it.
  const lost =
    course.time === 0 && part.isOnGrid
      ? part.weight * accuracy.tail
      : Math.min(SAFETY * part.weight, droppedMass(accuracy) + (part === heaviest ? 0 : course.misplaced));
  // The root mean square of z over the rarest mass.
  const z = Math.sqrt(2 + 2 * Math.max(0, Math.log(part.weight / lost)));
  let bound = times(lost, sizeIfBounded(site, part, heaviest.mean, course, z));
  if (bound <= enough) return bound;

  const reference = sampleAt(site, 0, heaviest.mean);
  const sizeOf = ({ samples }: Reach): number =>
    tau + largest(samples.map((at) => sizeAt(site, at, reference)));
  // A path has a new chance to pass z, along each axis, at each step or about z^2 times in a relaxation time.
  const tries = 1 + Math.min(stepsOf(course), 50 * beta * course.time, MOST_TRIES);
  const chances = SAFETY * part.weight * site.coordinates.length * tries;
  for (const reachAt of reachesOf(site, part, course))
    if (bound > enough) bound = Math.min(bound, shortfall(reachAt, sizeOf, chances, lost, tau));
  return bound;
}

const stepsOf = ({ eta, time }: Course): number => (time === 0 ? 0 : Math.round(time / eta));

/** The ways to bound where a part goes, each as a function of z. */
function reachesOf(site: Site, part: Part, asked: Course): ((z: number) => Reach)[] {
  const { beta } = site.mdp;
  const steps = stepsOf(asked);
  const eta = asked.eta === 0 ? 0 : Math.max(asked.eta, LEAST_STEP / beta);
  const course = { ...asked, eta, time: Math.max(asked.time, eta * Math.min(steps, ENOUGH_TO_OVERFLOW)) };
  const faster = steps === 0 ? [] : FASTER_RATES.map((rate) => rate * beta).filter((rate) => rate * eta < 1);
  const atRates = [beta, ...faster].map((rate) => (z: number) => reachAtRate(site, part, course, rate, z));
  return steps > 0 && steps <= FEW_STEPS ? [(z) => reachByStep(site, part, course, z), ...atRates] : atRates;
}

const squareOf = (action: readonly number[]): number => action.reduce((total, a) => total + a * a, 0);

/** How far the reward and the penalty are from those at a reference. A reward that overflows is left out. */
function sizeAt({ mdp: { beta } }: Site, { action, reward }: Sample, reference: Sample): number {
  const change = magnitude(sub(reward, reference.reward));
  const penalty = (beta / 2) * Math.abs(squareOf(action) - squareOf(reference.action));
  return Math.min(Number.MAX_VALUE, (change < Infinity ? change : 0) + penalty);
}

/**
 * The size at z in closed form, from bounds over all actions; Infinity if there are none. The push is the gradient of
 * a bounded function, so it carries an action no farther than that function's oscillation can pay for in penalty,
 * except by overshooting, which acts as further noise.
 */
function sizeIfBounded(site: Site, part: Part, home: readonly number[], course: Course, z: number): number {
  const { beta } = site.mdp;
  const { eta, time, span } = course;
  const { reward, push } = boundsOver(site, span);
  const oscillation = reward.hi - reward.lo;
  const { shrink, noiseTime } = linearSteps(beta, eta, time);
  const squares = part.mean.map((mean, axis) => {
    const force = magnitude(push[axis]);
    const bySlope = times(force, eta * beta <= 1 ? Math.min(time, 1 / beta) : Infinity);
    const byHeight =
      Math.sqrt((2 * (oscillation + span)) / beta) + z * times(force, Math.sqrt(eta * noiseTime));
    const spread = z * widestStd(site, part.std[axis], course, beta);
    return (Math.max(1, Math.abs(shrink)) * Math.abs(mean) + spread + Math.min(bySlope, byHeight)) ** 2;
  });
  const size =
    oscillation +
    (beta / 2) *
      Math.max(
        squares.reduce((x, y) => x + y),
        squareOf(home),
      );
  return Number.isNaN(size) ? Infinity : size;
}

/** The integral of the size over the rarest `mass`, where the chance of passing z is `chances` exp(-z^2/2). */
function shortfall(
  reachAt: (z: number) => Reach,
  sizeOf: (reach: Reach) => number,
  chances: number,
  mass: number,
  tau: number,
): number {
  const known = new Map<number, Reach>();
  const reach = (z: number): Reach => getOrAdd(known, z, () => reachAt(z));
  const size = (z: number): number => sizeOf(reach(z));
  const logChance = (z: number): number => Math.min(Math.log(mass), Math.log(chances) - (z * z) / 2);
  const first = Math.sqrt(2 * Math.log(chances / mass)) || 1e-3;
  if (reach(first).overflows) return Infinity;

  // Doubles end somewhere. What lies beyond is judged by how the size grows just before.
  let [last, beyond] = [first, OVERFLOWING];
  while (beyond > 1.01 * last) {
    const z = Math.sqrt(last) * Math.sqrt(beyond);
    if (reach(z).overflows) beyond = z;
    else last = z;
  }
  const logSize = (z: number): number => 1 + Math.log(size(z)) - Math.log(tau);
  const before = last / 1.05;
  if (Math.max(logSize(last), logSize(beyond)) > logSize(before) * (beyond / before) ** HIGHEST_ORDER)
    return Infinity;

  let total = 0;
  const add = (from: number, to: number): void => {
    const most = Math.exp(logChance(from) + Math.log(size(to)));
    const fall = logChance(from) - logChance(to);
    if (most <= total / 100 || size(to) <= 1.3 * size(from) || to - from < 0.15) {
      total += most * -Math.expm1(-fall);
      return;
    }
    add(from, (from + to) / 2);
    add((from + to) / 2, to);
  };
  const end = Math.min(last, Math.max(first, DEEPEST));
  add(first, end);
  return total + Math.exp(logChance(end) + Math.log(size(last)));
}
