/** From the verdicts on cases to one on a claim, and from those on claims to one on all. */
export const VERDICTS = ['held', 'refuted', 'undecided', 'vacuous'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const ENOUGH = 100;
/** A claim has not held if, for each decisive case, more than this many were left undecided. */
const MOST_UNDECIDED = 4;

/** The decisive cases, among so many random ones, without which a claim is vacuous. */
export function enoughOf(cases: number): number {
  return Math.max(1, Math.ceil(Math.min(ENOUGH, cases / 4)));
}

export function verdictOf(
  { decisive, undecided, refuted }: Record<'decisive' | 'undecided' | 'refuted', number>,
  needed: number,
): Verdict {
  if (refuted > 0) return 'refuted';
  if (decisive >= needed && undecided <= MOST_UNDECIDED * decisive) return 'held';
  return decisive + undecided >= needed ? 'undecided' : 'vacuous';
}

export function overallVerdict(claims: readonly { readonly verdict: Verdict }[]): Verdict {
  const failures = ['refuted', 'vacuous', 'undecided'] as const;
  return failures.find((verdict) => claims.some((claim) => claim.verdict === verdict)) ?? 'held';
}

/** Work that was stopped early may have refuted something, but has not held. */
export const unlessStopped = (verdict: Verdict, stopped?: string): Verdict =>
  stopped && verdict !== 'refuted' ? 'undecided' : verdict;

export type Expected = 'held' | 'refuted';

/** The verdict on a test that expects one: it has held if it got that, and is refuted if it got the opposite. */
export function againstExpected({
  verdict,
  expect = 'held',
}: {
  verdict: Verdict;
  expect?: Expected;
}): Verdict {
  if (verdict === expect) return 'held';
  return verdict === 'held' ? 'refuted' : verdict;
}
