/**
 * C3, the hull bound. If U - m |a|^2/2 is a convex function plus one of oscillation at most `defect`, then exp(-U) has
 * the log-Sobolev constant m exp(-defect), by Bakry-Emery and Holley-Stroock. Here U = -Q/tau.
 */
import { largest, smallest } from '../../base/arrays.js';
import { add, hull, mul, point, scale, sub, type Interval } from '../../formula/intervals/interval.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Table } from './cells.js';
import { widthOf } from './laws.js';
import { curvatureOf } from './regularity.js';
import { down, over, up } from './rounding.js';

/** The values of m that are tried, as shares of the largest that can serve. */
const SHARES = [0.02, 0.06, 0.12, 0.2, 0.3, 0.4, 0.5, 0.62, 0.75, 0.9];

/** For each coordinate i, a step function k_i along the axis such that Hess U >= diag(k_i(a_i)). */
function leastCurvatures(mdp: Mdp, { cells, coordinates, axis }: Table, span: number): Float64Array[] {
  return coordinates.map((_, i) => {
    const highest = new Float64Array(axis.length).fill(-Infinity);
    for (const cell of cells)
      highest[cell.position[i]] = Math.max(highest[cell.position[i]], curvatureOf(mdp, cell, i, span).hi);
    return highest.map((curvature) => over(point(-curvature), mdp.tau).lo);
  });
}

/** For f'' = k - m: f less its convex envelope, and the slope of that, at each cut. Not an enclosure. */
function excessOverEnvelope(
  axis: readonly Interval[],
  k: Float64Array,
  m: number,
): { most: number; slopes: number[] } {
  const [f, slope, corners] = [[0], [0], [0]];
  const chord = (i: number, j: number): number => (f[j] - f[i]) / (axis[j].hi - axis[i].hi);
  for (let i = 1; i < axis.length - 1; i++) {
    const h = axis[i].hi - axis[i].lo;
    slope[i] = slope[i - 1] + (k[i] - m) * h;
    f[i] = f[i - 1] + ((slope[i - 1] + slope[i]) * h) / 2;
    for (
      let n = corners.length;
      n > 1 && chord(corners[n - 2], corners[n - 1]) >= chord(corners[n - 1], i);
      n--
    )
      corners.pop();
    corners.push(i);
  }
  const slopes = f.map(() => 0);
  let most = 0;
  for (let n = 1; n < corners.length; n++) {
    const [first, rise] = [corners[n - 1], chord(corners[n - 1], corners[n])];
    slopes[first] = Math.max(0, slope[first] - rise);
    for (let i = first + 1; i < corners[n]; i++) {
      slopes[i] = slope[i] - rise;
      most = Math.max(most, f[i] - f[first] - rise * (axis[i].hi - axis[first].hi));
    }
  }
  return { most, slopes };
}

/**
 * The oscillation of a bounded function g with g'' <= k - m, so that f - g is convex. Its slope is linear between
 * the cuts, follows that of f less its envelope as far as k allows, and returns to 0 in the two unbounded sides.
 */
function defectAlong(axis: readonly Interval[], k: Float64Array, m: number): number {
  const { slopes } = excessOverEnvelope(axis, k, m);
  const tail = (slope: number, side: number): number =>
    slope > 0 ? up((slope * slope) / (2 * down(k[side] - m))) : 0;
  let [slope, g] = [slopes[0], point(0)];
  let range = { lo: -tail(slope, 0), hi: 0 };
  for (let i = 1; i < axis.length - 1; i++) {
    const h = widthOf(axis[i]);
    const next = Math.min(slopes[i], add(point(slope), mul(sub(point(k[i]), point(m)), h)).lo);
    range = hull(range, add(g, mul({ lo: 0, hi: h.hi }, hull(point(slope), point(next)))));
    g = add(g, mul(scale(0.5, h), add(point(slope), point(next))));
    slope = next;
  }
  return widthOf(hull(range, sub(g, point(tail(-slope, axis.length - 1))))).hi;
}

/** Bakry-Emery alone, or with the defects of the coordinates, which add. */
export function boundByCurvature(mdp: Mdp, table: Table, span: number): number {
  const { axis } = table;
  const curvatures = leastCurvatures(mdp, table, span);
  const least = Math.max(0, smallest(curvatures.map(smallest)));
  const farOut = smallest(curvatures.flatMap((k) => [k[0], k[k.length - 1]]));
  if (!(farOut > least)) return least;
  const total = (defect: (k: Float64Array) => number): number =>
    curvatures.reduce((x, k) => x + defect(k), 0);
  const candidates = SHARES.map((share) => least + share * (farOut - least));
  const scores = candidates.map((m) => Math.log(m) - total((k) => excessOverEnvelope(axis, k, m).most));
  const m = candidates[scores.indexOf(largest(scores))];
  return Math.max(least, down(m * Math.exp(-up(total((k) => defectAlong(axis, k, m))))));
}

/** S2's Holley-Stroock and Lipschitz entries, which also serve where the curvature is negative however far out. */
export function boundBySize(
  { gamma, tau, beta }: Mdp,
  { cells, k_P }: Table,
  span: number,
  G: number,
): number {
  const oscillation = widthOf(cells.map(({ value }) => value).reduce(hull)).hi + gamma * k_P * span;
  const lipschitz = SHARES.map((share) => share * Math.exp(-up((G * G) / (2 * (1 - share) * beta * tau))));
  return down((beta / tau) * down(Math.max(Math.exp(-up(oscillation / tau)), ...lipschitz)));
}
