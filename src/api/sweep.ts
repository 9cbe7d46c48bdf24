import { attempt, inFile, InputError, UnresolvedError } from '../base/errors.js';
import { mapValues } from '../base/records.js';
import { quoted, suggestion } from '../base/suggest.js';
import { AS_A_PART, type Report, stoppable } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import { firstStepWithin } from '../engine/algorithm/until.js';
import type { AnyRunResult } from '../engine/result.js';
import { abscissaName, changingNames, fitOrder, mainQuantity } from '../engine/sweep/orders.js';
import { ROW_FIELDS, type Outcome, type Row, type SweepResult } from '../engine/sweep/result.js';
import { firstPassage } from '../engine/sweep/until.js';
import { namesIn, num } from '../formula/tree.js';
import { algorithmField } from '../problem/algorithm.js';
import { compile } from '../problem/compile.js';
import type { Problem } from '../problem/problem.js';
import { problemText } from '../problem/write.js';
import { checkedProblem } from '../theory/checked-problem.js';
import { runParticles, type ParticleOptions } from './particles.js';
import { runReference } from './reference.js';
import { runWpg } from './run.js';
import { scheduleOf, splitEta, type Schedule } from './schedule.js';

const ENGINES = { density: runWpg, reference: runReference, particles: runParticles };

export interface SweepOptions extends ParticleOptions {
  /** The values of eta, gamma, tau, beta, update, critic-every, critic-backups or a constant `let`, by name. Every combination is run. */
  readonly vary: Readonly<Record<string, readonly (number | string)[]>>;
  /** Stop each run when its gap first falls to this. `steps` or `time` is then the most that it may take. */
  readonly until?: number;
  readonly engine?: keyof typeof ENGINES;
}

/** One row's problem and options. */
interface Setting {
  readonly values: Record<string, wide.WideJson>;
  readonly problem: Problem;
  readonly options: SweepOptions;
  readonly schedule: Schedule;
}

const PARAMETERS = ['eta', 'gamma', 'tau', 'beta'];
/** The parts of the algorithm that can be varied, and their options. */
const PARTS = { update: 'update', 'critic-every': 'criticEvery', 'critic-backups': 'criticBackups' } as const;
const isPart = (name: string): name is keyof typeof PARTS => Object.hasOwn(PARTS, name);
const MOST_ROWS = 10_000;

/** The `let`s that depend on neither the state nor the action. Each comes after those that it uses. */
function constantLets({ definitions }: Problem): string[] {
  const constant = new Set(['pi']);
  for (const { name, formula } of definitions)
    if ([...namesIn(formula)].every((used) => constant.has(used))) constant.add(name);
  return [...constant].slice(1);
}

function checkVaried(problem: Problem, name: string, values: readonly unknown[]): void {
  const isLet = problem.definitions.some((definition) => definition.name === name);
  const known = [...PARAMETERS, ...Object.keys(PARTS), ...constantLets(problem)];
  const refuse = (why: string): never => {
    throw new InputError(`Cannot vary ${quoted(name)}: ${why}`);
  };
  if (isLet && [...PARAMETERS, ...Object.keys(PARTS), ...ROW_FIELDS].includes(name))
    refuse('the name has a meaning of its own in a sweep. Rename that let.');
  if (isLet && !known.includes(name))
    refuse('that let depends on the state or the action. Vary a constant one.');
  if (!known.includes(name)) refuse(`it is no parameter or constant let. ${suggestion(name, known)}`);
  if (!Array.isArray(values) || values.length === 0) refuse('give a list of one value or more.');
}

function checkOptions(problem: Problem, options: SweepOptions): void {
  const { vary = {}, until, steps, time, limit, flow, eta, engine = 'density' } = options;
  const entries = Object.entries(vary);
  if (entries.length === 0) throw new InputError('Give a name to vary, as in --vary eta=0.1,0.2,0.4.');
  for (const [name, values] of entries) checkVaried(problem, name, values);
  if (entries.reduce((rows, [, values]) => rows * values.length, 1) > MOST_ROWS)
    throw new InputError(`A sweep may have at most ${MOST_ROWS} combinations. Give fewer values.`);
  for (const name of Object.keys(vary).filter(isPart))
    if (options[PARTS[name]] !== undefined)
      throw new InputError(`${name} is varied, so leave out --${name}.`);
  if ('eta' in vary && (splitEta(eta).eta !== undefined || flow))
    throw new InputError(`eta is varied, so leave out ${flow ? '--flow' : '--eta'}.`);
  if (!('eta' in vary) && (eta ?? options.algorithm?.eta) === undefined && !flow)
    throw new InputError('Give --eta, --vary eta=... or --flow.');
  if ((steps ?? time ?? until) === undefined && !limit)
    throw new InputError('Say how far to run: give --steps, --time, --limit or --until.');
  if (!Object.hasOwn(ENGINES, engine))
    throw new InputError(`Unknown engine ${quoted(engine)}. ${suggestion(engine, Object.keys(ENGINES))}`);
  if (until === undefined) return;
  if (!(until > 0 && until < Infinity))
    throw new InputError('The gap for --until must be a positive number.');
  if (limit || engine !== 'density')
    throw new InputError(
      `--until follows the densities step by step. Leave out ${limit ? '--limit' : '--engine'}.`,
    );
}

function withValue(problem: Problem, [name, given]: [string, wide.WideJson]): Problem {
  const value = wide.toNumber(wide.fromJson(given));
  if (!Number.isFinite(value)) throw new InputError(`${quoted(String(given))} is not a number.`);
  if (name === 'gamma') return { ...problem, gamma: value };
  const change = PARAMETERS.includes(name)
    ? { [name]: value }
    : {
        definitions: problem.definitions.map((own) =>
          own.name === name ? { name, formula: num(value) } : own,
        ),
      };
  // The bounds that the file declares are for its own values.
  return { ...problem, ...change, constants: undefined };
}

const isOpenEnded = ({ until, steps, time }: SweepOptions): boolean =>
  until !== undefined && steps === undefined && time === undefined;

/** A formula for the step size stays, and builds on the eta that is varied. */
function withEta({ eta: formula, algorithm }: SweepOptions, eta: wide.WideJson): Partial<SweepOptions> {
  const schedule = formula ?? algorithm?.eta;
  if (splitEta(eta).formula !== undefined || (schedule !== undefined && !/\beta\b/.test(String(schedule))))
    throw new InputError(
      'To vary a schedule, give numbers for eta and a formula that uses it, as in --vary eta=0.1,0.2 --eta "eta/(1 + k)".',
    );
  return { eta, algorithm: { ...algorithm, eta: schedule } };
}

function settingOf(base: Problem, sweep: SweepOptions, given: Setting['values']): Setting {
  const { eta, ...rest } = given;
  const place = Object.entries(given).map(([name, value]) => `${name} = ${value}`);
  const problem = inFile(`At ${place.join(', ')}`, () =>
    checkedProblem(
      Object.entries(rest)
        .filter(([name]) => !isPart(name))
        .reduce(withValue, base),
    ),
  );
  const parts = Object.keys(given)
    .filter(isPart)
    .map((name) => [PARTS[name], given[name]]);
  const options: SweepOptions = {
    ...sweep,
    ...AS_A_PART,
    ...Object.fromEntries(parts),
    ...(eta !== undefined && withEta(sweep, eta)),
  };
  const schedule = scheduleOf(
    problem,
    compile(problem),
    isOpenEnded(sweep) ? { ...options, time: 0 } : options,
  );
  const values = mapValues(given, (value, name) =>
    name === 'update'
      ? (schedule.algorithm?.update ?? 'langevin')
      : wide.toJson(name === 'eta' ? schedule.eta : wide.fromJson(value)),
  );
  return { values, problem, options, schedule };
}

function outcomeOf({
  gap,
  gapError,
  steps,
  time,
  shown = {},
  shownError = {},
  trace,
  outsideTheorem,
}: AnyRunResult): Outcome {
  const samples = trace.map((sample) => ({
    k: sample.k,
    time: sample.time,
    gap: sample.gap,
    gapError: 'gapError' in sample ? sample.gapError : gapError,
    ...(sample.shown && { shown: sample.shown, shownError: sample.shownError }),
  }));
  return {
    gap,
    gapError,
    steps,
    time,
    shown,
    shownError,
    trace: samples,
    ...(outsideTheorem && { outsideTheorem }),
  };
}

function runRow({ problem, options, schedule }: Setting): Outcome {
  const { until, engine = 'density' } = options;
  if (until === undefined) return outcomeOf(ENGINES[engine](problem, options));
  if (schedule.compiled) {
    const most = isOpenEnded(options) ? Infinity : wide.toNumber(schedule.moments.at(-1)?.k ?? 0);
    const steps = firstStepWithin(compile(problem), schedule.compiled, until, most);
    const outcome = outcomeOf(runWpg(problem, { ...options, steps: steps ?? most, time: undefined }));
    return steps === undefined ? unreached(outcome, 'ends') : { ...outcome, timeError: 0 };
  }
  const longest = isOpenEnded(options) ? Infinity : wide.toNumber(schedule.moments.at(-1)?.time ?? 0);
  const { isReached, time, error } = firstPassage(
    compile(problem),
    wide.toNumber(schedule.eta),
    until,
    longest,
  );
  const outcome = outcomeOf(runWpg(problem, { ...options, steps: undefined, time }));
  return isReached
    ? { ...outcome, timeError: error }
    : unreached(outcome, longest === Infinity ? 'settles' : 'ends');
}

function unreached(outcome: Outcome, how: 'settles' | 'ends'): Outcome {
  return { ...outcome, steps: null, time: null, unreached: `the run ${how} above that gap.` };
}

const NO_ANSWER = {
  gap: null,
  gapError: null,
  steps: null,
  time: null,
  shown: {},
  shownError: {},
  trace: [],
};

/** Runs WPG at every combination of some values, and fits orders where one name varies. */
export function sweep(source: string | Problem, options: SweepOptions): SweepResult {
  return stoppable(options, (report) => runRows(checkedProblem(source), options, report));
}

function runRows(problem: Problem, options: SweepOptions, report: Report<SweepResult>): SweepResult {
  checkOptions(problem, Object(options));
  const combinations = Object.entries(options.vary).reduce<Setting['values'][]>(
    (all, [name, values]) =>
      all.flatMap((chosen) => [...new Set(values)].map((value) => ({ ...chosen, [name]: value }))),
    [{}],
  );
  // All are checked before the first is run.
  const settings = combinations.map((values) => settingOf(problem, options, values));
  const rows: Row[] = [];
  for (const setting of settings) {
    const outcome = attempt(UnresolvedError, () => runRow(setting));
    const answer =
      outcome instanceof UnresolvedError ? { ...NO_ANSWER, unresolved: outcome.message } : outcome;
    rows.push({ ...setting.values, ...answer } as Row);
    report(rows.length, settings.length, () => resultOf(problem, options, settings[0].schedule, [...rows]));
  }
  return resultOf(problem, options, settings[0].schedule, rows);
}

function resultOf(
  problem: Problem,
  options: SweepOptions,
  { mode, algorithm }: Schedule,
  rows: Row[],
): SweepResult {
  const { vary, until = null } = options;
  const shared = {
    ...algorithm,
    ...('update' in vary && { update: undefined }),
    ...('critic-every' in vary && { every: undefined }),
    ...('critic-backups' in vary && { backups: undefined }),
  };
  const [varied, show] = [Object.keys(vary), [...new Set([options.show ?? []].flat())]];
  const [name, ...others] = changingNames({ rows, varied });
  const isFitted = name !== undefined && name !== 'update' && others.length === 0;
  const quantities = isFitted ? [mainQuantity({ mode, until }), ...show] : [];
  const fits = Object.fromEntries(
    quantities.flatMap((quantity) => {
      const fit = fitOrder(rows, name, quantity);
      return fit ? [[quantity, fit]] : [];
    }),
  );
  return {
    command: 'sweep',
    mode,
    states: problem.states,
    definition: problemText(problem),
    varied,
    ...algorithmField(shared, problem.states),
    show,
    until,
    rows,
    abscissa: isFitted ? abscissaName(name) : null,
    fits,
    orders: mapValues(fits, ({ order }) => order),
  };
}
