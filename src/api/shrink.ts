import { InputError } from '../base/errors.js';
import { requireSeconds, requireWhole } from '../base/options.js';
import { type StopOptions, stoppable } from '../base/stoppable.js';
import type { Claim } from '../claims/claim.js';
import { flowScene } from '../claims/scenes/index.js';
import type { Case, Horizon } from '../generate/case.js';
import type { Problem } from '../problem/problem.js';
import { checkedProblem } from '../theory/checked-problem.js';
import { readYaml } from '../problem/yaml.js';
import { conclude, type SaveOptions } from '../verify/refute/conclude.js';
import type { ShrinkResult } from '../verify/refute/result.js';
import { conjectureFrom, type Statement, type ConjectureData } from '../verify/files/conjecture.js';
import { caseBlockOf, readCounterexample, type Stored } from '../verify/files/counterexample.js';
import { tryGivenCases } from '../verify/refute/given-cases.js';
import { horizonsToTry, laterRuns, type Step, stepsToTry, THEOREM_STEP } from '../verify/refute/own-runs.js';
import { checkReplaceable } from '../verify/files/store.js';
import { isEta0, stepSize } from './schedule.js';

export interface ShrinkOptions
  extends
    SaveOptions,
    Pick<StopOptions, 'interruptible'>,
    Partial<Omit<ConjectureData, 'over' | 'name' | 'expect'>> {
  /** A step size, or 'eta0' for the theorem's. Default: a few sizes are tried in turn. */
  readonly eta?: number | string;
  /** The last k, or the last time, at which to look. Default: several relaxation times. */
  readonly steps?: number;
  readonly time?: number;
  /** The time allowed for shrinking. Default 30. */
  readonly seconds?: number;
}

function stepsOf(problem: Problem, conjecture: Statement, eta: ShrinkOptions['eta']): Step[] {
  if (conjecture.claim.scene === flowScene) return [{ eta: 0 }];
  if (eta === undefined) return stepsToTry(problem, conjecture);
  return [isEta0(eta) ? THEOREM_STEP : { eta: stepSize(eta) }];
}

/** The claim of a counterexample file, unless the options ask for a run of which it says nothing. */
function conjectureIn({ path, claim, mutant }: Stored, flow?: boolean): Statement {
  if (mutant) {
    throw new InputError(
      `${path}: its claim fails only under the wrong solver "${mutant.id}". Use wpg replay, or give a --claim for the unmutated solver.`,
    );
  }
  if (flow === undefined || flow === (claim.scene === flowScene)) return { claim, limits: {} };
  const [about, option] = flow ? ['steps', '--flow'] : ['the flow', '--eta'];
  throw new InputError(`${path}: its claim is about ${about}. Leave out ${option}, or give a --claim.`);
}

function horizonGiven({ steps, time }: ShrinkOptions, claim: Claim): Horizon | undefined {
  if (steps !== undefined && time !== undefined)
    throw new InputError('Give the steps or the time, not both.');
  if (steps !== undefined && claim.scene === flowScene)
    throw new InputError('The flow takes no steps. Give a time.');
  if (time !== undefined && !(time >= 0 && time < Infinity))
    throw new InputError('The time must be 0 or more.');
  if (steps !== undefined) return { steps: requireWhole('The number of steps', steps, 0) };
  return time === undefined ? undefined : { time };
}

/** A counterexample file brings its own claim and run, which the options override. */
function casesOf(source: string | Problem, options: ShrinkOptions): { conjecture: Statement; cases: Case[] } {
  const root = typeof source === 'string' ? readYaml(source) : undefined;
  const stored = root && caseBlockOf(root) && readCounterexample(root);
  const problem = stored?.drawn.problem ?? checkedProblem(root ?? source);
  const { claim, assume, eta } = options;
  const flow = options.flow ?? (eta === undefined ? undefined : false);
  if (flow && eta !== undefined)
    throw new InputError('The flow has no step size. Leave out eta, or the flow.');
  if (claim === undefined && (!stored || assume?.length))
    throw new InputError('Say what fails, with --claim TEXT.');
  const conjecture =
    claim === undefined && stored
      ? conjectureIn(stored, flow)
      : conjectureFrom({ let: options.let, claim: claim ?? '', assume, flow });
  const horizon = horizonGiven(options, conjecture.claim);
  if (
    stored &&
    eta === undefined &&
    (stored.claim.scene === flowScene) === (conjecture.claim.scene === flowScene)
  )
    return { conjecture, cases: [{ ...stored.drawn, horizon: horizon ?? stored.drawn.horizon }] };
  const cases = stepsOf(problem, conjecture, eta).flatMap((step) =>
    (horizon ? [horizon] : horizonsToTry(step, problem, conjecture)).map((end) => ({
      problem,
      ...step,
      horizon: end,
    })),
  );
  return { conjecture, cases };
}

const DEFAULT_SECONDS = 30;

/** Tests a claim on one problem, given as a file's path or a `Problem`, and shrinks that problem if it fails. */
export function shrink(source: string | Problem, options: ShrinkOptions = {}): ShrinkResult {
  const seconds = requireSeconds(options.seconds) ?? DEFAULT_SECONDS;
  const { conjecture, cases } = casesOf(source, options);
  if (options.out !== undefined) checkReplaceable(options.out, options.force);
  const { claim, limits } = conjecture;
  const isOpenEnded =
    options.steps === undefined && options.time === undefined && options.claim !== undefined;
  const tried = stoppable({ interruptible: options.interruptible }, () =>
    tryGivenCases(claim, cases, isOpenEnded ? laterRuns(claim, cases[0]) : []),
  );
  const deadline = Date.now() + 1000 * seconds;
  const conclusion = conclude(claim, tried, { ...options, limits, deadline, caseWork: tried.caseWork });
  const { states, actions } = cases[0].problem;
  return { command: 'shrink', ...conclusion, original: { states: states.length, d: actions.length } };
}
