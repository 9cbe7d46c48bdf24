import { findClaims } from '../../claims/index.js';
import type { Problem } from '../../problem/problem.js';
import { addSpreads, type CaseParameters, histogramsOf, parametersOf } from './spread.js';
import type { Spread } from './result.js';
import { addTallies, NO_CASES, tallyOf } from '../tally.js';
import type { Tally } from '../result.js';
import { sampleRound } from '../sample.js';
import { checkClaims } from '../trial.js';

/** One case for each scene that the claims use. Plain data, so that it can be sent to a worker. */
export interface Round {
  readonly seed: number;
  readonly index: number;
  readonly ids: readonly string[];
  readonly problem?: Problem;
}

/** What some rounds found. `tallies` follows the order of the ids. */
export interface Totals {
  readonly rounds: number;
  readonly tallies: readonly Tally[];
  readonly spread: Spread;
}

/** The work after which a case is left undecided: about a second, and about half a minute. */
export const BUDGET = { random: 1200, user: 40_000 };

export default function playRound({ seed, index, ids, problem }: Round): Totals {
  const tallies = new Map<string, Tally>();
  const parameters: CaseParameters[] = [];
  const budget = problem ? BUDGET.user : BUDGET.random;
  const sampled = sampleRound(findClaims(ids), { seed, index, limits: { problem } }, (claims, drawn) =>
    checkClaims(claims, drawn, { budget }),
  );
  for (const { scene, drawn, results } of sampled) {
    for (const { claim, outcome } of results) tallies.set(claim.id, tallyOf(outcome, drawn, index));
    if (scene.aboutMdp) parameters.push(parametersOf(drawn));
  }
  return {
    rounds: 1,
    tallies: ids.map((id) => tallies.get(id) ?? NO_CASES),
    spread: histogramsOf(parameters),
  };
}

export function noRounds(claims: number): Totals {
  return { rounds: 0, tallies: Array<Tally>(claims).fill(NO_CASES), spread: histogramsOf([]) };
}

export function addTotals(a: Totals, b: Totals): Totals {
  return {
    rounds: a.rounds + b.rounds,
    tallies: a.tallies.map((tally, j) => addTallies(tally, b.tallies[j])),
    spread: addSpreads(a.spread, b.spread),
  };
}
