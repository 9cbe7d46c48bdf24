import { attempt, InputError } from '../../base/errors.js';
import type { Claim } from '../../claims/claim.js';
import { CLAIMS } from '../../claims/index.js';
import type { Case, Limits } from '../../generate/case.js';
import type { Candidate } from '../search/explorer.js';
import { Meter } from '../search/meter.js';
import { byScene, caseAt } from '../check/round.js';
import { checkClaims, type Outcome, type SolverFactory } from '../trial.js';

/** A claim that a solver made fail, with the case and the work that it took. */
export interface Kill extends Candidate {
  readonly claim: Claim;
  readonly work: number;
}

export interface Sweep {
  /** One for each refuted claim, in the order of the catalogue. */
  readonly kills: readonly Kill[];
  readonly cases: number;
  readonly decisive: number;
}

interface Size {
  readonly limits: Limits;
  /** The work after which a case is left undecided, in the units of `Budget`. */
  readonly caseWork: number;
}

const RANDOM: Size = { limits: { d: [1, 1], states: [2, 3] }, caseWork: 30 };
const EXTREMAL: Size = { limits: { d: [1, 1], extremal: true }, caseWork: 30 };
const PLANE: Size = { limits: { d: [2, 2], extremal: 'centred', k: [0, 0], t: [0, 0] }, caseWork: 150 };

/** The generators of `wpg check`, held to sizes that are cheap without closed forms. A lap has a round of each. */
const LAP = [RANDOM, EXTREMAL, RANDOM, PLANE, RANDOM, EXTREMAL];

/** While no claim is refuted, a sweep goes on for this many times its usual length. */
const PERSISTENCE = 4;

/** A wrong solver may send actions to where a formula overflows. That is no answer, and so no kill. */
function outcomesOf(claims: readonly Claim[], drawn: Case, solver: SolverFactory): Outcome[] {
  const outcomes = attempt(InputError, () => checkClaims(claims, drawn, { solver }));
  return outcomes instanceof InputError ? [] : outcomes;
}

/** Checks every claim under a solver. The cases depend on the seed alone, so all solvers see the same ones. */
export function sweep(solver: SolverFactory, seed: number, laps: number): Sweep {
  const meter = new Meter(solver);
  const kills = new Map<Claim, Kill>();
  let [cases, decisive] = [0, 0];
  for (let round = 0; round < laps * LAP.length * (kills.size > 0 ? 1 : PERSISTENCE); round++) {
    const { limits, caseWork } = LAP[round % LAP.length];
    meter.caseWork = caseWork;
    for (const [scene, claims] of byScene(CLAIMS.filter((claim) => !kills.has(claim)))) {
      const drawn = caseAt(scene, seed, round, limits);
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
