import { InputError } from '../base/errors.js';
import { addSpreads, type Spread } from './spread.js';
import { addTallies, NO_CASES, type Tally } from './tally.js';
import type { Verdict } from './trial.js';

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
}

export interface CheckResult extends Request {
  readonly command: 'check';
  readonly verdict: Verdict;
  /** Whether it was stopped early, by Ctrl-C or a signal. */
  readonly interrupted: boolean;
  /** Why a counterexample could not be written. The seed and the case's index still identify it. */
  readonly unsaved?: string;
  /** Cases drawn in all. Each serves every claim of its scene. */
  readonly cases: number;
  readonly seconds: number;
  readonly claims: readonly ClaimResult[];
  readonly spread: Spread;
}

const ENOUGH = 100;

/** The decisive cases without which a claim is vacuous. A shard leaves that question to the merge. */
export function decisiveNeeded({ runs, shard, problem }: Request, cases: number): number {
  if (shard) return 0;
  return problem === undefined ? Math.max(1, Math.ceil(Math.min(ENOUGH, (runs ?? cases) / 4))) : 1;
}

export function verdictOf(
  { decisive, undecided, refuted }: Pick<Tally, 'decisive' | 'undecided' | 'refuted'>,
  needed: number,
): Verdict {
  if (refuted > 0) return 'refuted';
  if (decisive >= needed) return 'held';
  return decisive + undecided >= needed ? 'undecided' : 'vacuous';
}

export function claimResult(
  { id, equation = '' }: { readonly id: string; readonly equation?: string },
  tally: Tally,
  request: Request,
  counterexample?: string,
): ClaimResult {
  const { cases, decisive, nontrivial, refuted, undecided, ...witnesses } = tally;
  const verdict = counterexample ? 'refuted' : verdictOf(tally, decisiveNeeded(request, cases));
  const worstRatio = tally.closest?.ratio ?? 0;
  const present = Object.entries({ ...witnesses, counterexample }).filter(([, value]) => value !== undefined);
  const counts = { cases, decisive, nontrivial, worstRatio, refuted, undecided };
  return { id, equation, verdict, ...counts, ...Object.fromEntries(present) };
}

export function overallVerdict(claims: readonly { readonly verdict: Verdict }[]): Verdict {
  const failures = ['refuted', 'vacuous', 'undecided'] as const;
  return failures.find((verdict) => claims.some((claim) => claim.verdict === verdict)) ?? 'held';
}

/** Joins the shards of one run into what the whole run would have given. Throws InputError unless they are just that. */
export function mergeChecks(results: readonly CheckResult[]): CheckResult {
  const [first] = results;
  if (results.length === 1 && !first.shard) return first;
  requireAllShards(results);
  const request = {
    seed: first.seed,
    runs: first.runs,
    ...(first.problem !== undefined && { problem: first.problem }),
  };
  const claims = first.claims.map((claim, j) => {
    const parts = results.map((result) => result.claims[j]);
    const tally = parts.reduce<Tally>(addTallies, NO_CASES);
    const source = parts.find((part) => part.counterexample && part.refutation === tally.refutation);
    return claimResult(
      claim,
      tally,
      request,
      (source ?? parts.find((part) => part.counterexample))?.counterexample,
    );
  });
  const unsaved = results.find((result) => result.unsaved !== undefined)?.unsaved;
  return {
    command: 'check',
    ...request,
    verdict: overallVerdict(claims),
    interrupted: results.some((result) => result.interrupted),
    ...(unsaved !== undefined && { unsaved }),
    cases: results.reduce((total, result) => total + result.cases, 0),
    seconds: results.reduce((total, result) => total + result.seconds, 0),
    claims,
    spread: results.map((result) => result.spread).reduce(addSpreads),
  };
}

function requireAllShards(results: readonly CheckResult[]): void {
  const shards = results.flatMap((result) => result.shard ?? []);
  if (shards.length === 0 || shards.length < results.length)
    throw new InputError('Give one result of `wpg check`, or all the shards of one run and no other.');
  const shared: Record<string, (result: CheckResult) => unknown> = {
    seed: (result) => result.seed,
    'number of runs': (result) => result.runs,
    'number of shards': (result) => result.shard?.count,
    problem: (result) => result.problem,
    claims: (result) => result.claims.map((claim) => claim.id).join(),
    histograms: ({ spread }) => JSON.stringify(spread, (key, value) => (key === 'cases' ? 0 : value)),
  };
  for (const [what, read] of Object.entries(shared)) {
    if (new Set(results.map(read)).size > 1)
      throw new InputError(`These shards are not of one run: they differ in their ${what}.`);
  }
  const { count } = shards[0];
  for (let index = 1; index <= count; index++) {
    const copies = shards.filter((shard) => shard.index === index).length;
    if (copies !== 1)
      throw new InputError(`Shard ${index}/${count} is ${copies === 0 ? 'missing' : 'repeated'}.`);
  }
}
