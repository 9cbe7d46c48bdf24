import { largest } from '../base/arrays.js';
import { attempt, InputError, UnresolvedError } from '../base/errors.js';
import { type StopOptions, stoppable } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import type { Problem } from '../problem/problem.js';
import type { Compiled } from '../problem/read.js';
import { expectation, type Law } from '../reference/law.js';
import { MEASURES, type Moment } from '../reference/measures.js';
import { discountedSum, transitionMatrix } from '../reference/paper.js';
import { resolve, type Answer } from '../verify/second-opinion/resolve.js';
import type { Curve, RunResult, Summary } from '../engine/result.js';
import { checkedAndCompiled } from '../theory/checked-problem.js';
import { curveOf } from '../engine/summary.js';
import { PLOTTED, plottedMoments } from './follow-run.js';
import { headerOf } from './run.js';
import { momentJson, scheduleOf, type RunOptions } from './schedule.js';
import { prepareShownByReference, withShown } from './show.js';

/** The most work on one grid: about half a minute. */
const BUDGET = 3e10;

/** Runs WPG by the reference: the paper's equations on one fixed grid. Throws UnresolvedError where that cannot serve. */
export function runReference(source: string | Problem, options: RunOptions & StopOptions): RunResult {
  return stoppable(options, () => answer(checkedAndCompiled(source), options));
}

function answer({ problem, mdp }: Compiled, options: RunOptions): RunResult {
  const schedule = scheduleOf(problem, mdp, options);
  const { mode, eta, moments } = schedule;
  if (mode === 'limit' || (mode === 'flow' && moments.length > 1)) {
    throw new InputError(
      `The reference takes its steps one by one, so it cannot give the ${mode}. Give --eta with --steps or --time, or use --engine density.`,
    );
  }
  const shownWithin = prepareShownByReference(problem, schedule, options.show);
  const steps = moments.map(({ k = 0 }) => wide.toNumber(k));
  const plotted = plottedMoments(moments.length);
  const kept: Moment[] = [];
  const watch = (moment: Moment, k: number): void =>
    plotted.forEach((i, j) => steps[i] === k && (kept[j] = moment));
  const question = {
    eta: wide.toNumber(eta),
    algorithm: schedule.compiled,
    steps,
    names: ['V', 'V_star', 'J'],
    budget: BUDGET,
    watch,
  };
  const answers = attempt(UnresolvedError, () => resolve(mdp, question));
  if (answers instanceof UnresolvedError)
    throw new UnresolvedError(
      `the reference cannot resolve this run: ${answers.message}. Try fewer or larger steps, or --engine density.`,
    );

  // Quadrature leaves round-off where an episode has ended.
  const valuesOf = ({ values }: Answer[string]): number[] =>
    values.map((x, s) => (mdp.states[s].terminal ? 0 : x));
  const trace = answers.map(({ V, V_star }, i) => ({
    ...momentJson(moments[i]),
    gap: Math.max(0, largest(V_star.values.map((best, s) => best - V.values[s]))),
    value: valuesOf(V),
  }));
  const { V, V_star, J } = answers[answers.length - 1];
  const last = kept[kept.length - 1];
  const result: RunResult = {
    ...headerOf(problem, mdp, schedule),
    engine: 'reference',
    objective: J.values[0],
    optimalValue: valuesOf(V_star),
    value: valuesOf(V),
    gap: trace[trace.length - 1].gap,
    error: V.error,
    gapError: V.error + V_star.error,
    ...summaryOf(last),
    trace,
    densities: last.optimal.pi.slice(0, PLOTTED.states).map((optimal, s) => ({
      optimal: firstCoordinate(optimal),
      along: plotted.map((i, j) => ({ ...momentJson(moments[i]), ...firstCoordinate(kept[j].now.pi[s]) })),
    })),
  };
  return withShown(result, shownWithin(BUDGET));
}

function summaryOf(moment: Moment): Summary {
  const { model, now } = moment;
  const rewards = MEASURES.mean_reward(moment).map((reward, s) => (model.states[s].terminal ? 0 : reward));
  const returns = discountedSum(model.gamma, transitionMatrix(model, now.pi), rewards);
  return {
    plainReturn: model.start.reduce((total, share, s) => total + share * returns[s], 0),
    policy: now.pi.map((law) => {
      const mean = model.grid.a.map((a) => expectation(law, (i) => a[i]));
      const std = model.grid.a.map((a, c) => Math.sqrt(expectation(law, (i) => (a[i] - mean[c]) ** 2)));
      return { mean, std };
    }),
  };
}

function firstCoordinate({ grid: { axis, spacing, cell }, density }: Law): Curve {
  const marginal = new Float64Array(axis.length);
  density.forEach((p, i) => (marginal[i % axis.length] += p * cell));
  return curveOf(marginal, axis[0], spacing);
}
