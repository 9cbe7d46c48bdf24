import type { Claim } from '../../claims/claim.js';
import { findClaims } from '../../claims/index.js';
import type { Scene } from '../../claims/scene.js';
import type { Case, Limits } from '../../generate/case.js';
import { Dice } from '../../generate/dice.js';
import type { Problem } from '../../problem/problem.js';
import { addSpreads, type CaseParameters, histogramsOf, parametersOf } from './spread.js';
import type { Spread } from './result.js';
import { addTallies, NO_CASES, tallyOf } from '../tally.js';
import type { Tally } from '../result.js';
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

/** A case depends on the seed, its scene and its index, and on nothing else. */
export function caseAt(scene: Scene, seed: number, index: number, limits: Limits = {}): Case {
  return scene.draw(Dice.of(seed, scene.id, index), limits);
}

export function byScene(claims: readonly Claim[]): Map<Scene, Claim[]> {
  const groups = new Map<Scene, Claim[]>();
  for (const claim of claims) groups.set(claim.scene, [...(groups.get(claim.scene) ?? []), claim]);
  return groups;
}

export default function playRound({ seed, index, ids, problem }: Round): Totals {
  const tallies = new Map<string, Tally>();
  const parameters: CaseParameters[] = [];
  for (const [scene, claims] of byScene(findClaims(ids))) {
    const drawn = caseAt(scene, seed, index, { problem });
    checkClaims(claims, drawn, { budget: problem ? BUDGET.user : BUDGET.random }).forEach((outcome, j) =>
      tallies.set(claims[j].id, tallyOf(outcome, drawn, index)),
    );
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
