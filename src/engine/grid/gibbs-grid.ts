import { largest } from '../../base/arrays.js';
import type { Samples } from '../../formula/tabulate.js';
import type { Accuracy } from '../accuracy.js';
import { confinement } from './confinement.js';
import { sharpnessOver } from './sharpness.js';
import { type Box, coverBox, type Grid, type Site } from './grid.js';
import { gridFor } from './spacing.js';

export { confiningRadius } from './confinement.js';

/** A grid fitted to one Q still covers the Gibbs law of any Q whose shape differs by at most this many tau. */
export const GIBBS_LEEWAY = 3;

/** The fewest nodes along an axis of the coarse grid on which Q is sampled. */
const COARSE_NODES = 24;
/** The most standard deviations of the narrowest peak between two of its nodes. */
const WIDEST_CELL = 16;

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
  return confinement(site, span + negligibleDrop(site, accuracy));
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
  for (let box = whole, most = box.map(() => Infinity); ;) {
    const spacings = sharpnessOver(site, box).map((sharpness, axis) =>
      Math.min(0.6 / sharpness, (box[axis].hi - box[axis].lo) / COARSE_NODES, most[axis]),
    );
    const coarse = coverBox(site, box, spacings, accuracy);
    const found = crop(coarse, actionValue(coarse), drop);
    const curvatures = found.curvatures.map((curvature) => Math.max(curvature, beta / 100) / tau);
    const hasShrunk = found.box.some(({ lo, hi }, axis) => hi - lo <= (box[axis].hi - box[axis].lo) / 2);
    box = found.box;
    if (hasShrunk) continue;
    // Samples that are many times farther apart than a peak is wide cannot tell which peaks are lower.
    most = spacings.map((spacing, axis) =>
      spacing * Math.sqrt(curvatures[axis]) > WIDEST_CELL ? spacing / 4 : spacing,
    );
    if (most.every((spacing, axis) => spacing === spacings[axis]))
      return gridFor(site, box, curvatures, accuracy);
  }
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
