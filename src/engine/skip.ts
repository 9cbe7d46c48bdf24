import { supNorm } from '../base/arrays.js';
import { lazy } from '../base/lazy.js';
import type { Mdp } from '../problem/mdp.js';
import { denseOutput } from './dense-output.js';
import { ROUND_OFF, SKIP_ROUND_OFF, skipTolerance } from './error-model.js';
import { boxOf, type Grid } from './grid/grid.js';
import { sharpnessOver } from './grid/sharpness.js';
import { combine, lagrangeWeights } from './linear/interpolate.js';
import { Law, type Policy, type Values } from './law.js';
import { meanSquareOf } from './moments.js';
import { interpolatingSpacings, withRoomFor } from './step/refit.js';
import type { Solver } from './solver.js';
import { SMOOTH, type Smooth } from './move.js';
import { linearSteps } from './linear-steps.js';
import { isFineEnough } from './grid/spacing.js';

/**
 * A skip replaces many small steps by Richardson extrapolation. After a fixed time, its span, the policy is a smooth
 * function of the step size. So the span is crossed in each of these numbers of large steps, and the polynomial
 * through the results is evaluated at eta, however small. At 0 it gives the flow.
 */
export const SUBSTEPS = [1, 2, 3, 4, 6, 8, 12, 16];

/** By how many of those were needed. */
const DENSE_OUTPUTS = [0, ...SUBSTEPS].map((_, used) => lazy(() => denseOutput(SUBSTEPS.slice(0, used))));

/** For each law and axis, the share of its spacing that it needed after a skip. At most 1. */
export type Narrowing = readonly (readonly number[])[];

/** A law that narrows to less than this share within a skip is better followed by shorter ones. */
const LEAST_SHARE = 0.7;

export interface Skip {
  /** Absent if the span was too long. */
  readonly policy?: Policy;
  /** By how much to change the span for the next try. */
  readonly growth: number;
  /** Present if the span was crossed accurately. */
  readonly narrowing?: Narrowing;
  /** V at the times that were to be passed, and an estimate of its error. */
  readonly passed?: { readonly values: Values[]; readonly error: number };
}

/** The times inside a skip at which V is wanted, and how to find V. */
export interface Passing {
  readonly times: readonly number[];
  valueOf(policy: Policy): Values;
}

/** V at a time that is passed may err by this share of what the mass that a skip may misplace is worth. */
const PASSING_SHARE = 0.3;

/** The times at which the first few of some strides end, as far as one of several equal skips of about `span` would go. */
export function endsWithin(strides: readonly number[], span: number): number[] {
  let total = 0;
  const ends = strides.map((stride) => (total += stride));
  const even = total / Math.max(1, Math.ceil(total / span - 0.1));
  return ends.filter((end, i) => end - strides[i] / 2 <= even && end <= 1.1 * span);
}

/** The time in which diffusion or drift carries a law across one cell of its grid. */
export function cellTime(solver: Solver, policy: Policy, V: Values): number {
  const { tau, beta } = solver.mdp;
  let rate = beta;
  for (const { grid, mass } of policy) {
    solver.drift(grid, V).forEach((b, axis) => {
      const { spacing } = grid.axes[axis];
      rate = Math.max(rate, tau / spacing ** 2 + Math.sqrt(Math.abs(meanSquareOf(mass, [b]))) / spacing);
    });
  }
  return 1 / rate;
}

/** A step that stays on the policy's grids and is analytic in its size. Undefined if it overruns them. */
export function smoothStep(
  solver: Solver,
  policy: Policy,
  V: Values,
  size: number,
  smooth = SMOOTH,
): Policy | undefined {
  const next = policy.map((law) => solver.stepOnto(law, V, size, law.grid, smooth));
  return next.every((law) => law !== undefined) ? next : undefined;
}

/** The policy on grids that can take smooth steps up to a given size. */
export function readyFor(
  solver: Solver,
  policy: Policy,
  V: Values,
  size: number,
  margin: number,
  narrowing?: Narrowing,
): Policy {
  return policy.map((law, s) =>
    withRoomFor(law, solver.moveOn(law.grid, V, size), margin, solver.transport, narrowing?.[s]),
  );
}

/** The policy after span/eta steps. `critic` gives the value that drives a step. */
export function skip(
  solver: Solver,
  start: Policy,
  critic: (policy: Policy) => Values,
  eta: number,
  span: number,
  passing?: Passing,
): Skip {
  // With steps this small, the iteration and the flow differ by round-off.
  const isFlow = eta < ROUND_OFF * span;
  const startValue = passing?.valueOf(start) ?? critic(start);
  const tolerance = Math.max(skipTolerance(solver.accuracy), criticNoise(solver, start, startValue));
  const ends: Policy[] = [];
  const crossings: Values[][] = [];
  let error = Infinity;
  for (const count of SUBSTEPS) {
    const along: Values[] = [];
    crossings.push(along);
    const smooth = exponentialStep(solver.mdp, eta, span / count, isFlow);
    let policy: Policy | undefined = start;
    for (let step = 1; policy && step <= count; step++) {
      policy = smoothStep(solver, policy, step === 1 ? startValue : critic(policy), span / count, smooth);
      if (policy && passing) along.push(passing.valueOf(policy));
    }
    if (!policy) return { growth: 0.6 };
    if (ends.push(policy) < 3) continue;

    const sizes = SUBSTEPS.slice(0, ends.length).map((n) => 1 / n);
    const weights = lagrangeWeights(sizes, eta / span);
    const lowerOrder = [0, ...lagrangeWeights(sizes.slice(1), eta / span)];
    const mix = (by: number[], s: number): Float64Array =>
      combine(
        by,
        ends.map((end) => end[s].mass),
      );
    const differences = weights.map((weight, i) => weight - lowerOrder[i]);
    error = supNorm(start.map((_, s) => weakNorm(mix(differences, s), start[s].grid)));
    if (!(error <= tolerance)) continue;
    const shares = passing?.times.map((time) => time / span);
    const passed = shares && DENSE_OUTPUTS[ends.length]()(startValue, crossings, shares, eta / span);
    if (passed)
      error = Math.max(error, passed.error / (PASSING_SHARE * worthOfMass(solver, startValue, tolerance)));
    if (!(error <= tolerance)) continue;

    const next = start.map(
      (law, s) => new Law(law.grid, mix(weights, s), solver.stepGaussians(law.gaussians, eta, span)),
    );
    const needed = next.map((law) => interpolatingSpacings(law, solver.accuracy));
    const narrowing = start.map((law, s) =>
      interpolatingSpacings(law, solver.accuracy).map((before, axis) =>
        Math.max(LEAST_SHARE, Math.min(1, needed[s][axis] / before)),
      ),
    );
    const isTooNarrow = narrowing.some((shares) => Math.min(...shares) <= LEAST_SHARE);
    if (!next.every(({ grid }, s) => isFineEnough(grid, needed[s])))
      return { growth: isTooNarrow ? 0.5 : 0.9, narrowing };
    const unused = SUBSTEPS.length - ends.length;
    const growth = Math.min(
      isTooNarrow ? 1 : 4,
      0.88 * (tolerance / error) ** (1 / ends.length) * 1.4 ** unused,
    );
    return { policy: next, passed, narrowing, growth };
  }
  return { growth: Math.max(0.2, 0.8 * (tolerance / error || 0) ** (1 / SUBSTEPS.length)) };
}

/**
 * The exponential Euler method: a large step that stands for size/eta small ones, and is exact for the penalty's part of
 * the drift. At a size of eta it is the small step itself, so the extrapolation is to the same result, but it has less to remove.
 */
function exponentialStep({ beta }: Mdp, eta: number, size: number, isFlow: boolean): Smooth {
  const { driftTime, noiseTime } = linearSteps(beta, eta, size);
  return { isFlow, driftFactor: driftTime / size, noiseFactor: noiseTime / size };
}

/** What a unit of misplaced mass is worth in V; or more, if round-off in V would hide `tolerance` times that. */
function worthOfMass({ mdp, partition }: Solver, V: Values, tolerance: number): number {
  return (partition.widest * mdp.tau) / (1 - mdp.gamma) + (SKIP_ROUND_OFF * supNorm(V)) / tolerance;
}

/**
 * The mass that is moved by round-off in a large V, which no shorter span avoids. It is that round-off over tau, times
 * how much the transitions can change across a cell.
 */
export function criticNoise({ mdp: { tau } }: Solver, policy: Policy, V: Values): number {
  let change = 0;
  for (const { grid } of policy) {
    if (!grid.transitions.steered) continue;
    const sharpness = sharpnessOver(grid, boxOf(grid));
    change = Math.max(change, ...grid.axes.map(({ spacing }, axis) => spacing * sharpness[axis]));
  }
  return (ROUND_OFF * supNorm(V) * change) / tau;
}

/** The L1 norm after averaging neighbours, which removes the round-off that filters leave at the scale of a cell. */
function weakNorm(masses: Float64Array, { axes }: Grid): number {
  for (const { stride } of [...axes, ...axes, ...axes]) {
    for (let i = 0; i + stride < masses.length; i++) masses[i] = (masses[i] + masses[i + stride]) / 2;
  }
  let total = 0;
  for (let i = 0; i < masses.length; i++) total += Math.abs(masses[i]);
  return total;
}
