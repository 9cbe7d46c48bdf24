import type { Spread } from './spread.js';
import type { Tally } from '../tally.js';
import { enoughOf, overallVerdict, verdictOf, type Verdict } from '../verdict.js';

export interface Shard {
  /** From 1 to `count`. It takes the cases whose index leaves the remainder `index - 1`. */
  readonly index: number;
  readonly count: number;
}

export interface ClaimResult extends Tally {
  readonly id: string;
  readonly equation: string;
  readonly verdict: Verdict;
  /** The largest share of its allowance that the claim used; 0 if no case measured one. */
  readonly worstRatio: number;
  /** The file that holds its shrunk counterexample, or the stored one that still refutes it. */
  readonly counterexample?: string;
}

/** What was asked for. Shards of one run agree on all of it but `shard.index`. */
export interface Request {
  readonly seed: number;
  /** Cases for each claim, in all shards together; null if only the time was limited. */
  readonly runs: number | null;
  readonly shard?: Shard;
  /** The file, if the claims were checked on one problem alone. */
  readonly problem?: string;
  /** SHA-256 of that problem's content, comments and layout aside. Older results have none. */
  readonly problemDigest?: string;
}

export interface CheckResult extends Request {
  readonly command: 'check';
  readonly verdict: Verdict;
  /** Whether Ctrl-C or a signal stopped it. */
  readonly interrupted: boolean;
  /** Why a counterexample could not be written. The seed and the case's index still identify it. */
  readonly unsaved?: string;
  /** Cases drawn in all. Each serves every claim of its scene. */
  readonly cases: number;
  readonly seconds: number;
  readonly claims: readonly ClaimResult[];
  readonly spread: Spread;
}

/** The decisive cases without which a claim is vacuous. A shard leaves that question to the merge. */
export function decisiveNeeded({ runs, shard, problem }: Request, cases: number): number {
  if (shard) return 0;
  return problem === undefined ? enoughOf(runs ?? cases) : 1;
}

/** The cases for each claim that fall to this shard, or to the whole run. */
export function casesAsked({ runs, shard = { index: 1, count: 1 } }: Request): number {
  return runs === null ? Infinity : Math.max(0, Math.ceil((runs - shard.index + 1) / shard.count));
}

/** Whether a check ended before its runs; or, if only its time was limited, before that was up. */
export function isCutShort(result: Omit<CheckResult, 'verdict'>): boolean {
  return result.runs === null
    ? result.interrupted
    : result.claims.some(({ cases }) => cases < casesAsked(result));
}

/** A check with its verdict. If it was cut short, each claim that it did not refute is undecided. */
export function concluded(result: Omit<CheckResult, 'verdict'>): CheckResult {
  const { claims: tallied, spread, ...head } = result;
  const isShort = isCutShort(result);
  const claims = tallied.map((claim): ClaimResult =>
    isShort && claim.verdict !== 'refuted' ? { ...claim, verdict: 'undecided' } : claim,
  );
  return { ...head, verdict: overallVerdict(claims), claims, spread };
}

export function claimResult(
  { id, equation = '' }: { readonly id: string; readonly equation?: string },
  tally: Tally,
  request: Request,
  counterexample?: string,
): ClaimResult {
  const { cases, decisive, nontrivial, refuted, undecided, ...witnesses } = tally;
  const counted = counterexample ? 'refuted' : verdictOf(tally, decisiveNeeded(request, cases));
  const verdict = tally.disputed && counted !== 'refuted' ? 'undecided' : counted;
  const worstRatio = tally.closest?.ratio ?? 0;
  const present = Object.entries({ ...witnesses, counterexample }).filter(([, value]) => value !== undefined);
  const counts = { cases, decisive, nontrivial, worstRatio, refuted, undecided };
  return { id, equation, verdict, ...counts, ...Object.fromEntries(present) };
}
