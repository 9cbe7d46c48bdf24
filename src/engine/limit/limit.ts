import { addScaled, dot, scale, supDistance, supNorm } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { product, toNumber, type Wide } from '../../base/wide.js';
import { limitTolerance } from '../error-model.js';
import { hasWeakFeedback, restingValue } from './feedback.js';
import { driftSlopes, type FixedPoint, fixedPoint, scaledGaussianKl } from './fixed-point.js';
import { type Grid, gridOn } from '../grid/grid.js';
import { combine, lagrangeWeights } from '../linear/interpolate.js';
import { Law, type Policy, type Values } from '../law.js';
import { meanSquareOf, overGaussians } from '../moments.js';
import { solveResolvent } from '../linear/resolvent.js';
import type { Solver } from '../solver.js';

/** Where a run ends up as k tends to infinity. */
export interface Limit {
  /** W in each state, accurate relative to its largest entry however tiny that is. */
  readonly gaps: Wide[];
  /** Any smooth property of the limit policy is this weighted sum of its values on these policies. */
  readonly blend: readonly { readonly weight: number; readonly policy: Policy }[];
}

const STEP_RATIO = 0.7;
const MOST_FIXED_POINTS = 5;

/** W as k tends to infinity. */
export function limitGaps(solver: Solver, eta: Wide): Wide[] {
  return limitOf(solver, eta).gaps;
}

/**
 * A small step's kernel needs too fine a grid. But W/eta^2 is smooth in eta, so it is interpolated between its
 * value at 0 and fixed points at ever smaller steps, until one more changes nothing or eta itself is reached.
 */
export function limitOf(solver: Solver, wideEta: Wide): Limit {
  const eta = toNumber(wideEta);
  if (eta * solver.mdp.beta >= 2) {
    throw new UnresolvedError(
      'the run diverges, so it has no limit: eta * beta must be below 2. Try a smaller eta.',
    );
  }
  const tolerance = limitTolerance(solver.accuracy);
  const optimal = solver.gibbs(solver.optimalValue());
  const limitFrom = (points: FixedPoint[]): Limit => {
    const { weights, scaledGaps } = interpolate(points, eta);
    return {
      gaps: Array.from(scaledGaps, (gap) => product(gap, wideEta, wideEta)),
      blend: points.map(({ policy }, i) => ({ weight: weights[i], policy })),
    };
  };
  const L = Math.max(0, ...optimal.flatMap(({ grid }) => driftSlopes(solver, grid)));
  if (optimal.every(({ grid }) => grid.axes.length === 0))
    return limitFrom([expansion(solver, optimal, eta)]);

  const origin = expansion(solver, optimal, 0);
  if (eta * L < tolerance / 100) return limitFrom([origin]);
  let points: FixedPoint[] = [];
  let estimate = origin.scaledGaps;
  const largestStep = (0.3 - 0.05 * solver.accuracy.offset) / Math.max(L, solver.mdp.beta);
  for (
    let step = largestStep;
    step * STEP_RATIO > eta * 3 || (points.length > 0 && step > eta);
    step *= STEP_RATIO
  ) {
    points = [...points, fixedPoint(solver, optimal, step, tolerance)].slice(-MOST_FIXED_POINTS);
    const all = [origin, ...points];
    const next = interpolate(all, eta).scaledGaps;
    if (points.length > 1 && supDistance(next, estimate) <= tolerance * supNorm(next)) return limitFrom(all);
    estimate = next;
  }
  const found = attempt(UnresolvedError, () => fixedPoint(solver, optimal, eta, tolerance));
  const nearest = found instanceof UnresolvedError ? undefined : found;
  if (nearest && hasWeakFeedback(solver, nearest)) return limitFrom([nearest]);
  return limitFrom([fixedPoint(solver, optimal, eta, tolerance, restingValue(solver, eta), nearest)]);
}

/** W/eta^2 on the polynomial through some fixed points, and each one's weight in it. */
function interpolate(points: readonly FixedPoint[], eta: number): { weights: number[]; scaledGaps: Values } {
  const weights = lagrangeWeights(
    points.map((point) => point.eta),
    eta,
  );
  return {
    weights,
    scaledGaps: combine(
      weights,
      points.map((point) => point.scaledGaps),
    ),
  };
}

/**
 * W/eta^2 at eta = 0. To first order the limit is pi* (1 - eta f), with f = |grad Q*|^2 / (4 tau) + Lap Q* / 2
 * less its mean, so KL/eta^2 tends to Var(f)/2. Coordinates in closed form are exact at any eta.
 */
function expansion(solver: Solver, optimal: Policy, eta: number): FixedPoint {
  const { tau, beta, gamma } = solver.mdp;
  const scaledKl = solver.perState(optimal, (law) => {
    const f = scale(laplacian(solver, law.grid), 1 / 2);
    for (const b of solver.drift(law.grid, solver.optimalValue()))
      addScaled(
        f,
        1 / (4 * tau),
        b.map((slope) => slope * slope),
      );
    const mean = dot(law.mass, f);
    return (
      meanSquareOf(law.mass, [f.map((value) => value - mean)]) / 2 +
      overGaussians(law, ({ isFrozen }) => (isFrozen ? 0 : beta ** 2 * scaledGaussianKl(eta * beta)))
    );
  });
  const policy = optimal.map(
    ({ grid, mass, gaussians }) => new Law(grid, mass, solver.stepGaussians(gaussians, eta, Infinity)),
  );
  return {
    eta,
    policy,
    scaledGaps: solveResolvent(solver.transitions(optimal), gamma, scale(scaledKl, tau)),
  };
}

/** Lap Q*, by central differences of its exact gradient. */
function laplacian(solver: Solver, grid: Grid): Float64Array {
  return grid.axes.reduce((total, axis, i) => {
    const shift = 1e-4 * axis.spacing;
    for (const side of [-1, 1]) {
      const shifted = gridOn(
        grid,
        grid.axes.with(i, { ...axis, first: axis.first + side * shift }),
        solver.accuracy,
      );
      addScaled(total, side / (2 * shift), solver.drift(shifted, solver.optimalValue())[i]);
    }
    return total;
  }, new Float64Array(grid.size));
}
