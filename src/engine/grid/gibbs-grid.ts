import { largest } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { enclose } from '../../formula/intervals/enclose.js';
import { point, REALS } from '../../formula/intervals/interval.js';
import type { Samples } from '../../formula/tabulate.js';
import type { Accuracy } from '../accuracy.js';
import { sharpnessOver } from './sharpness.js';
import { type Box, coverBox, type Grid, type Site } from './grid.js';
import { gridFor } from './spacing.js';

/** A grid fitted to one Q still covers the Gibbs law of any Q whose shape differs by at most this many tau. */
export const GIBBS_LEEWAY = 3;

/** The search for a radius bounds the reward on nested shells, each this many times as wide as the last. */
const SHELL_GROWTH = 1.1;
const SHELLS = 250;
/** The fewest nodes along an axis of the coarse grid on which Q is sampled. */
const COARSE_NODES = 24;

/**
 * A grid that covers wherever exp(Q/tau) matters. `span` bounds the oscillation of Q's continuation term.
 * Interval bounds confine the search, so a far-off peak of the reward is not missed; samples then crop it.
 */
export function gibbsGrid(
  site: Site,
  actionValue: (grid: Grid) => Samples,
  span: number,
  accuracy: Accuracy,
): Grid {
  return gridWithin(site, confiningBox(site, span, accuracy), actionValue, accuracy);
}

/** How far below its maximum Q must be for exp(Q/tau) not to matter. */
export const negligibleDrop = ({ mdp }: Site, { tail }: Accuracy): number =>
  mdp.tau * (GIBBS_LEEWAY - Math.log(tail));

/** A box outside which Q is a negligible drop below its value at the origin. */
export function confiningBox(site: Site, span: number, accuracy: Accuracy): Box {
  const radius = confiningRadius(site, span + negligibleDrop(site, accuracy));
  return site.coordinates.map(() => ({ lo: -radius, hi: radius }));
}

/** A grid that covers the part of a box where exp(Q/tau) matters. */
export function gridWithin(
  site: Site,
  whole: Box,
  actionValue: (grid: Grid) => Samples,
  accuracy: Accuracy,
): Grid {
  const { tau, beta } = site.mdp;
  const drop = negligibleDrop(site, accuracy);
  for (let box = whole; ;) {
    const spacings = sharpnessOver(site, box).map((sharpness, axis) =>
      Math.min(0.6 / sharpness, (box[axis].hi - box[axis].lo) / COARSE_NODES),
    );
    const coarse = coverBox(site, box, spacings, accuracy);
    const { box: cropped, curvatures } = crop(coarse, actionValue(coarse), drop);
    if (cropped.every(({ lo, hi }, axis) => hi - lo > (box[axis].hi - box[axis].lo) / 2)) {
      return gridFor(
        site,
        cropped,
        curvatures.map((curvature) => Math.max(curvature, beta / 100) / tau),
        accuracy,
      );
    }
    box = cropped;
  }
}

/** A radius beyond which r - beta |a|^2 / 2 is everywhere at least `drop` below its maximum. */
export function confiningRadius({ mdp: { beta }, state, coordinates }: Site, drop: number): number {
  const over = enclose([state.reward], coordinates, 0);
  const rewardOn = (box: Box): { lo: number; hi: number } => over(box)(state.reward).value;
  const atOrigin = rewardOn(coordinates.map(() => point(0))).lo;
  const floor = (Number.isFinite(atOrigin) ? atOrigin : 0) - drop;
  const least = Math.sqrt((2 * drop) / beta);
  const ceiling = rewardOn(coordinates.map(() => REALS)).hi;
  const most = Math.sqrt((2 * (ceiling - floor)) / beta);
  if (most < 3 * least) return most;
  let radius = least;
  for (let shell = 0, inner = least; shell < SHELLS && inner < most; shell++, inner *= SHELL_GROWTH) {
    const outer = inner * SHELL_GROWTH;
    const cube = coordinates.map(() => ({ lo: -outer, hi: outer }));
    const faces = cube.flatMap((_, axis) => [
      cube.with(axis, { lo: inner, hi: outer }),
      cube.with(axis, { lo: -outer, hi: -inner }),
    ]);
    if (faces.every((face) => rewardOn(face).hi - (beta / 2) * inner * inner < floor)) continue;
    radius = outer;
    if (shell < SHELLS - 1) continue;
    throw new UnresolvedError(
      `in state "${state.name}" the reward is undefined at large actions or outgrows the penalty beta |a|^2 / 2, so no optimal policy can be found. ` +
        'Bound it, with tanh or sigmoid for example.',
    );
  }
  return radius;
}

/** The box around the cells where Q may come within `drop` of its maximum, and the largest -Q'' in them. */
function crop(
  { axes, points, size }: Grid,
  { value, gradient }: Samples,
  drop: number,
): { box: Box; curvatures: number[] } {
  const floor = largest(value) - drop;
  const box = axes.map(() => ({ lo: Infinity, hi: -Infinity }));
  const curvatures = axes.map(() => 0);
  for (let i = 0; i < size; i++) {
    let ceiling = value[i];
    for (let axis = 0; axis < axes.length; axis++)
      ceiling += (Math.abs(gradient[axis][i]) * axes[axis].spacing) / 2;
    if (ceiling < floor) continue;
    for (let axis = 0; axis < axes.length; axis++) {
      const { spacing, stride, count } = axes[axis];
      box[axis].lo = Math.min(box[axis].lo, points[axis][i] - spacing / 2);
      box[axis].hi = Math.max(box[axis].hi, points[axis][i] + spacing / 2);
      if (Math.floor(i / stride) % count === count - 1) continue;
      // Far down a steep wall the tangent overshoots, and the curvature there says nothing about the law.
      const [slope, next] = [gradient[axis][i], gradient[axis][i + stride]];
      const holdsPeak = slope > 0 && next <= 0;
      if (value[i] >= floor || holdsPeak)
        curvatures[axis] = Math.max(curvatures[axis], (slope - next) / spacing);
    }
  }
  return { box, curvatures };
}
