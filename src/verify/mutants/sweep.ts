import { InputError } from '../../base/errors.js';
import type { Claim } from '../../claims/claim.js';
import { CLAIMS } from '../../claims/index.js';
import type { Case, Limits } from '../../generate/case.js';
import type { Probe } from '../explorer.js';
import { Meter } from '../meter.js';
import { byScene, caseAt } from '../round.js';
import { checkClaims, type Outcome, type SolverFactory } from '../trial.js';

/** A claim that a solver made fail, with the case and the work that it took. */
export interface Kill extends Probe {
  readonly claim: Claim;
  readonly work: number;
}

export interface Sweep {
  /** One for each refuted claim, in the order of the catalogue. */
  readonly kills: readonly Kill[];
  readonly cases: number;
  readonly decisive: number;
}

/** Rounds take these in turn: the generators of `wpg check`, held to sizes that are cheap without closed forms. */
const SIZES: readonly Limits[] = [
  { d: [1, 1], states: [2, 3] },
  { d: [1, 1], extremal: true },
  { d: [1, 1], states: [2, 3] },
  { d: [1, 1], extremal: true },
  { d: [2, 2], states: [1, 1], extremal: true, k: [0, 0] },
];

/** Every solver plays the first number of rounds, and goes on to the second while no claim is refuted. */
const [LEAST_ROUNDS, MOST_ROUNDS] = [10, 30];
const CASE_WORK = 30;

/** A wrong solver may send actions to where a formula overflows. That is no answer, and so no kill. */
function outcomesOf(claims: readonly Claim[], drawn: Case, solver: SolverFactory): Outcome[] {
  try {
    return checkClaims(claims, drawn, { solver });
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Checks every claim under a solver. The cases depend on the seed alone, so all solvers see the same ones. */
export function sweep(solver: SolverFactory, seed: number): Sweep {
  const meter = new Meter(solver, CASE_WORK);
  const kills = new Map<Claim, Kill>();
  let [cases, decisive] = [0, 0];
  for (let round = 0; round < (kills.size > 0 ? LEAST_ROUNDS : MOST_ROUNDS); round++) {
    for (const [scene, claims] of byScene(CLAIMS.filter((claim) => !kills.has(claim)))) {
      const drawn = caseAt(scene, seed, round, SIZES[round % SIZES.length]);
      const before = meter.work;
      const outcomes = outcomesOf(claims, drawn, meter.next());
      outcomes.forEach((outcome, j) => {
        if (outcome.verdict === 'refuted')
          kills.set(claims[j], { claim: claims[j], drawn, outcome, work: meter.work - before });
      });
      cases++;
      decisive += Number(outcomes.some(({ verdict }) => verdict === 'held' || verdict === 'refuted'));
    }
  }
  return { kills: CLAIMS.flatMap((claim) => kills.get(claim) ?? []), cases, decisive };
}
