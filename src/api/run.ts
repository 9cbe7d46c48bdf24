import { largest, smallest, supDistance, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { type Report, type StopOptions, stoppable } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import type { Wide, WideJson } from '../base/wide.js';
import { algorithmField, departuresOf, hasError } from '../problem/algorithm.js';
import { compile } from '../problem/compile.js';
import type { Mdp } from '../problem/mdp.js';
import type { Problem } from '../problem/problem.js';
import { problemText } from '../problem/write.js';
import { checkedProblem } from '../theory/checked-problem.js';
import { type Run as Following, startRun } from '../engine/algorithm/run.js';
import { assertFollowable } from '../engine/algorithm/tails.js';
import type { Curve, RunResult } from '../engine/result.js';
import { screenAssumptions } from '../theory/assumptions.js';
import { cheapInputs } from '../theory/inputs.js';
import { gapBoundsFor } from '../theory/run-bounds.js';
import { AGREEMENT, DIVERGED, limitTolerance, ROUND_OFF, SAFETY } from '../engine/error-model.js';
import type { Policy, Values } from '../engine/law.js';
import { limitOf } from '../engine/limit/limit.js';
import { refineUntilAgreed } from '../engine/refine.js';
import { rotated } from '../engine/rotation/rotate.js';
import { Solver } from '../engine/solver.js';
import { densityCurve, summarise } from '../engine/summary.js';
import { assertTailsBounded, limitTails } from '../engine/tails/tails.js';
import { Trajectory } from '../engine/trajectory.js';
import { type Moment, type RunOptions, type Schedule, scheduleOf, strideTo } from './schedule.js';
import { prepareShown, withShown } from './show.js';

export const PLOTTED = { states: 4, shares: [0, 0.1, 0.3, 1] };
/** The most moments that one skip passes. */
const MOST_PASSED = 60;

/** Which of so many moments have their densities plotted. */
export const plottedMoments = (count: number): number[] => [
  ...new Set(PLOTTED.shares.map((share) => Math.ceil(share * (count - 1)))),
];

type Findings = Omit<RunResult, keyof ReturnType<typeof headerOf> | 'engine' | 'objective'>;
/** With the levels of the two grids that agreed. */
type Agreed = Findings & { readonly levels: readonly number[] };

/** Runs WPG on a problem's densities, on grids that are refined until two of them agree. */
export function runWpg(source: string | Problem, options: RunOptions & StopOptions): RunResult {
  return stoppable(options, (report) => answer(checkedProblem(source), options, report));
}

function answer(problem: Problem, options: RunOptions, report: Report<RunResult>): RunResult {
  const mdp = compile(problem);
  const schedule = scheduleOf(problem, mdp, options);
  const shownAt = prepareShown(problem, schedule, options.show);
  const header = headerOf(problem, mdp, schedule);
  const resultOf = (findings: Findings): RunResult => {
    const objective = mdp.start.reduce((total, share, s) => total + share * findings.value[s], 0);
    const { k: steps = null, time = null } = findings.trace.at(-1) ?? {};
    return { ...header, steps, time, engine: 'density', objective, ...findings };
  };
  // A critic's error is written in the problem's own coordinates.
  const solved = schedule.algorithm && hasError(schedule.algorithm) ? mdp : rotated(mdp);
  const { levels, ...findings } =
    schedule.mode === 'limit'
      ? findLimit(solved, schedule.eta)
      : followRun(solved, schedule, (done, total, soFar) =>
          report(done, total, () => {
            const part = soFar?.();
            return part && resultOf(part);
          }),
        );
  return withShown(resultOf(findings), shownAt(levels));
}

/** What a result says about the question, whichever engine answers it. */
export function headerOf(
  problem: Problem,
  mdp: Mdp,
  { mode, eta, algorithm, compiled, moments, inputs }: Schedule,
): Pick<
  RunResult,
  | 'command'
  | 'mode'
  | 'definition'
  | 'states'
  | 'actions'
  | 'eta'
  | 'algorithm'
  | 'steps'
  | 'time'
  | 'outsideTheorem'
  | 'bounds'
> {
  const last = moments.at(-1);
  const breach = screenAssumptions(mdp);
  const reasons = [
    algorithm &&
      `The theorem does not cover this algorithm. It assumes ${new Intl.ListFormat('en').format(departuresOf(algorithm))}.`,
    breach && `The theorem does not cover this problem. ${breach}`,
  ];
  const outsideTheorem = reasons.filter(Boolean).join(' ') || null;
  return {
    command: 'run',
    mode,
    definition: problemText(problem),
    states: mdp.states.map(({ name }) => name),
    actions: [...mdp.actions],
    eta: mode === 'flow' ? null : wide.toJson(compiled?.sizes.at(0) ?? eta),
    ...algorithmField(algorithm, problem.states),
    steps: last ? momentJson(last).k : null,
    time: last ? momentJson(last).time : null,
    outsideTheorem,
    bounds: outsideTheorem ? [] : gapBoundsFor(mdp, inputs ?? cheapInputs(mdp), eta),
  };
}

export function momentJson({ k, time }: Moment): { k: WideJson | null; time: WideJson } {
  return { k: k === undefined ? null : wide.toJson(k), time: wide.toJson(time) };
}

/** A run at one level, as far as it has been taken. */
interface Run {
  readonly solver: Solver;
  readonly following: Following;
  /** At each moment so far, and at each of those that is plotted. */
  readonly values: Values[];
  readonly plotted: { readonly moment: Moment; readonly curves: Curve[] }[];
}

/** The two levels advance together, so that a run that is stopped has an error for the moments that it reached. */
function followRun(mdp: Mdp, { eta, compiled, moments }: Schedule, report: Report<Findings>): Agreed {
  const { k = 0, time } = moments[moments.length - 1];
  if (compiled) assertFollowable(mdp, compiled, wide.toNumber(k));
  else {
    assertStable(mdp, eta, k);
    assertTailsBounded(new Solver(mdp, { level: 0 }), eta, wide.toNumber(time));
  }
  const plotted = new Set(plottedMoments(moments.length));
  let guess: Values | undefined;
  const runAt = (level: number): Run => {
    const following = startRun(mdp, { level }, wide.toNumber(eta), compiled);
    const { solver, now } = following;
    guess = solver.optimalValue(guess ?? now.value);
    return { solver, following, values: [], plotted: [] };
  };
  /** Goes to the next moment or a later one, but not past one that is plotted. */
  const proceed = ({ solver, following, values, plotted: curves }: Run): void => {
    const next = values.length;
    const last = Math.min(next + MOST_PASSED, ...[...plotted].filter((i) => i >= next));
    const strides = moments.slice(next, last + 1).map((_, j) => strideTo(moments, next + j)[0]);
    if (following.now instanceof Trajectory) values.push(...following.now.advanceThrough(strides));
    else {
      following.advance(...strideTo(moments, next));
      values.push(following.now.value);
    }
    const i = values.length - 1;
    if (plotted.has(i)) curves.push({ moment: moments[i], curves: curvesOf(solver, following.now.policy) });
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
  const levels = [coarse, fine].map((run) => run.solver.resolution.level);
  return { levels, ...findingsOf(coarse, fine, moments) };
}

/** Where the tails are worth more than the tolerance, no two grids can be asked to agree better. */
function tailAllowance({ solver, following }: Run): number {
  const { tails, value } = following.now;
  return tails.bound > AGREEMENT.tailSlack * toleranceFor(solver, value) ? tails.bound : 0;
}

/** Every sampled step counts, so that a chance agreement at the last one does not pass for accuracy. */
function disagreement(coarse: Run, fine: Run): number {
  const excess = (V: Values, rough: Values): number =>
    supDistance(V, rough) / (toleranceFor(fine.solver, V) + tailAllowance(fine));
  const along = fine.values.map(
    (V, i) => excess(V, coarse.values[i]) / (i < fine.values.length - 1 ? AGREEMENT.traceSlack : 1),
  );
  return Math.max(largest(along), excess(fine.solver.optimalValue(), coarse.solver.optimalValue()));
}

function findingsOf(coarse: Run, fine: Run, moments: readonly Moment[]): Findings {
  const { solver, values, plotted } = fine;
  const trajectory = fine.following.now;
  const optimum = solver.optimalValue();
  const gapOf = (V: Values): number => Math.max(0, largest(optimum.map((best, s) => best - V[s])));
  const floor = largest([...values, optimum].map((V) => solver.errorFloor(V)));
  const difference = largest([
    supDistance(optimum, coarse.solver.optimalValue()),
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
    densities: curvesOf(solver, solver.gibbs(optimum)).map((optimal, s) => ({
      optimal,
      along: plotted.map(({ moment, curves }) => ({ ...momentJson(moment), ...curves[s] })),
    })),
  };
}

const curvesOf = (solver: Solver, policy: Policy): Curve[] =>
  solver.mdp.states.slice(0, PLOTTED.states).map((_, s) => densityCurve(solver, policy, s));

function findLimit(mdp: Mdp, eta: Wide): Agreed {
  if (wide.toNumber(eta) * mdp.beta < 2) assertTailsBounded(new Solver(mdp, { level: 0 }), eta, Infinity);
  const limitAt = (level: number): ReturnType<typeof limitOf> & { solver: Solver; gap: Wide } => {
    const solver = new Solver(mdp, { level });
    const limit = limitOf(solver, eta);
    return { ...limit, solver, gap: wide.max(...limit.gaps) };
  };
  type Found = ReturnType<typeof limitAt>;
  const relative = (coarse: Found, { gaps, gap }: Found): number =>
    supNorm(gaps.map((W, s) => wide.toNumber(wide.div(wide.sub(W, coarse.gaps[s]), gap))));
  const optimumDistance = (coarse: Found, fine: Found): number =>
    supDistance(coarse.solver.optimalValue(), fine.solver.optimalValue());
  // The round-off in V* tilts pi* by its ratio to tau. No finer level removes that.
  const tilt = ({ solver }: Found): number => (ROUND_OFF * supNorm(solver.optimalValue())) / mdp.tau;
  const { coarse, fine } = refineUntilAgreed(limitAt, (coarse, fine) =>
    Math.max(
      relative(coarse, fine) / (AGREEMENT.limit + tilt(fine)),
      optimumDistance(coarse, fine) / toleranceFor(fine.solver, fine.solver.optimalValue()),
    ),
  );
  const { solver, gaps, gap, blend } = fine;
  const optimum = solver.optimalValue();
  const tails = limitTails(solver, eta);
  const gapError = wide.add(
    wide.mul(gap, relative(coarse, fine) + limitTolerance(solver.accuracy) + tilt(fine)),
    tails.overshoot,
  );
  return {
    levels: [coarse, fine].map((run) => run.solver.resolution.level),
    optimalValue: [...optimum],
    value: gaps.map((W, s) => optimum[s] - wide.toNumber(W)),
    gap: wide.toJson(gap),
    E_limit: wide.toJson(gap),
    error:
      optimumDistance(coarse, fine) +
      solver.errorFloorWith(optimum) +
      tails.error() +
      wide.toNumber(gapError),
    gapError: wide.toJson(gapError),
    ...summarise(solver, blend),
    trace: [],
    densities: [],
  };
}

/** How far two resolutions may differ in V. Its scale is one that a constant in the reward does not inflate. */
function toleranceFor(solver: Solver, V: Values): number {
  const { tau, gamma } = solver.mdp;
  const optimum = solver.optimalValue();
  const natural = tau / (1 - gamma) + largest(optimum) - smallest(V);
  return AGREEMENT.values * Math.min(natural, Math.max(1, supNorm(V))) + solver.errorFloorWith(V);
}

function assertStable({ beta }: Mdp, eta: Wide, steps: Wide): void {
  const overshoot = wide.toNumber(eta) * beta - 1;
  if (overshoot <= 1 || wide.toNumber(steps) * Math.log(overshoot) <= Math.log(DIVERGED)) return;
  throw new UnresolvedError(
    `the run diverges: at eta * beta = ${wide.format(overshoot + 1)} each step multiplies the action by about ${wide.format(-overshoot)}. ` +
      `Take eta below 2/beta = ${wide.format(2 / beta)}.`,
  );
}
