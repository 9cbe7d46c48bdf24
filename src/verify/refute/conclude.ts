import { attempt, InputError, UnresolvedError } from '../../base/errors.js';
import type { Claim } from '../../claims/claim.js';
import { flowScene } from '../../claims/scenes/index.js';
import type { Explorer, Candidate } from '../search/explorer.js';
import type { MinimiseOptions } from '../shrink/shrinker.js';
import { explainRefutation } from './refutation.js';
import { storeCounterexample, writeCounterexample } from '../files/store.js';
import { reportedFindingOf } from '../tally.js';
import { verdictOf } from '../verdict.js';
import type { Conclusion } from './result.js';
import { algorithmField } from '../../problem/algorithm.js';

export interface SaveOptions {
  /** The file for the counterexample. It replaces only another counterexample, unless `force` is set. */
  readonly out?: string;
  readonly force?: boolean;
  /** A folder that keeps the counterexample if there is no `out`. Without either, nothing is written. */
  readonly store?: string;
}

export interface Tried {
  readonly explorer: Explorer;
  /** A refutation, or else the most promising case. */
  readonly best: Candidate | undefined;
  /** The decisive cases without which the claim is vacuous. */
  readonly needed: number;
  readonly doubt?: string;
}

/** Shrinks and saves `best` if it is a refutation, or else says how near it came to being one. */
export function conclude(
  claim: Claim,
  { explorer, best, needed, doubt }: Tried,
  options: SaveOptions & MinimiseOptions,
): Conclusion {
  const { cases, decisive, nontrivial, undecided } = explorer;
  const { coverage, reach } = explorer.extent;
  const refuted = Number(best?.outcome.verdict === 'refuted');
  const verdict = verdictOf({ decisive, undecided, refuted }, needed);
  const counts = {
    claim: claim.statement.map(({ text }) => text),
    assume: claim.assume.map(({ text }) => text),
    ...(claim.let && { let: claim.let }),
    ...algorithmField(claim.algorithm, best?.drawn.problem.states ?? [], claim.algorithm?.free),
    along: claim.scene === flowScene ? ('flow' as const) : ('run' as const),
    verdict: doubt && verdict === 'held' ? 'undecided' : verdict,
    ...(doubt && !refuted && { doubt }),
    ...{ cases, decisive, nontrivial, undecided, coverage, reach, counterexample: null },
  };
  if (!best) return counts;
  const { closest, shortfall } = best.outcome;
  const unresolved = best.outcome.unresolved ?? (verdict === 'undecided' ? explorer.unresolved : undefined);
  if (!refuted) {
    return {
      ...counts,
      ...(closest && { closest: reportedFindingOf(closest, best.drawn) }),
      ...(shortfall && { shortfall: reportedFindingOf(shortfall, best.drawn) }),
      ...(unresolved !== undefined && { unresolved }),
    };
  }
  const explained = attempt(UnresolvedError, () => explainRefutation(claim, best, options));
  if (explained instanceof UnresolvedError)
    return { ...counts, verdict: 'undecided', unresolved: explained.message };
  const { failure, counterexample, stopped } = explained;
  const refutation = { ...counts, counterexample, ...(stopped && { stopped }) };
  const { out, store } = options;
  try {
    if (out !== undefined) writeCounterexample(out, claim, failure, options.force);
    const file = out ?? (store && storeCounterexample(store, claim, failure));
    return { ...refutation, ...(file && { file }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...refutation, unsaved: error.message };
  }
}
