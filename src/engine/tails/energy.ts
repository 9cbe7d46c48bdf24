/** Energy bounds, in closed form. The drift is the gradient of Q, so without noise or overshoot Q does not fall. */
import { magnitude } from '../../formula/intervals/interval.js';
import { confiningRadius } from '../grid/gibbs-grid.js';
import { modelOf, type Site } from '../grid/grid.js';
import { linearSteps } from '../linear-steps.js';
import { boundsOver, curvatureBound, type Sample, times } from './bounds.js';
import { type Horizon, type Part, widestStd } from './reach.js';

export const squareOf = (x: readonly number[]): number =>
  x.reduce((total, entry) => total + entry * entry, 0);

/**
 * How far r - beta |a|^2 / 2 can be at z from its value at `reference`, from bounds over all actions; Infinity if there are
 * none. The push is the gradient of a bounded function, so it carries an action only until the penalty has grown by
 * that function's oscillation. Overshooting can carry it further, and is counted as more noise.
 */
export function sizeIfBounded(
  site: Site,
  part: Part,
  reference: readonly number[],
  horizon: Horizon,
  z: number,
): number {
  const { beta } = site.mdp;
  const { eta, time, span } = horizon;
  const { reward, potential, push } = boundsOver(site, span);
  const oscillation = reward.hi - reward.lo;
  const { shrink, noiseTime } = linearSteps(beta, eta, time);
  const distances = part.mean.map((mean, axis) => {
    const force = magnitude(push[axis]);
    const bySlope = times(force, eta * beta <= 1 ? Math.min(time, 1 / beta) : Infinity);
    const byHeight =
      Math.sqrt((2 * (potential.hi - potential.lo + span)) / beta) +
      z * times(force, Math.sqrt(eta * noiseTime));
    const spread = z * widestStd(site, part.std[axis], horizon);
    return Math.max(1, Math.abs(shrink)) * Math.abs(mean) + spread + Math.min(bySlope, byHeight);
  });
  const size = oscillation + (beta / 2) * Math.max(squareOf(distances), squareOf(reference));
  return Number.isNaN(size) ? Infinity : size;
}

/**
 * How much further Q can get at z from its value at `reference`, beyond where the start reaches. Steps that are stable
 * everywhere, eta L < 2, only raise Q, to its maximum at most, while noise lowers it as in a Gibbs law. Their temperature
 * is that of the stiffest quadratic, tau/(1 - eta L/2), and the overshoot of the transitions' push adds to it.
 */
export function sizeAddedByAscent(site: Site, reference: Sample, { eta, span }: Horizon, z: number): number {
  const { tau, beta } = site.mdp;
  const stability = 1 - times(eta, beta + curvatureBound(modelOf(site))) / 2;
  if (!(stability > 0) || site.state.criticError) return Infinity;
  const temperature = (tau + times(eta, squareOf(boundsOver(site, span).steering)) / 2) / stability;
  const radius = confiningRadius(site, tau);
  const cube = site.coordinates.map(() => ({ lo: -radius, hi: radius }));
  const highest = boundsOver(site, 0, cube).reward.hi;
  const ascent = Math.max(0, highest - reference.reward.lo + (beta / 2) * squareOf(reference.action));
  return temperature * (z * z + site.coordinates.length) + span + ascent;
}
