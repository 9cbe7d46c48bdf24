import { UnresolvedError } from '../../base/errors.js';
import { hull } from '../../formula/intervals/interval.js';
import type { Accuracy } from '../accuracy.js';
import { fittedGrid } from '../grid/family.js';
import { type Box, boxOf, contains, type Grid, widen } from '../grid/grid.js';
import { Law, sampleLaw } from '../law.js';
import { HEADROOM, isFineEnough, refined, type Shape, shapeOf, spacingsFor } from '../grid/spacing.js';
import { type Move, SMOOTH } from '../move.js';
import { reachOf, type Transport } from './transport.js';

/** What fitting a grid needs to know of one state's step. */
export interface Stepper {
  /** The move that a law on this grid would make. */
  moveOn(grid: Grid): Move;
  /** The next law on a target grid, or undefined if it does not fit there. */
  apply(law: Law, target: Grid): Law | undefined;
}

/** A grid that is still wide and fine enough is kept until it has this many times the nodes of a new one. */
const TOLERATED_WASTE = 1.45;
const MOST_ATTEMPTS = 30;

/** Takes a step onto a grid fitted to its result, so that the grid follows the law as it moves, spreads or narrows. */
export function stepAndRefit(start: Law, stepper: Stepper, transport: Transport): Law {
  const { accuracy } = transport;
  const source = resolveSource(start, stepper, transport);
  const { move, shapes } = source;
  let { law } = source;
  const blurred = shapes.map((shape) => blur(shape, move.variance));
  let spacings = spacingsFor(law.grid, boxOf(law.grid), blurred, accuracy, move.variance);
  let box = reachOf(law, move, accuracy);
  let target = isWorthKeeping(law.grid, box, spacings) ? law.grid : undefined;
  spacings = withHeadroom(spacings, 1);
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    target ??= fittedGrid(law.grid, withRoom(box, law.grid), spacings, accuracy);
    const next = stepper.apply(law, target);
    if (next) {
      const nextShapes = shapeOf(next, accuracy, target === source.law.grid ? move : stepper.moveOn(target));
      const needed = spacingsFor(target, boxOf(target), nextShapes, accuracy, move.variance);
      if (isFineEnough(target, needed)) return next;
      spacings = refined(target, needed);
      law = refineLaw(law, needed, transport);
    } else box = widen(box, 0.05 * (attempt + 1));
    target = undefined;
  }
  throw new UnresolvedError(`cannot resolve state "${law.grid.state.name}": no grid holds its next policy.`);
}

/** Whether a law's grid still resolves it and a move, has room for the result, and is not wastefully large. */
export function stillFits(law: Law, move: Move, accuracy: Accuracy): boolean {
  const { grid } = law;
  const spacings = spacingsFor(grid, boxOf(grid), shapeOf(law, accuracy, move), accuracy, move.variance);
  return isWorthKeeping(grid, reachOf(law, move, accuracy), spacings);
}

/**
 * The same law on a grid that can interpolate it, and that has room for a move and a further `margin` (a share
 * of its width), so that steps of any size up to that move can be taken there. `narrowing` is, for each axis, the
 * share of its present spacing that the law is expected to need by then.
 */
export function withRoomFor(
  law: Law,
  move: Move,
  margin: number,
  transport: Transport,
  narrowing?: readonly number[],
): Law {
  const { accuracy } = transport;
  const foreseen = interpolatingSpacings(law, accuracy).map(
    (spacing, axis) => spacing * (narrowing?.[axis] ?? 1),
  );
  const needed = withHeadroom(foreseen, 1);
  const here = reachOf(law, { ...move, eta: 0, variance: 0 }, accuracy);
  const box = widen(
    reachOf(law, move, accuracy).map((there, axis) => hull(here[axis], there)),
    margin,
  );
  if (isWorthKeeping(law.grid, box, needed)) return law;
  return resample(law, withRoom(box, law.grid), withHeadroom(needed, 2), transport);
}

/** Spacings that give a grid some headrooms more nodes. The axes share them, since the work grows with all together. */
function withHeadroom(spacings: readonly number[], headrooms: number): number[] {
  const factor = HEADROOM ** (headrooms / spacings.length);
  return spacings.map((spacing) => spacing / factor);
}

export function interpolatingSpacings(law: Law, accuracy: Accuracy): number[] {
  return spacingsFor(law.grid, boxOf(law.grid), shapeOf(law, accuracy), accuracy, 0);
}

/** The same law on another grid: from its formula, or else by interpolation, which is a move of size 0. */
export function resample(law: Law, box: Box, spacings: readonly number[], transport: Transport): Law {
  const { grid, logDensity, gaussians } = law;
  const target = fittedGrid(grid, box, spacings, transport.accuracy);
  if (logDensity) return sampleLaw(target, logDensity, gaussians);
  const mass = transport.apply(law, { drift: grid.points, eta: 0, variance: 0, smooth: SMOOTH }, target);
  return mass ? new Law(target, mass, gaussians) : resample(law, widen(box, 0.1), spacings, transport);
}

/** The law at no more than the given spacings, if it lacks them and is known between its nodes; else itself. */
function refineLaw(law: Law, spacings: readonly number[], transport: Transport): Law {
  const { grid, logDensity } = law;
  if (isFineEnough(grid, spacings)) return law;
  const known =
    logDensity ??
    isFineEnough(
      grid,
      interpolatingSpacings(law, transport.accuracy).map((spacing) => spacing * HEADROOM),
    );
  return known ? resample(law, boxOf(grid), refined(grid, spacings), transport) : law;
}

/** A law's grid was chosen without this step in mind, so it may need more nodes. */
function resolveSource(
  law: Law,
  stepper: Stepper,
  transport: Transport,
): { law: Law; move: Move; shapes: Shape[] } {
  const { accuracy } = transport;
  const move = stepper.moveOn(law.grid);
  const shapes = shapeOf(law, accuracy, move);
  const finer = refineLaw(
    law,
    spacingsFor(law.grid, boxOf(law.grid), shapes, accuracy, move.variance),
    transport,
  );
  return finer === law ? { law, move, shapes } : resolveSource(finer, stepper, transport);
}

/** An estimate of the shape once noise is added. The drift undoes a little of the spreading. */
function blur(shape: Shape, variance: number): Shape {
  const spread = Math.max(1, 0.7 + shape.curvature * variance);
  return { ...shape, curvature: shape.curvature / spread, roughness: shape.roughness / spread };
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
