import { InputError } from '../base/errors.js';
import { requireSeconds, requireWhole } from '../base/options.js';
import { type StopOptions, stoppable } from '../base/stoppable.js';
import * as wide from '../base/wide.js';
import type { Claim } from '../claims/claim.js';
import { flowScene } from '../claims/scenes/index.js';
import type { Case, Horizon } from '../generate/case.js';
import { algorithmOf, requireSteps } from '../generate/derived.js';
import { isDefault } from '../problem/algorithm.js';
import { withoutLets } from '../problem/compile-algorithm.js';
import { readAlgorithm } from '../problem/read-algorithm.js';
import { MOST_STEPS } from '../problem/step-sizes.js';
import type { Problem } from '../problem/problem.js';
import { checkedProblem } from '../theory/checked-problem.js';
import { readYaml } from '../problem/yaml.js';
import { conclude, type SaveOptions } from '../verify/refute/conclude.js';
import type { ShrinkResult } from '../verify/refute/result.js';
import { conjectureFrom, type Statement, type ConjectureData } from '../verify/files/conjecture.js';
import { caseBlockOf, readCounterexample, type Stored } from '../verify/files/counterexample.js';
import { underAlgorithm } from '../verify/files/read-family.js';
import { tryGivenCases } from '../verify/refute/given-cases.js';
import { horizonsToTry, laterRuns, type Step, stepsToTry, THEOREM_STEP } from '../verify/refute/own-runs.js';
import { checkReplaceable } from '../verify/files/store.js';
import { fieldsOf, type AlgorithmOptions } from './algorithm.js';
import { isEta0, splitEta, stepSize } from './schedule.js';

export interface ShrinkOptions
  extends
    SaveOptions,
    AlgorithmOptions,
    Pick<StopOptions, 'interruptible'>,
    Partial<Omit<ConjectureData, 'over' | 'name' | 'expect'>> {
  /** A step size, 'eta0' for the theorem's, or a formula in k. Default: a few sizes are tried in turn. */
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
  const { claim, assume } = options;
  const { eta, formula } = splitEta(options.eta);
  const asked = readAlgorithm(fieldsOf(options, formula));
  const isStepped = eta !== undefined || asked !== undefined;
  const flow =
    options.flow ?? (isStepped || (claim !== undefined && stored?.drawn.algorithm) ? false : undefined);
  if (flow && isStepped)
    throw new InputError(
      'The flow has no step size, and no critic. Leave out eta and the algorithm, or the flow.',
    );
  if (claim === undefined && (!stored || assume?.length))
    throw new InputError('Say what fails, with --claim TEXT.');
  const { claim: stated, limits } =
    claim === undefined && stored
      ? conjectureIn(stored, flow)
      : conjectureFrom({ let: options.let, claim: claim ?? '', assume, flow });
  const written = flow ? undefined : (asked ?? stored?.drawn.algorithm);
  const algorithm = written && !isDefault(written) ? withoutLets(written, problem) : undefined;
  const conjecture = {
    claim: underAlgorithm(stated, algorithm && { ...algorithm, free: undefined }),
    limits,
  };
  const horizon = horizonGiven(options, conjecture.claim);
  const isSameRun =
    stored && eta === undefined && (stored.claim.scene === flowScene) === (stated.scene === flowScene);
  const cases = isSameRun
    ? [{ ...stored.drawn, algorithm, horizon: horizon ?? stored.drawn.horizon }]
    : stepsOf(problem, conjecture, eta).flatMap((size) => {
        const step = { ...size, algorithm };
        const ends = horizon ? [horizon] : horizonsToTry(step, problem, conjecture);
        return ends.map((end) => ({ problem, ...step, horizon: end }));
      });
  return {
    conjecture,
    cases: cases.map((drawn) => inSteps(drawn, Boolean(horizon ?? isSameRun))),
  };
}

/** Unless the user says how far to run, another algorithm than the paper's takes at most so many steps, or three refreshes. */
const MOST_OWN_STEPS = 10_000;

/** Under such an algorithm, a case whose horizon is a number of steps that can all be taken. */
function inSteps(drawn: Case, isGiven: boolean): Case {
  const { horizon } = drawn;
  const { sizes, every = 1 } = algorithmOf(drawn) ?? {};
  const own =
    'steps' in horizon
      ? horizon.steps
      : sizes?.stepsTo(horizon.time, isGiven ? MOST_STEPS + 1 : MOST_OWN_STEPS);
  const least = isGiven ? 0 : Math.min(MOST_STEPS, 3 * every);
  const counted = sizes ? { ...drawn, horizon: { steps: wide.max(own ?? 0, least) } } : drawn;
  requireSteps(counted);
  return counted;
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
