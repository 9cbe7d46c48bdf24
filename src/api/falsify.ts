import { InputError } from '../base/errors.js';
import { requireSeconds, seedOf } from '../base/options.js';
import { finish } from '../base/steps.js';
import type { Case } from '../generate/case.js';
import {
  conjectureFrom,
  conjecturesIn,
  type Conjecture,
  type ConjectureData,
} from '../verify/files/conjecture.js';
import type { Stored } from '../verify/files/counterexample.js';
import { isWithin } from '../verify/files/read-ranges.js';
import { checkReplaceable, loadStore, storedFor } from '../verify/files/store.js';
import type { SaveOptions } from '../verify/refute/conclude.js';
import falsifyTask, { falsifyInSteps } from '../verify/refute/falsify.js';
import type { FalsifyResult, LemmasResult } from '../verify/refute/result.js';
import { againstExpected, overallVerdict, unlessStopped } from '../verify/verdict.js';
import { batchOf, runAll, type BatchOptions } from './batch.js';

export interface FalsifyOptions extends SaveOptions {
  readonly seed?: number | 'random';
  /** Search for this long. Default: until a full search is done, which is a fixed amount of work, and a minute at most. */
  readonly seconds?: number;
  /** False: do not try the failures in `store` first. */
  readonly stored?: boolean;
  onProgress?(share: number, cases: number): void;
}

const MOST_SECONDS = 60;

function storeOf({ store, stored }: Pick<FalsifyOptions, 'store' | 'stored'>): Stored[] {
  return store === undefined || stored === false ? [] : loadStore(store);
}

function failuresOf({ claim, limits }: Conjecture, store: readonly Stored[]): Case[] {
  return storedFor(claim, store)
    .map(({ drawn }) => drawn)
    .filter(({ problem }) => isWithin(problem, limits));
}

/** `falsify`, with pauses in which a caller can hear a signal. */
export function falsifying(
  conjecture: Conjecture,
  options: FalsifyOptions,
  signal?: AbortSignal,
): Generator<void, FalsifyResult> {
  const [seed, seconds] = [seedOf(options.seed), requireSeconds(options.seconds)];
  if (options.out !== undefined) checkReplaceable(options.out, options.force);
  const stored = failuresOf(conjecture, storeOf(options));
  return falsifyInSteps(conjecture, { ...options, seed, seconds, mostSeconds: MOST_SECONDS, stored, signal });
}

/** Looks for a counterexample to a conjecture, given as a file's path or content, and shrinks it. */
export function falsify(source: string | ConjectureData, options: FalsifyOptions = {}): FalsifyResult {
  return finish(falsifying(conjectureFrom(source), options));
}

export interface FalsifyAllOptions
  extends
    Pick<FalsifyOptions, 'seed' | 'seconds' | 'store' | 'stored'>,
    Pick<BatchOptions, 'workers' | 'onProgress' | 'signal'> {}

/**
 * Tries every conjecture in some files and folders, on all cores. Unless `seconds` is given no clock is involved, so the
 * result depends on the seed alone. It has held if each verdict is the expected one.
 */
export async function falsifyAll(
  paths: string | readonly string[],
  options: FalsifyAllOptions = {},
): Promise<LemmasResult> {
  return falsifyEach([paths].flat().flatMap(conjecturesIn), options);
}

export async function falsifyEach(
  conjectures: readonly Conjecture[],
  options: FalsifyAllOptions,
): Promise<LemmasResult> {
  if (conjectures.length === 0)
    throw new InputError('There is no conjecture. Name a YAML file, or a folder of them.');
  const { seed, workers } = batchOf(options, conjectures.length);
  const seconds = requireSeconds(options.seconds);
  // The store is read before any search adds to it, so that their order does not matter.
  const store = storeOf(options);
  const tasks = conjectures.map((conjecture) => ({
    conjecture: conjecture.data,
    stored: failuresOf(conjecture, store),
    ...{ seed, seconds, store: options.store },
  }));
  const { signal, onProgress } = options;
  const { results, stopped } = await runAll(['refute/falsify', falsifyTask], tasks, (result) => result, {
    workers,
    signal,
    onProgress,
  });
  const finished = results.filter((result) => result !== undefined);
  const verdict = overallVerdict(finished.map((result) => ({ verdict: againstExpected(result) })));
  return {
    command: 'falsify',
    seed,
    verdict: unlessStopped(verdict, stopped),
    ...(stopped && { stopped }),
    conjectures: finished,
  };
}
