import { largest, smallest, supDistance, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import * as wide from '../base/wide.js';
import type { Wide, WideJson } from '../base/wide.js';
import { compile } from '../problem/compile.js';
import type { Mdp } from '../problem/mdp.js';
import type { Problem } from '../problem/problem.js';
import { problemText } from '../problem/write.js';
import { checkedProblem } from '../theory/checked-problem.js';
import type { Curve, RunResult } from '../engine/result.js';
import { screenAssumptions } from '../theory/assumptions.js';
import { cheapInputs } from '../theory/inputs.js';
import { gapBoundsFor } from '../theory/run-bounds.js';
import { AGREEMENT, limitTolerance, ROUND_OFF, SAFETY } from '../engine/error-model.js';
import type { Policy, Values } from '../engine/law.js';
import { limitOf } from '../engine/limit/limit.js';
import { refineUntilAgreed } from '../engine/refine.js';
import { Solver } from '../engine/solver.js';
import { densityCurve, summarise } from '../engine/summary.js';
import { assertTailsBounded, limitTails } from '../engine/tails/tails.js';
import { Trajectory } from '../engine/trajectory.js';
import { type Moment, type RunOptions, type Schedule, scheduleOf } from './schedule.js';
import { prepareShown, withShown } from './show.js';

/** A run has diverged once the penalty's overshoot, a factor |1 - eta beta| a step, has grown to this. */
const DIVERGED = 100;
export const PLOTTED = { states: 4, shares: [0, 0.1, 0.3, 1] };

/** Which of so many moments have their densities plotted. */
export const plottedMoments = (count: number): number[] => [
  ...new Set(PLOTTED.shares.map((share) => Math.ceil(share * (count - 1)))),
];

type Findings = Omit<RunResult, keyof ReturnType<typeof headerOf> | 'engine' | 'objective'> & {
  /** Of the two grids that agreed. */
  readonly levels: readonly number[];
};

/** Runs WPG on a problem's densities, on grids that are refined until two of them agree. */
export function runWpg(source: string | Problem, options: RunOptions): RunResult {
  const problem = checkedProblem(source);
  const mdp = compile(problem);
  const schedule = scheduleOf(mdp, options);
  const shownAt = prepareShown(problem, schedule, options.show);
  const header = headerOf(problem, mdp, schedule);
  const { levels, ...findings } =
    schedule.mode === 'limit' ? findLimit(mdp, schedule.eta) : followRun(mdp, schedule);
  const objective = mdp.start.reduce((total, share, s) => total + share * findings.value[s], 0);
  return withShown({ ...header, engine: 'density', objective, ...findings }, shownAt(levels));
}

/** What a result says about the question, whichever engine answers it. */
export function headerOf(
  problem: Problem,
  mdp: Mdp,
  { mode, eta, moments, inputs }: Schedule,
): Pick<
  RunResult,
  | 'command'
  | 'mode'
  | 'definition'
  | 'states'
  | 'actions'
  | 'eta'
  | 'steps'
  | 'time'
  | 'outsideTheorem'
  | 'bounds'
> {
  const last = moments.at(-1);
  const breach = screenAssumptions(mdp);
  const outsideTheorem = breach ? `The theorem does not cover this problem. ${breach}` : null;
  return {
    command: 'run',
    mode,
    definition: problemText(problem),
    states: mdp.states.map(({ name }) => name),
    actions: [...mdp.actions],
    eta: mode === 'flow' ? null : wide.toJson(eta),
    steps: last ? momentJson(last).k : null,
    time: last ? momentJson(last).time : null,
    outsideTheorem,
    bounds: outsideTheorem ? [] : gapBoundsFor(mdp, inputs ?? cheapInputs(mdp), eta),
  };
}

export function momentJson({ k, time }: Moment): { k: WideJson | null; time: WideJson } {
  return { k: k === undefined ? null : wide.toJson(k), time: wide.toJson(time) };
}

function followRun(mdp: Mdp, { eta, moments }: Schedule): Findings {
  assertStable(mdp, eta, moments[moments.length - 1].k ?? 0);
  assertTailsBounded(new Solver(mdp, { level: 0 }), eta, wide.toNumber(moments[moments.length - 1].time));
  const plotted = new Set(plottedMoments(moments.length));
  let guess: Values | undefined;
  const runAt = (
    level: number,
  ): { solver: Solver; trajectory: Trajectory; values: Values[]; curves: Curve[][] } => {
    const solver = new Solver(mdp, { level });
    const trajectory = new Trajectory(solver, wide.toNumber(eta));
    const curves: Curve[][] = [];
    const values = moments.map(({ time }, i) => {
      trajectory.advance(wide.toNumber(time) - wide.toNumber(moments[i - 1]?.time ?? 0));
      if (plotted.has(i)) curves.push(curvesOf(solver, trajectory.policy));
      return trajectory.value;
    });
    return {
      solver,
      trajectory,
      values: [...values, (guess = solver.optimalValue(guess ?? trajectory.value))],
      curves,
    };
  };
  type Run = ReturnType<typeof runAt>;
  // Where the tails are worth more than the tolerance, no two grids can be asked to agree better.
  const tailAllowance = ({ solver, trajectory: { tails, value } }: Run): number =>
    tails.bound > AGREEMENT.tailSlack * toleranceFor(solver, value) ? tails.bound : 0;
  // Every sampled step counts, so that a chance agreement at the last one does not pass for accuracy.
  const disagreement = (coarse: Run, fine: Run): number =>
    largest(
      fine.values.map(
        (V, i) =>
          supDistance(V, coarse.values[i]) /
          ((toleranceFor(fine.solver, V) + tailAllowance(fine)) *
            (i < moments.length - 1 ? AGREEMENT.traceSlack : 1)),
      ),
    );
  const { coarse, fine } = refineUntilAgreed(runAt, (coarse, fine) =>
    tailAllowance(fine) > 0 && fine.trajectory.tails.shrinksWithLevel ? Infinity : disagreement(coarse, fine),
  );

  const { solver, trajectory, values, curves } = fine;
  const optimum = solver.optimalValue();
  const gapOf = (V: Values): number => Math.max(0, largest(optimum.map((best, s) => best - V[s])));
  const floor = largest(values.map((V) => solver.errorFloor(V)));
  const tolerance = Math.max(toleranceFor(solver, trajectory.value), toleranceFor(solver, optimum));
  const error =
    SAFETY * disagreement(coarse, fine) * (tolerance + tailAllowance(fine)) + floor + trajectory.builtUpError;
  return {
    levels: [coarse, fine].map((run) => run.solver.resolution.level),
    optimalValue: [...optimum],
    value: [...trajectory.value],
    gap: gapOf(trajectory.value),
    error,
    gapError: 2 * error,
    ...summarise(solver, [{ weight: 1, policy: trajectory.policy }]),
    trace: moments.map((moment, i) => ({
      ...momentJson(moment),
      gap: gapOf(values[i]),
      value: [...values[i]],
    })),
    densities: curvesOf(solver, solver.gibbs(optimum)).map((optimal, s) => ({
      optimal,
      along: [...plotted].map((i, j) => ({ ...momentJson(moments[i]), ...curves[j][s] })),
    })),
  };
}

const curvesOf = (solver: Solver, policy: Policy): Curve[] =>
  solver.mdp.states.slice(0, PLOTTED.states).map((_, s) => densityCurve(solver, policy, s));

function findLimit(mdp: Mdp, eta: Wide): Findings {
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
