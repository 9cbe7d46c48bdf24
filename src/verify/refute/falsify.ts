/** One conjecture, from the search to the verdict. */
import { finish } from '../../base/steps.js';
import { namesIn } from '../../formula/tree.js';
import type { Case } from '../../generate/case.js';
import { conjectureFrom, type Conjecture, type ConjectureData } from '../files/conjecture.js';
import { searchConjecture } from '../search/conjecture.js';
import { DEFAULT_CASE_WORK } from '../search/meter.js';
import type { Search } from '../search/search.js';
import { enoughOf } from '../verdict.js';
import { conclude, type SaveOptions } from './conclude.js';
import type { FalsifyResult } from './result.js';

export interface Attempt extends SaveOptions {
  readonly seed: number;
  /** Earlier failures, which are tried first. */
  readonly stored: readonly Case[];
  /** Search for this long, in place of a full search. */
  readonly seconds?: number;
  /** Give up a full search after this long. */
  readonly mostSeconds?: number;
  /** Ends the search as the clock would. */
  readonly signal?: AbortSignal;
  onProgress?(share: number, cases: number): void;
}

/** The work without which nothing has held. */
export const FULL_SEARCH = 12_000;
/** Shrinking may go on for this long after the search's time is up. */
const SECONDS_TO_SHRINK = 5;

/** Why a search that found no counterexample still does not show that the claim holds. */
function doubtOf(search: Search): string | undefined {
  const share = search.explorer.meter.work / FULL_SEARCH;
  if (share < 1)
    return `The search was cut short after ${Math.floor(100 * share)}% of a full one. Give it more --seconds.`;
  const growsWith = search.openDirection();
  const { claim, extent } = search.explorer;
  const isTimed = claim.assume.some(({ lhs, rhs }) =>
    ['k', 't'].some((word) => namesIn(rhs, namesIn(lhs)).has(word)),
  );
  if (claim.algorithm && !isTimed && extent.coverage && extent.reach.longRuns === 0)
    return 'The steps are so small that no run relaxed. Say how far to run, as in over: {k: [0, 100000]}.';
  return (
    growsWith &&
    `The claim gets steadily closer to failing with ${growsWith}, as far as the search can go. Bound that, with \`over\` or an assumption.`
  );
}

/** It pauses about once a second, so that a caller can hear a signal. */
export function* falsifyInSteps(conjecture: Conjecture, attempt: Attempt): Generator<void, FalsifyResult> {
  const { name, expect, limits } = conjecture;
  const { seed, stored, signal, seconds = attempt.mostSeconds ?? Infinity } = attempt;
  const started = Date.now();
  const deadline = started + 1000 * seconds;
  const work = attempt.seconds === undefined ? FULL_SEARCH : Infinity;

  const search = searchConjecture(conjecture, { seed, work, deadline, signal, stored });
  const { explorer } = search;
  for (const rounds = search.run(); !rounds.next().done; yield) {
    const share = Math.max(explorer.meter.work / work, (Date.now() - started) / (1000 * seconds));
    attempt.onProgress?.(Math.min(1, share), explorer.cases);
  }

  const timedOut = Date.now() >= deadline;
  const doubt = doubtOf(search);
  const { best } = search;
  const conclusion = conclude(
    best?.guide ?? explorer.claim,
    { explorer, best, needed: enoughOf(explorer.cases), doubt },
    {
      ...{ out: attempt.out, force: attempt.force, store: attempt.store, limits },
      deadline: deadline + 1000 * SECONDS_TO_SHRINK,
      caseWork: Math.max(DEFAULT_CASE_WORK, explorer.meter.caseWork),
      // A stored failure that was expected has been shrunk before.
      ...(expect === 'refuted' && best?.origin === 'stored' && { work: 0 }),
    },
  );
  return {
    command: 'falsify',
    ...(name !== undefined && { name }),
    expect,
    seed,
    ...conclusion,
    screened: explorer.screened,
    timedOut,
    interrupted: signal?.aborted ?? false,
    ...(best && conclusion.counterexample && { origin: best.origin }),
  };
}

/** Plain data, so that it can be sent to a worker. */
export type Task = Omit<Attempt, 'signal' | 'onProgress'> & { readonly conjecture: ConjectureData };

export default function falsifyTask({ conjecture, ...attempt }: Task): FalsifyResult {
  return finish(falsifyInSteps(conjectureFrom(conjecture), attempt));
}
