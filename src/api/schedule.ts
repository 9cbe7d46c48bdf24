import { InputError, UnresolvedError } from '../base/errors.js';
import { requireWhole } from '../base/options.js';
import * as wide from '../base/wide.js';
import type { Wide, WideJson } from '../base/wide.js';
import { NO_LIMIT } from '../engine/algorithm/run.js';
import { isDefault, usesEta, type Algorithm } from '../problem/algorithm.js';
import { compileAlgorithm, type CompiledAlgorithm } from '../problem/compile-algorithm.js';
import type { Mdp } from '../problem/mdp.js';
import type { Problem } from '../problem/problem.js';
import { readAlgorithm } from '../problem/read-algorithm.js';
import { MOST_STEPS, StepSizes } from '../problem/step-sizes.js';
import { settingOf, type Inputs } from '../theory/setting.js';
import { paperConstants } from '../theory/paper.js';
import { tightInputs } from '../theory/tight-inputs.js';
import { fieldsOf, type AlgorithmOptions } from './algorithm.js';

/** How far to run. Numbers may be decimal strings, such as "1e-400". */
export interface RunOptions extends AlgorithmOptions {
  /** The step size, "eta0" for the largest that the theorem allows, or a formula in k. */
  readonly eta?: number | string;
  readonly steps?: number | string;
  /** The sum of the steps; with `flow`, the time t. */
  readonly time?: number | string;
  /** Follow the flow (15) instead of taking steps. */
  readonly flow?: boolean;
  /** Go straight to the limit as k tends to infinity. */
  readonly limit?: boolean;
  /** Into how many equal parts the trace divides the run. */
  readonly samples?: number;
  /** Formulas of the conjecture language, to evaluate at each sample. */
  readonly show?: string | readonly string[];
}

/** A point of a run. The flow has no k. */
export interface Moment {
  readonly k?: Wide;
  readonly time: Wide;
}

export function momentJson({ k, time }: Moment): { k: WideJson | null; time: WideJson } {
  return { k: k === undefined ? null : wide.toJson(k), time: wide.toJson(time) };
}

export interface Schedule {
  readonly mode: 'steps' | 'flow' | 'limit';
  /** 0 for the flow. A formula for the step size builds on it. */
  readonly eta: Wide;
  /** Absent for the paper's. */
  readonly algorithm?: Algorithm;
  readonly compiled?: CompiledAlgorithm;
  /** From the start to the end; empty for the limit. */
  readonly moments: readonly Moment[];
  /** The inputs that eta_0 came from, if eta is that. */
  readonly inputs?: Inputs;
}

const TRACE = { everyStepUpTo: 100, samples: 20, mostSamples: 100_000 };
const LONGEST_TIME = 1e300;
const USAGE = 'Give --eta with one of --steps, --time and --limit; or --flow with --time.';

export function scheduleOf(problem: Problem, mdp: Mdp, options: RunOptions = {}): Schedule {
  const { steps, time, flow, limit, samples } = options;
  const { eta, formula } = splitEta(options.eta);
  const algorithm = readAlgorithm(fieldsOf(options, formula));
  const horizons = [steps !== undefined, time !== undefined, limit].filter(Boolean).length;
  const hasStep = eta !== undefined || algorithm?.eta !== undefined;
  if (horizons !== 1 || (flow ? hasStep || time === undefined : !hasStep)) throw new InputError(USAGE);
  if (samples !== undefined) requireWhole('The number of samples', samples, 1, TRACE.mostSamples);
  const duration = time === undefined ? undefined : nonNegative('The time', time);
  if (flow && !isDefault(algorithm))
    throw new InputError(
      'The flow (15) has no steps for a critic or an update to change. Give --eta in place of --flow.',
    );
  if (flow)
    return checked({
      mode: 'flow',
      eta: 0,
      moments: divide(duration ?? 0, samples ?? TRACE.samples).map((t) => ({ time: t })),
    });

  const inputs = eta !== undefined && isEta0(eta) ? tightInputs(mdp) : undefined;
  const given = inputs
    ? paperConstants(settingOf(mdp, inputs)).eta_0
    : eta === undefined
      ? eta
      : stepSize(eta);
  const stepping = { ...steppingOf(problem, given, algorithm), inputs };
  const { eta: size, compiled } = stepping;
  if (limit && compiled) throw new UnresolvedError(NO_LIMIT);
  if (limit) return { mode: 'limit', ...stepping, moments: [] };
  const last =
    steps === undefined ? stepsTo(duration ?? 0, stepping) : nonNegative('The number of steps', steps);
  if (wide.compare(wide.round(last), last) !== 0)
    throw new InputError('The number of steps must be a whole number.');
  const count = wide.toNumber(last);
  if (compiled && count > MOST_STEPS)
    throw new InputError(
      `This algorithm takes its steps one by one, and at most ${MOST_STEPS} of them. Give ${steps === undefined ? 'less time, or larger steps' : 'fewer'}.`,
    );
  const parts = Math.min(count, samples ?? (count <= TRACE.everyStepUpTo ? count : TRACE.samples));
  return checked({
    mode: 'steps',
    ...stepping,
    moments: divide(last, parts)
      .map(wide.round)
      .map((k) => ({ k, time: compiled?.sizes.timeAt(wide.toNumber(k)) ?? wide.mul(k, size) })),
  });
}

/** An `eta` that is no number is a formula. */
export function splitEta(eta?: number | string): { eta?: number | string; formula?: string } {
  return typeof eta === 'string' && !isEta0(eta) && Number.isNaN(wide.parse(eta))
    ? { formula: eta }
    : { eta };
}

type Stepping = Pick<Schedule, 'eta' | 'algorithm' | 'compiled'>;

/** A formula without k, such as 1/tau, is one more way to give a constant step. */
export function steppingOf(problem: Problem, given: Wide | undefined, written: Algorithm = {}): Stepping {
  if (given === undefined && usesEta(written))
    throw new InputError(
      'The step size uses eta, which has no value here. Write a number in its place, as in 0.1/(1 + k).',
    );
  const sizes = new StepSizes(written, wide.toNumber(given ?? NaN), problem);
  const isFolded = sizes.isConstant && written.eta !== undefined;
  const [eta, algorithm] = isFolded ? [sizes.at(0), { ...written, eta: undefined }] : [given ?? 1, written];
  if (isDefault(algorithm)) return { eta };
  sizes.at(0);
  return { eta, algorithm, compiled: compileAlgorithm(algorithm, problem, wide.toNumber(eta)) };
}

/** One more than the most that another algorithm may take, if that is not enough. */
export function stepsTo(time: Wide, { eta, compiled }: Stepping): Wide {
  return compiled?.sizes.stepsTo(wide.toNumber(time), MOST_STEPS + 1) ?? wide.round(wide.div(time, eta));
}

/** The time and the steps from one moment to the next. */
export function strideTo(moments: readonly Moment[], i: number): [time: number, steps: number] {
  const since = (key: keyof Moment): number =>
    wide.toNumber(moments[i][key] ?? 0) - wide.toNumber(moments[i - 1]?.[key] ?? 0);
  return [since('time'), since('k')];
}

function divide(whole: Wide, parts: number): Wide[] {
  if (whole === 0) return [0];
  return Array.from({ length: parts + 1 }, (_, i) =>
    i === parts ? whole : wide.div(wide.mul(whole, i), parts),
  );
}

function checked(schedule: Schedule): Schedule {
  if (schedule.moments.every(({ time }) => wide.toNumber(time) <= LONGEST_TIME)) return schedule;
  throw new InputError(
    `The time, eta times the steps, must be at most ${wide.format(LONGEST_TIME)}. For longer, use --limit.`,
  );
}

export const isEta0 = (eta: number | string): boolean => eta === 'eta0' || eta === 'eta_0';

export function stepSize(eta: number | string): Wide {
  const size = wide.fromJson(eta);
  if (wide.sign(size) > 0 && wide.toNumber(size) < Infinity) return size;
  throw new InputError(
    `eta must be a positive number, such as 0.02 or 1e-400, or eta0; found "${eta}". For eta = 0, use --flow.`,
  );
}

function nonNegative(what: string, given: number | string): Wide {
  const value = wide.fromJson(given);
  if (wide.sign(value) >= 0 && value !== Infinity) return value;
  throw new InputError(`${what} must be a number of at least 0; found "${given}".`);
}
