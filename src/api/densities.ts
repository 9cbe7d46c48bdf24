import { InputError } from '../base/errors.js';
import { quoted, suggestion } from '../base/suggest.js';
import * as wide from '../base/wide.js';
import { densitiesAlong, PLOT_POINTS, type MarginalDensities } from '../engine/densities.js';
import { startRun } from '../engine/algorithm/run.js';
import type { Problem } from '../problem/problem.js';
import { checkedAndCompiled } from '../theory/checked-problem.js';
import { momentJson, scheduleOf, strideTo, type RunOptions } from './schedule.js';

export interface DensityOptions extends RunOptions {
  /** Only this state, or this action coordinate, by name. Default: all. */
  readonly state?: string;
  readonly coordinate?: string;
}

/** About 200 MB as CSV. */
const MOST_POINTS = 3e6;

function chosen(kind: string, names: readonly string[], name?: string): number[] {
  if (name === undefined) return names.map((_, i) => i);
  if (names.includes(name)) return [names.indexOf(name)];
  throw new InputError(`The problem has no ${kind} ${quoted(name)}. ${suggestion(name, names)}`);
}

/** Checks a request for densities, so that a mistake is refused before any run. The result computes them. */
export function prepareDensities(
  source: string | Problem,
  options: DensityOptions,
): () => MarginalDensities[] {
  const { problem, mdp } = checkedAndCompiled(source);
  const { mode, eta, compiled, moments } = scheduleOf(problem, mdp, options);
  if (mode === 'limit')
    throw new InputError(
      '--limit gives no densities. For those of the limit, give a long --time in its place.',
    );
  const states = mdp.states.map(({ name }) => name);
  const wanted = chosen('state', states, options.state).flatMap((s) =>
    chosen('action coordinate', mdp.actions, options.coordinate).map((coordinate) => ({ s, coordinate })),
  );
  const points = wanted.length * moments.length * PLOT_POINTS;
  if (points > MOST_POINTS)
    throw new InputError(
      `The densities would have ${wide.format(points, 2)} points. Give fewer --samples, one --state or one --coordinate.`,
    );
  const run = startRun(mdp, { level: 0, pointwise: true }, wide.toNumber(eta), compiled);
  const strides = moments.map((_, i) => strideTo(moments, i));
  return () =>
    densitiesAlong(run, strides, wanted).map((curves, j) => ({
      state: states[wanted[j].s],
      coordinate: mdp.actions[wanted[j].coordinate],
      samples: curves.map((curve, i) => ({ ...momentJson(moments[i]), ...curve })),
    }));
}

/** The marginal density of each action coordinate in each state, at each sample of a run, beside that of pi*. */
export function runDensities(problem: string | Problem, options: DensityOptions): MarginalDensities[] {
  return prepareDensities(problem, options)();
}
