// From the tallies of a check to its verdicts.
import type { Claim } from '../../claims/claim.js';
import type { Tally } from '../result.js';
import { enoughOf, overallVerdict, verdictOf } from '../verdict.js';
import type { CheckResult, ClaimResult, Request } from './result.js';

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
  { id, equation = '', algebraic }: Pick<Claim, 'id' | 'equation' | 'algebraic'>,
  tally: Tally,
  request: Request,
  counterexample?: string,
): ClaimResult {
  const { cases, decisive, nontrivial, refuted, undecided, ...witnesses } = tally;
  const counted = counterexample ? 'refuted' : verdictOf(tally, decisiveNeeded(request, cases));
  const verdict = tally.disputed && counted !== 'refuted' ? 'undecided' : counted;
  const worstRatio = tally.closest?.ratio ?? 0;
  const present = Object.entries({ algebraic, ...witnesses, counterexample }).filter(
    ([, value]) => value !== undefined,
  );
  const counts = { cases, decisive, nontrivial, worstRatio, refuted, undecided };
  return { id, equation, verdict, ...counts, ...Object.fromEntries(present) };
}
