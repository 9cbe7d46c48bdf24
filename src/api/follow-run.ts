import { largest, supDistance } from '../base/arrays.js';
import { lazy } from '../base/lazy.js';
import type { Report } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import type { Mdp } from '../problem/mdp.js';
import { type Run as Following, startRun } from '../engine/algorithm/run.js';
import { assertFollowable } from '../engine/algorithm/followable.js';
import type { Curve } from '../engine/result.js';
import { AGREEMENT, SAFETY } from '../engine/error-model.js';
import type { Policy, Values } from '../engine/law.js';
import { refineUntilAgreed } from '../engine/refine.js';
import type { Solver } from '../engine/solver.js';
import { densityCurve, summarise } from '../engine/summary.js';
import { momentJson, type Moment, type Schedule, strideTo } from './schedule.js';
import { type Agreed, type Findings, toleranceFor } from './findings.js';

export const PLOTTED = { states: 4, shares: [0, 0.1, 0.3, 1] };
/** The most moments that one skip passes. */
const MOST_PASSED = 60;

/** Which of so many moments have their densities plotted. */
export const plottedMoments = (count: number): number[] => [
  ...new Set(PLOTTED.shares.map((share) => Math.ceil(share * (count - 1)))),
];

/** A run at one level, as far as it has been taken. */
interface Run {
  readonly following: Following;
  /** At each moment so far, and at each of those that is plotted. */
  readonly values: Values[];
  readonly plotted: { readonly moment: Moment; readonly curves: Curve[] }[];
  optimalCurves(): Curve[];
}

/** The two levels advance together, so that a run that is stopped has an error for the moments that it reached. */
export function followRun(mdp: Mdp, { eta, compiled, moments }: Schedule, report: Report<Findings>): Agreed {
  assertFollowable(mdp, eta, moments[moments.length - 1], compiled);
  const plotted = new Set(plottedMoments(moments.length));
  let guess: Values | undefined;
  const runAt = (level: number): Run => {
    const following = startRun(mdp, { level }, wide.toNumber(eta), compiled);
    const { solver, now } = following;
    guess = solver.optimalValue(guess ?? now.value);
    const optimalCurves = lazy(() => curvesOf(solver, solver.gibbs(solver.optimalValue())));
    return { following, values: [], plotted: [], optimalCurves };
  };
  /** Goes to the next moment or a later one, but not past one that is plotted. */
  const proceed = ({ following, values, plotted: curves }: Run): void => {
    const next = values.length;
    const last = Math.min(next + MOST_PASSED, ...[...plotted].filter((i) => i >= next));
    values.push(
      ...following.advanceThrough(moments.slice(next, last + 1).map((_, j) => strideTo(moments, next + j))),
    );
    const i = values.length - 1;
    if (plotted.has(i))
      curves.push({ moment: moments[i], curves: curvesOf(following.solver, following.now.policy) });
  };
  const { coarse, fine } = refineUntilAgreed(runAt, (coarse, fine) => {
    while (fine.values.length < moments.length) {
      proceed(fine);
      while (coarse.values.length < fine.values.length) proceed(coarse);
      report(fine.values.length - 1, moments.length - 1, () =>
        disagreement(coarse, fine) <= 1 ? findingsOf(coarse, fine, moments) : undefined,
      );
    }
    return tailAllowance(fine) > 0 && fine.following.now.tails.shrinksWithLevel
      ? Infinity
      : disagreement(coarse, fine);
  });
  const levels = [coarse, fine].map((run) => run.following.solver.resolution.level);
  return { levels, ...findingsOf(coarse, fine, moments) };
}

/** Where the tails are worth more than the tolerance, no two grids can be asked to agree better. */
function tailAllowance({ following: { solver, now } }: Run): number {
  const { tails, value } = now;
  return tails.bound > AGREEMENT.tailSlack * toleranceFor(solver, value) ? tails.bound : 0;
}

/** Every sampled step counts, so that a chance agreement at the last one does not pass for accuracy. */
function disagreement(coarse: Run, fine: Run): number {
  const excess = (V: Values, rough: Values): number =>
    supDistance(V, rough) / (toleranceFor(fine.following.solver, V) + tailAllowance(fine));
  const along = fine.values.map(
    (V, i) => excess(V, coarse.values[i]) / (i < fine.values.length - 1 ? AGREEMENT.traceSlack : 1),
  );
  return Math.max(largest(along), excess(optimumOf(fine), optimumOf(coarse)));
}

function findingsOf(coarse: Run, fine: Run, moments: readonly Moment[]): Findings {
  const { values, plotted } = fine;
  const { solver, now: trajectory } = fine.following;
  const optimum = solver.optimalValue();
  const gapOf = (V: Values): number => Math.max(0, largest(optimum.map((best, s) => best - V[s])));
  const floor = largest([...values, optimum].map((V) => solver.errorFloor(V)));
  const difference = largest([
    supDistance(optimum, optimumOf(coarse)),
    ...values.map((V, i) => supDistance(V, coarse.values[i])),
  ]);
  const error = SAFETY * difference + floor + trajectory.builtUpError;
  return {
    optimalValue: [...optimum],
    value: [...trajectory.value],
    gap: gapOf(trajectory.value),
    error,
    gapError: 2 * error,
    ...summarise(solver, [{ weight: 1, policy: trajectory.policy }]),
    trace: values.map((V, i) => ({ ...momentJson(moments[i]), gap: gapOf(V), value: [...V] })),
    densities: fine.optimalCurves().map((optimal, s) => ({
      optimal,
      along: plotted.map(({ moment, curves }) => ({ ...momentJson(moment), ...curves[s] })),
    })),
  };
}

const optimumOf = ({ following }: Run): Values => following.solver.optimalValue();

const curvesOf = (solver: Solver, policy: Policy): Curve[] =>
  solver.mdp.states.slice(0, PLOTTED.states).map((_, s) => densityCurve(solver, policy, s));
