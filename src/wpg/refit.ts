import { UnresolvedError } from '../base/errors.js';
import type { Accuracy } from './accuracy.js';
import { type Box, boxOf, contains, coverBox, type Grid, widen } from './grid.js';
import { Law, sampleLaw } from './law.js';
import { HEADROOM, isFineEnough, refined, type Shape, shapeOf, spacingsFor } from './spacing.js';
import { type Move, reachOf, transport } from './transport.js';

/** One state's step, as the fitting of grids sees it. */
export interface Stepper {
  /** The move that a law on this grid would make. */
  moveOn(grid: Grid): Move;
  /** The next law on a target grid, or undefined if it does not fit there. */
  apply(law: Law, target: Grid): Law | undefined;
}

/** A grid that still serves is kept until it has this many times the nodes of a new one. */
const TOLERATED_WASTE = 1.45;
const MOST_ATTEMPTS = 30;

/** Takes a step onto a grid fitted to its result, so that the grid follows the law as it moves, spreads or narrows. */
export function stepAndRefit(start: Law, stepper: Stepper, accuracy: Accuracy): Law {
  const { law, move, shapes } = resolveSource(start, stepper, accuracy);
  const blurred = shapes.map((shape) => blur(shape, move.variance));
  let spacings = spacingsFor(law.grid, boxOf(law.grid), blurred, accuracy, move.variance);
  let box = reachOf(law, move, accuracy);
  let target = isWorthKeeping(law.grid, box, spacings) ? law.grid : undefined;
  spacings = spacings.map((spacing) => spacing / HEADROOM);
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    target ??= coverBox(law.grid, withRoom(box, law.grid), spacings, accuracy.offset);
    const next = stepper.apply(law, target);
    if (next) {
      const nextShapes = shapeOf(next, accuracy, target === law.grid ? move : stepper.moveOn(target));
      const needed = spacingsFor(target, boxOf(target), nextShapes, accuracy, move.variance);
      if (isFineEnough(target, needed)) return next;
      spacings = refined(target, needed);
    } else box = widen(box, 0.05 * (attempt + 1));
    target = undefined;
  }
  throw new UnresolvedError(`cannot resolve state "${law.grid.state.name}": no grid holds its next policy.`);
}

/**
 * The same law on a grid that can interpolate it, and that has room for a move and a further `margin` (a share
 * of its width), so that steps of any size up to that move can be taken there.
 */
export function withRoomFor(law: Law, move: Move, margin: number, accuracy: Accuracy): Law {
  const { grid, logDensity, gaussians } = law;
  const needed = interpolatingSpacings(law, accuracy).map((spacing) => spacing / HEADROOM);
  let box = widen(reachOf(law, move, accuracy), margin);
  if (isWorthKeeping(grid, box, needed)) return law;
  const spacings = needed.map((spacing) => spacing / HEADROOM ** 2);
  const stay = { ...move, eta: 0, variance: 0, smooth: true };
  for (;;) {
    const target = coverBox(grid, withRoom(box, grid), spacings, accuracy.offset);
    if (logDensity) return sampleLaw(target, logDensity, gaussians);
    const mass = transport(law, stay, target, accuracy);
    if (mass) return new Law(target, mass, gaussians);
    box = widen(box, 0.1);
  }
}

export function interpolatingSpacings(law: Law, accuracy: Accuracy): number[] {
  return spacingsFor(law.grid, boxOf(law.grid), shapeOf(law, accuracy), accuracy, 0);
}

/** A law with a formula was sampled without a step in mind, so it may need more nodes for this one. */
function resolveSource(
  start: Law,
  stepper: Stepper,
  accuracy: Accuracy,
): { law: Law; move: Move; shapes: Shape[] } {
  const box = boxOf(start.grid);
  for (let law = start; ;) {
    const move = stepper.moveOn(law.grid);
    const shapes = shapeOf(law, accuracy, move);
    if (!law.logDensity) return { law, move, shapes };
    const needed = spacingsFor(law.grid, box, shapes, accuracy, move.variance);
    if (isFineEnough(law.grid, needed)) return { law, move, shapes };
    law = sampleLaw(
      coverBox(law.grid, box, refined(law.grid, needed), accuracy.offset),
      law.logDensity,
      law.gaussians,
    );
  }
}

/** A guess at the shape once noise is added. */
function blur({ curvature, roughness, stretch }: Shape, variance: number): Shape {
  const spread = 1 + curvature * variance;
  return { curvature: curvature / spread, roughness: roughness / spread, stretch };
}

function isWorthKeeping(grid: Grid, box: Box, spacings: readonly number[]): boolean {
  const nodes = box.reduce((total, { lo, hi }, axis) => total * ((hi - lo) / spacings[axis] + 2), 1);
  const tolerated = TOLERATED_WASTE ** Math.sqrt(box.length) * nodes;
  return isFineEnough(grid, spacings) && contains(boxOf(grid), box) && grid.size <= tolerated;
}

/** Adds room on the sides that have overrun the old grid, for the law is likely to go on that way. */
function withRoom(box: Box, old: Grid): Box {
  return boxOf(old).map((before, axis) => {
    const { lo, hi } = box[axis];
    const room = (overrun: number): number => (hi - lo) * (overrun > 0 ? 0.1 / box.length : 0.01);
    return { lo: lo - room(before.lo - lo), hi: hi + room(hi - before.hi) };
  });
}
