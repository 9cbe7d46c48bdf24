import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { attempt, inFile, InputError, UnresolvedError } from '../base/errors.js';
import { requireSeconds, requireWhole, requireWorkers, seedOf } from '../base/options.js';
import { CLAIMS, findClaims } from '../claims/index.js';
import { withTightConstants } from '../generate/derived.js';
import type { Problem } from '../problem/problem.js';
import { problemText, problemToData } from '../problem/write.js';
import { checkedProblem } from '../theory/checked-problem.js';
import { confirmed, disputed, keepRefutation, stillRefuting } from '../verify/check/keep-failures.js';
import { casesAsked, claimResult, concluded } from '../verify/check/conclude.js';
import type { CheckResult, Request, Shard } from '../verify/check/result.js';
import { byScene } from '../verify/sample.js';
import { playRounds } from '../verify/check/play.js';
import { mostWorkers } from '../verify/pool.js';

export interface CheckOptions {
  /** Ids or equation numbers. Default: every claim. */
  readonly claims?: readonly string[];
  readonly seed?: number | 'random';
  /** Cases for each claim. With `seconds` alone there is no limit. */
  readonly runs?: number;
  readonly seconds?: number;
  readonly workers?: number;
  readonly shard?: Shard;
  /** A problem file. Steps, horizons and value functions are still drawn at random. */
  readonly problem?: string;
  /** A folder of counterexamples. They are tried first, and new refutations are shrunk and added. */
  readonly store?: string;
  /** Ends the run early. The finished cases may then refute a claim, but none has held. */
  readonly signal?: AbortSignal;
  /** Called at the start and after each case. */
  onProgress?(progress: Progress): void;
}

export interface Progress {
  readonly seed: number;
  /** From 0 to 1. */
  readonly share: number;
  readonly cases: number;
  readonly refuted: number;
}

const DEFAULT_RUNS = 200;
const RUNS_ON_ONE_PROBLEM = 4;
/** A worker's start costs about as much as this many cases. */
const CASES_FOR_A_WORKER = 150;

function requestOf({ seed, runs, seconds, shard, problem }: CheckOptions): Request {
  requireSeconds(seconds);
  if (shard)
    requireWhole('In a shard I/N, I', shard.index, 1, requireWhole('In a shard I/N, N', shard.count, 1));
  if (shard && seed === 'random')
    throw new InputError('Shards must share a seed. Draw one first, and give that number to each of them.');
  const usual = problem === undefined ? DEFAULT_RUNS : RUNS_ON_ONE_PROBLEM;
  return {
    seed: seedOf(seed),
    runs:
      runs === undefined && seconds !== undefined
        ? null
        : requireWhole('The number of runs', runs ?? usual, 1),
    ...(shard && { shard }),
    ...(problem !== undefined && { problem }),
  };
}

function digestOf(problem: Problem): string {
  return createHash('sha256')
    .update(JSON.stringify(problemToData(problem)))
    .digest('hex');
}

/** Tests the paper's claims on random problems. The result depends on the seed and the runs, not on the workers. */
export async function check(options: CheckOptions = {}): Promise<CheckResult> {
  const started = performance.now();
  const elapsed = (): number => (performance.now() - started) / 1000;
  const request = requestOf(options);
  const { seed, shard = { index: 1, count: 1 } } = request;
  const { seconds = Infinity, signal, store, onProgress } = options;
  const claims = options.claims?.length ? findClaims(options.claims) : CLAIMS;
  const given = options.problem === undefined ? undefined : checkedProblem(options.problem);
  const problem = given && inFile(options.problem ?? null, () => withTightConstants(given));

  const files = store === undefined || problem ? [] : stillRefuting(claims, store);

  const scenes = byScene(claims).size;
  const rounds = casesAsked(request);
  const worthwhile = problem ? rounds : Math.ceil((rounds * scenes) / CASES_FOR_A_WORKER);
  const workers = options.workers ?? Math.max(1, Math.min(mostWorkers(), worthwhile));
  let begun = 0;
  onProgress?.({ seed, share: 0, cases: 0, refuted: 0 });
  const totals = await playRounds({
    seed,
    ids: claims.map(({ id }) => id),
    problem,
    workers: requireWorkers(workers),
    signal,
    next: () => (begun < rounds && elapsed() < seconds ? begun++ * shard.count + shard.index - 1 : undefined),
    onRound: (sofar) =>
      onProgress?.({
        seed,
        share: Math.min(1, Math.max(sofar.rounds / rounds, elapsed() / seconds)),
        cases: sofar.rounds * scenes,
        refuted: sofar.tallies.filter(({ refuted }) => refuted > 0).length,
      }),
  });

  const interrupted = signal?.aborted ?? false;
  const tallies = claims.map((claim, j) => confirmed(claim, totals.tallies[j], { seed, problem }));
  let unsaved: string | undefined;
  try {
    for (const [j, { refutation }] of tallies.entries()) {
      if (!refutation || store === undefined || (signal?.aborted && !interrupted)) continue;
      const origin = { seed, index: refutation.index, problem };
      const kept = files[j] ?? attempt(UnresolvedError, () => keepRefutation(claims[j], origin, store));
      if (kept instanceof UnresolvedError) tallies[j] = disputed(tallies[j], kept.message);
      else files[j] = kept;
      await setImmediate(); // a signal that arrives now ends the shrinking
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    unsaved = error.message;
  }

  const results = claims.map((claim, j) => claimResult(claim, tallies[j], request, files[j]));
  return concluded({
    command: 'check',
    ...request,
    ...(given && { problemDigest: digestOf(given), definition: problemText(given) }),
    interrupted,
    ...(unsaved !== undefined && { unsaved }),
    cases: totals.rounds * scenes,
    seconds: Number(elapsed().toFixed(1)),
    claims: results,
    spread: totals.spread,
  });
}
