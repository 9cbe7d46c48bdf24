import { requireSeconds, seedOf } from '../base/options.js';
import { finish } from '../base/steps.js';
import { conclude, type SaveOptions } from '../verify/refute/conclude.js';
import type { FalsifyResult } from '../verify/refute/result.js';
import { conjectureFrom, type ConjectureData } from '../verify/files/conjecture.js';
import { searchConjecture } from '../verify/search/conjecture.js';
import { DEFAULT_CASE_WORK } from '../verify/search/meter.js';
import type { Search } from '../verify/search/search.js';
import { isWithin } from '../verify/files/read-ranges.js';
import { checkReplaceable, loadStore, storedFor } from '../verify/files/store.js';
import { enoughOf } from '../verify/verdict.js';

export interface FalsifyOptions extends SaveOptions {
  readonly seed?: number | 'random';
  /** Search for this long. Default: until a full search is done, which is a fixed amount of work, and 24 s at most. */
  readonly seconds?: number;
  /** False: do not try the failures in `store` first. */
  readonly stored?: boolean;
  onProgress?(share: number, cases: number): void;
}

const DEFAULT_SECONDS = 24;
/** The work without which nothing has held. */
const FULL_SEARCH = 12_000;
/** Shrinking may go on for this long after the search's time is up. */
const SECONDS_TO_SHRINK = 5;

/** `falsify`, with pauses in which a caller can hear a signal. An aborted `signal` ends the search as the clock would. */
export function* falsifyInSteps(
  source: string | ConjectureData,
  options: FalsifyOptions,
  signal?: AbortSignal,
): Generator<void, FalsifyResult> {
  const started = Date.now();
  const seed = seedOf(options.seed);
  const seconds = requireSeconds(options.seconds) ?? DEFAULT_SECONDS;
  const work = options.seconds === undefined ? FULL_SEARCH : Infinity;
  const conjecture = conjectureFrom(source);
  if (options.out !== undefined) checkReplaceable(options.out, options.force);
  const store = options.store === undefined || options.stored === false ? [] : loadStore(options.store);
  const deadline = started + 1000 * seconds;

  const stored = storedFor(conjecture.claim, store)
    .map(({ drawn }) => drawn)
    .filter(({ problem }) => isWithin(problem, conjecture.limits));
  const search = searchConjecture(conjecture, { seed, work, deadline, signal, stored });
  const { explorer } = search;
  for (const rounds = search.run(); !rounds.next().done; yield) {
    const share = Math.max(explorer.meter.work / work, (Date.now() - started) / (1000 * seconds));
    options.onProgress?.(Math.min(1, share), explorer.cases);
  }

  const { best } = search;
  const timedOut = Date.now() >= deadline;
  const tried = { explorer, best, needed: enoughOf(explorer.cases), doubt: doubtOf(search) };
  const shrinking = { limits: conjecture.limits, deadline: deadline + 1000 * SECONDS_TO_SHRINK };
  const caseWork = Math.max(DEFAULT_CASE_WORK, explorer.meter.caseWork);
  const conclusion = conclude(best?.guide ?? explorer.claim, tried, { ...options, ...shrinking, caseWork });
  return {
    command: 'falsify',
    seed,
    ...conclusion,
    screened: explorer.screened,
    timedOut,
    interrupted: signal?.aborted ?? false,
    ...(best && conclusion.counterexample && { origin: best.origin }),
  };
}

/** Why a search that found no counterexample still does not show that the claim holds. */
function doubtOf({ explorer, growsWith }: Search): string | undefined {
  const share = explorer.meter.work / FULL_SEARCH;
  if (share < 1)
    return `The search was cut short after ${Math.floor(100 * share)}% of a full one. Give it more --seconds.`;
  return (
    growsWith &&
    `The claim gets steadily closer to failing with ${growsWith}, as far as the search can go. Bound that, with \`over\` or an assumption.`
  );
}

/** Looks for a counterexample to a conjecture, given as a file's path or content, and shrinks it. */
export function falsify(source: string | ConjectureData, options: FalsifyOptions = {}): FalsifyResult {
  return finish(falsifyInSteps(source, options));
}
