/** From the verdicts on cases to one on a claim, and from those on claims to one on all. */
export type Verdict = 'held' | 'refuted' | 'undecided' | 'vacuous';

const ENOUGH = 100;

/** The decisive cases, among so many random ones, without which a claim is vacuous. */
export function enoughOf(cases: number): number {
  return Math.max(1, Math.ceil(Math.min(ENOUGH, cases / 4)));
}

export function verdictOf(
  { decisive, undecided, refuted }: Record<'decisive' | 'undecided' | 'refuted', number>,
  needed: number,
): Verdict {
  if (refuted > 0) return 'refuted';
  if (decisive >= needed) return 'held';
  return decisive + undecided >= needed ? 'undecided' : 'vacuous';
}

export function overallVerdict(claims: readonly { readonly verdict: Verdict }[]): Verdict {
  const failures = ['refuted', 'vacuous', 'undecided'] as const;
  return failures.find((verdict) => claims.some((claim) => claim.verdict === verdict)) ?? 'held';
}
