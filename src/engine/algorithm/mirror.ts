/**
 * Mirror descent: pi_{k+1} in proportion to pi_k^(1 - eta tau) exp(eta Q^). Q^ is affine in the critic, so
 *
 *     tau log pi_k = w tau log pi_0 + (1 - w) Q^_U + constant,
 *
 * where w is the product of the factors 1 - eta tau and U is a weighted mean of the critics so far. Each iterate is
 * sampled from that formula, so no grid inherits the tails that an earlier one dropped.
 */
import { addScaled, scale, spanOf } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { memoised } from '../../base/lazy.js';
import { hull } from '../../formula/intervals/interval.js';
import type { Samples } from '../../formula/tabulate.js';
import { criticsReward, type Mixture } from '../../problem/mdp.js';
import { confiningBox, gridWithin, negligibleDrop } from '../grid/gibbs-grid.js';
import { type Box, boxOf, coverBox, type Grid, type Site } from '../grid/grid.js';
import { resolveLaw } from '../grid/spacing.js';
import { type Gaussians, Law, logSumExp, type Values } from '../law.js';
import { logDensityOf } from '../mixture.js';
import type { CriticSolver } from './solver.js';

const UNCONFINED =
  "the reward plus the critic's error may outgrow the penalty, so mirror descent has no law to move toward. Bound the error, with tanh for example.";

export interface Tilt {
  readonly logWeight: number;
  /** U. */
  readonly critic: Values;
}

export function tiltAfter({ logWeight, critic }: Tilt, V: Values, etaTau: number): Tilt {
  const share = Math.min(1, etaTau);
  const later = logWeight + Math.log1p(-share);
  const part = share / -Math.expm1(later);
  return { logWeight: later, critic: critic.map((U, s) => (1 - part) * U + part * V[s]) };
}

/** Along a coordinate in closed form, the precisions mix, and so do their products with the means. */
export function tilted(
  from: Pick<Gaussians, 'mean' | 'variance'>,
  toward: Pick<Gaussians, 'mean' | 'variance'>,
  logWeight: number,
): Pick<Gaussians, 'mean' | 'variance'> {
  const [own, other] = [Math.exp(logWeight) / from.variance, -Math.expm1(logWeight) / toward.variance];
  return { mean: (own * from.mean + other * toward.mean) / (own + other), variance: 1 / (own + other) };
}

/** tau log of one part of pi_0, and a box outside which it is a negligible drop below its value at the origin. */
interface Part {
  readonly box: Box;
  on(grid: Grid): Samples;
}

function gaussianPart(solver: CriticSolver, site: Grid, part: Mixture[number]): Part {
  const { tau } = solver.mdp;
  const { mean, std } = part;
  const atOrigin = site.coordinates.reduce((total, c) => total + (mean[c] / std[c]) ** 2, 0);
  const reach = Math.sqrt(atOrigin + (2 * negligibleDrop(site, solver.sampling)) / tau);
  return {
    box: site.coordinates.map((c) => ({ lo: mean[c] - reach * std[c], hi: mean[c] + reach * std[c] })),
    on: (grid) => ({
      value: scale(logDensityOf([part], grid), tau),
      gradient: grid.coordinates.map((c, axis) =>
        grid.points[axis].map((a) => (tau * (mean[c] - a)) / std[c] ** 2),
      ),
    }),
  };
}

function optimalPart(solver: CriticSolver, site: Grid): Part {
  const V = solver.optimalValue();
  return {
    box: confiningBox(site, spanIn(site, V), solver.sampling),
    on: (grid) => ({ value: solver.actionValue(grid, V), gradient: solver.drift(grid, V) }),
  };
}

const spanIn = ({ mdp, transitions }: Grid, V: Values): number =>
  transitions.steered ? mdp.gamma * spanOf(V) : 0;

/** tau log of a sum of densities, given tau log of each. */
function mixed(parts: readonly Samples[], tau: number): Samples {
  if (parts.length === 1) return parts[0];
  const logs = new Float64Array(parts.length);
  const value = parts[0].value.map((_, i) => {
    parts.forEach((part, j) => (logs[j] = part.value[i] / tau));
    return tau * logSumExp(logs);
  });
  const gradient = parts[0].gradient.map((_, axis) =>
    value.map((whole, i) =>
      parts.reduce(
        (total, part) => total + Math.exp((part.value[i] - whole) / tau) * part.gradient[axis][i],
        0,
      ),
    ),
  );
  return { value, gradient };
}

const asCriticHasIt = memoised((site: Site): Site => ({
  ...site,
  state: { ...site.state, reward: criticsReward(site.state) },
}));

const hullOf = (box: Box, other: Box): Box => box.map((side, axis) => hull(side, other[axis]));

/** The law of one block after some steps, from its first law. */
export function mirrorLaw(solver: CriticSolver, first: Law, { logWeight, critic }: Tilt): Law {
  const { mdp, sampling } = solver;
  const { grid: site } = first;
  const { init } = site.state;
  const reference = { mean: 0, variance: mdp.tau / mdp.beta };
  const gaussians = first.gaussians.map((own) => ({ ...own, ...tilted(own, reference, logWeight) }));
  if (site.axes.length === 0) return new Law(site, first.mass, gaussians);

  const [w, rest] = [Math.exp(logWeight), -Math.expm1(logWeight)];
  const blend = (start: Float64Array, Q: Float64Array): Float64Array =>
    addScaled(scale(start.slice(), w), rest, Q);
  /** tau log pi_k, given tau log pi_0. */
  const energy = (grid: Grid, { value, gradient }: Samples): Samples => ({
    value: blend(value, solver.criticsValue(grid, critic)),
    gradient: solver.criticsDrift(grid, critic).map((b, axis) => blend(gradient[axis], b)),
  });
  const confined = attempt(UnresolvedError, () =>
    confiningBox(asCriticHasIt(site), spanIn(site, critic), sampling),
  );
  if (confined instanceof UnresolvedError)
    throw site.state.criticError
      ? new UnresolvedError(`in state "${site.state.name}" ${UNCONFINED}`)
      : confined;
  // A mixture to the power w is within a constant factor of its largest part to that power, so each gets a grid.
  const parts =
    init === 'optimal' ? [optimalPart(solver, site)] : init.map((part) => gaussianPart(solver, site, part));
  const covering = parts
    .map(({ box, on }) => gridWithin(site, hullOf(box, confined), (grid) => energy(grid, on(grid)), sampling))
    .reduce((grid, other) => {
      const spacings = grid.axes.map(({ spacing }, axis) => Math.min(spacing, other.axes[axis].spacing));
      return coverBox(site, hullOf(boxOf(grid), boxOf(other)), spacings, sampling);
    });
  const energyOn = (grid: Grid): Samples =>
    energy(
      grid,
      mixed(
        parts.map(({ on }) => on(grid)),
        mdp.tau,
      ),
    );
  // The power of a mixture has branch points, which a spectral derivative would spread over the tails.
  const logDensity = Object.assign((grid: Grid) => scale(energyOn(grid).value, 1 / mdp.tau), {
    gradient: (grid: Grid) => energyOn(grid).gradient.map((slope) => scale(slope, 1 / mdp.tau)),
  });
  return resolveLaw(covering, logDensity, gaussians, sampling);
}
