import { requireSeconds, seedOf } from '../base/options.js';
import { conclude, type FalsifyResult, type SaveOptions } from '../verify/minimise/conclude.js';
import { conjectureFrom, type ConjectureData } from '../verify/files/conjecture.js';
import { hunt } from '../verify/search/hunt.js';
import { isWithin } from '../verify/files/read-ranges.js';
import { checkReplaceable, loadStore, storedFor } from '../verify/files/store.js';
import { enoughOf } from '../verify/verdict.js';

export interface FalsifyOptions extends SaveOptions {
  readonly seed?: number | 'random';
  /** Search for this long. By default the search does a fixed amount of work, and stops after 24 s in any event. */
  readonly seconds?: number;
  /** False: do not try the failures in `store` first. */
  readonly stored?: boolean;
  onProgress?(share: number, cases: number): void;
}

const DEFAULT_SECONDS = 24;
const DEFAULT_WORK = 15_000;
/** Shrinking may go on for this long after the search's time is up. */
const SECONDS_TO_SHRINK = 5;

/** Looks for a counterexample to a conjecture, given as a file's path or content, and shrinks it. */
export function falsify(source: string | ConjectureData, options: FalsifyOptions = {}): FalsifyResult {
  const started = Date.now();
  const seed = seedOf(options.seed);
  const seconds = requireSeconds(options.seconds) ?? DEFAULT_SECONDS;
  const work = options.seconds === undefined ? DEFAULT_WORK : Infinity;
  const conjecture = conjectureFrom(source);
  if (options.out !== undefined) checkReplaceable(options.out, options.force);
  const store = options.store === undefined || options.stored === false ? [] : loadStore(options.store);
  const deadline = started + 1000 * seconds;

  const { explorer, best, guide, origin } = hunt(conjecture, {
    seed,
    work,
    deadline,
    stored: storedFor(conjecture.claim, store)
      .map(({ drawn }) => drawn)
      .filter(({ problem }) => isWithin(problem, conjecture.limits)),
    onProgress: ({ cases, meter }) =>
      options.onProgress?.(
        Math.min(1, Math.max(meter.work / work, (Date.now() - started) / (1000 * seconds))),
        cases,
      ),
  });
  const timedOut = explorer.isLate;
  const needed = enoughOf(explorer.cases);
  const shrinking = { limits: conjecture.limits, deadline: deadline + 1000 * SECONDS_TO_SHRINK };
  const conclusion = conclude(guide, { explorer, best, needed }, { ...options, ...shrinking });
  return {
    command: 'falsify',
    seed,
    ...conclusion,
    screened: explorer.glances,
    timedOut,
    ...(origin && { origin }),
  };
}
