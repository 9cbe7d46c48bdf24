import { InputError } from '../../base/errors.js';
import { claimResult, concluded } from './conclude.js';
import type { CheckResult } from './result.js';
import { addSpreads } from './spread.js';
import { addTallies, NO_CASES } from '../tally.js';
import type { Tally } from '../result.js';

/** Joins the shards of one run into what the whole run would have given. Throws InputError unless they are just that. */
export function mergeChecks(results: readonly CheckResult[]): CheckResult {
  const [first] = results;
  if (results.length === 1 && !first.shard) return concluded(first);
  requireAllShards(results);
  const request = {
    seed: first.seed,
    runs: first.runs,
    ...(first.problem !== undefined && { problem: first.problem }),
    ...(first.problemDigest !== undefined && { problemDigest: first.problemDigest }),
    ...(first.definition !== undefined && { definition: first.definition }),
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
  return concluded({
    command: 'check',
    ...request,
    interrupted: results.some((result) => result.interrupted),
    ...(unsaved !== undefined && { unsaved }),
    cases: results.reduce((total, result) => total + result.cases, 0),
    seconds: results.reduce((total, result) => total + result.seconds, 0),
    claims,
    spread: results.map((result) => result.spread).reduce(addSpreads),
  });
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
    'release of wpg': (result) => result.problemDigest === undefined,
    "problem file's content": (result) => result.problemDigest,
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
