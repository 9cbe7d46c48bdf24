import { InputError } from '../base/errors.js';
import { requireWhole } from '../base/options.js';
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Mdp } from '../problem/mdp.js';
import { settingOf, type Inputs } from '../theory/setting.js';
import { paperConstants } from '../theory/paper.js';
import { tightInputs } from '../theory/tight-inputs.js';

/** How far to run. Numbers may be decimal strings, such as "1e-400". */
export interface RunOptions {
  /** The step size, or "eta0" for the largest that the theorem allows. */
  readonly eta?: number | string;
  readonly steps?: number | string;
  /** eta times the number of steps; with `flow`, the time t. */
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

export interface Schedule {
  readonly mode: 'steps' | 'flow' | 'limit';
  /** 0 for the flow. */
  readonly eta: Wide;
  /** From the start to the end; empty for the limit. */
  readonly moments: readonly Moment[];
  /** The inputs that eta_0 came from, if eta is that. */
  readonly inputs?: Inputs;
}

const TRACE = { everyStepUpTo: 100, samples: 20, mostSamples: 100_000 };
const LONGEST_TIME = 1e300;
const USAGE = 'Give --eta with one of --steps, --time and --limit; or --flow with --time.';

export function scheduleOf(mdp: Mdp, options: RunOptions = {}): Schedule {
  const { eta, steps, time, flow, limit, samples } = options;
  const horizons = [steps !== undefined, time !== undefined, limit].filter(Boolean).length;
  if (horizons !== 1 || (flow ? eta !== undefined || time === undefined : eta === undefined))
    throw new InputError(USAGE);
  if (samples !== undefined) requireWhole('The number of samples', samples, 1, TRACE.mostSamples);
  const duration = time === undefined ? undefined : nonNegative('The time', time);
  if (eta === undefined)
    return checked({
      mode: 'flow',
      eta: 0,
      moments: divide(duration ?? 0, samples ?? TRACE.samples).map((t) => ({ time: t })),
    });

  const inputs = isEta0(eta) ? tightInputs(mdp) : undefined;
  const size = inputs ? paperConstants(settingOf(mdp, inputs)).eta_0 : stepSize(eta);
  if (limit) return { mode: 'limit', eta: size, inputs, moments: [] };
  const last =
    steps === undefined
      ? wide.round(wide.div(duration ?? 0, size))
      : nonNegative('The number of steps', steps);
  if (wide.compare(wide.round(last), last) !== 0)
    throw new InputError('The number of steps must be a whole number.');
  const count = wide.toNumber(last);
  const parts = Math.min(count, samples ?? (count <= TRACE.everyStepUpTo ? count : TRACE.samples));
  return checked({
    mode: 'steps',
    eta: size,
    inputs,
    moments: divide(last, parts)
      .map(wide.round)
      .map((k) => ({ k, time: wide.mul(k, size) })),
  });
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
