/**
 * A bound on the error in V from the mass that the grids drop, through the reward and the penalty. It is little mass, but it may
 * be the farthest, so the bound is an expected shortfall: the integral of the size of r - beta |a|^2 / 2 over the
 * least likely z, where z counts standard deviations of the start and the noise.
 */
import { largest } from '../../base/arrays.js';
import { magnitude, sub } from '../../formula/intervals/interval.js';
import type { Accuracy } from '../accuracy.js';
import type { Budget } from '../budget.js';
import { droppedMass, entropyOfTail, SAFETY } from '../error-model.js';
import type { Site } from '../grid/grid.js';
import { type Sample, sampleAt, times } from './bounds.js';
import { sizeAddedByAscent, sizeIfBounded, squareOf } from './energy.js';
import { type Horizon, type Part, type Reach, reachByCore, reachByStep } from './reach.js';
import { shortfall } from './shortfall.js';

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

/** A bound within this factor of the entropy's share is not improved further. */
const GOOD_ENOUGH = 100;
/** Up to this many steps are also followed one by one. */
const FEW_STEPS = 4;
/** A smaller eta beta is raised to this, so that an unstable drift shows before its formula overflows. */
const LEAST_STEP = 1e-12;
const ENOUGH_TO_OVERFLOW = 1000;
/** Only this many recent steps count. Mass that left earlier has come back, or lies in a well that pi* also has. */
const MOST_TRIES = 1e6;

/** A bound, which is Infinity where there may be none, and the state that sets it. */
export interface TailError {
  readonly error: number;
  readonly state?: string;
}

/** The bound for every time up to a horizon. */
export function tailError(
  starts: readonly Start[],
  horizon: Horizon,
  accuracy: Accuracy,
  budget: Budget,
): TailError {
  let worst: TailError = { error: 0 };
  for (const start of starts) {
    const { mdp, state, coordinates } = start.site;
    if (coordinates.length === 0) continue;
    const enough = Math.max(GOOD_ENOUGH * entropyOfTail(mdp, accuracy), worst.error) * (1 - mdp.gamma);
    const worth = start.parts.reduce(
      (total, part) => total + boundOfPart(start, part, horizon, accuracy, budget, enough),
      0,
    );
    const error = worth / (1 - mdp.gamma);
    if (error > worst.error) worst = { error, state: state.name };
  }
  return worst;
}

/** What one part's tail adds to a step's reward: the least of several bounds, tried cheapest first. */
function boundOfPart(
  { site, parts }: Start,
  part: StartPart,
  horizon: Horizon,
  accuracy: Accuracy,
  budget: Budget,
  enough: number,
): number {
  const { tau, beta } = site.mdp;
  const heaviest = parts.reduce((best, other) => (other.weight > best.weight ? other : best));
  // A lighter part may be lost whole, and the floor for round-off, which is relative to V, does not cover it.
  const lost =
    horizon.time === 0 && part.isOnGrid
      ? part.weight * accuracy.tail
      : Math.min(SAFETY * part.weight, droppedMass(accuracy) + (part === heaviest ? 0 : horizon.misplaced));
  // The root mean square of z over the rarest mass.
  const z = Math.sqrt(2 + 2 * Math.max(0, Math.log(part.weight / lost)));
  let bound = times(lost, sizeIfBounded(site, part, heaviest.mean, horizon, z));
  if (bound <= enough) return bound;

  const reference = sampleAt(site, 0, heaviest.mean);
  const sizeOf = ({ samples }: Reach): number =>
    tau + largest(samples.map((at) => sizeAt(site, at, reference)));
  const boundWithin = (reachAt: (z: number) => Reach, tries: number): number =>
    shortfall(reachAt, sizeOf, SAFETY * part.weight * site.coordinates.length * tries, lost, tau);
  const steps = horizon.time === 0 ? 0 : Math.round(horizon.time / horizon.eta);
  const atStart = (): number =>
    boundWithin((z) => reachByCore(site, part, { ...horizon, time: 0 }, z, budget), 1);
  if (steps === 0) return Math.min(bound, atStart());

  const added = times(lost, sizeAddedByAscent(site, reference, horizon, z));
  if (added < bound) bound = Math.min(bound, added + atStart());
  const eta = horizon.eta === 0 ? 0 : Math.max(horizon.eta, LEAST_STEP / beta);
  const followed = {
    ...horizon,
    eta,
    time: Math.max(horizon.time, eta * Math.min(steps, ENOUGH_TO_OVERFLOW)),
  };
  // A path has a new chance to pass z at each step, or about z^2 times in a relaxation time.
  const tries = 1 + Math.min(steps, 50 * beta * horizon.time, MOST_TRIES);
  for (const reach of steps <= FEW_STEPS ? [reachByStep, reachByCore] : [reachByCore]) {
    const reachAt = (z: number): Reach => reach(site, part, followed, z, budget);
    if (bound > enough) bound = Math.min(bound, boundWithin(reachAt, tries));
  }
  return bound;
}

/** How far the reward and the penalty are from those at a reference. A reward that overflows is left out. */
function sizeAt({ mdp: { beta } }: Site, { action, reward }: Sample, reference: Sample): number {
  const change = magnitude(sub(reward, reference.reward));
  const penalty = (beta / 2) * Math.abs(squareOf(action) - squareOf(reference.action));
  return Math.min(Number.MAX_VALUE, (change < Infinity ? change : 0) + penalty);
}
