/** Samples cases on which a mutant may fail: plain random ones first, and then those of the extremal families. */
import { attempt, InputError } from '../../base/errors.js';
import type { Claim } from '../../claims/claim.js';
import type { Case, Limits } from '../../generate/case.js';
import { sampleRound } from '../sample.js';
import type { Candidate } from '../search/explorer.js';
import { Meter } from '../search/meter.js';
import { checkClaims, type Outcome, type SolverFactory } from '../trial.js';

/** A refuted claim, with its case and the work that the case took. */
export interface Kill extends Candidate {
  readonly claim: Claim;
  readonly source: 'random' | 'extremal';
  readonly work: number;
}

export interface Kills {
  /** The first for each refuted claim, in the order of the claims. */
  readonly kills: readonly Kill[];
  readonly cases: number;
  readonly decisive: number;
}

interface Size {
  readonly limits: Limits;
  /** The work after which a case is left undecided, in the units of `Budget`. */
  readonly caseWork: number;
}

export interface Plan {
  /** The rounds from each source, at the default effort. */
  readonly rounds: number;
  /** The sizes that each source's rounds take in turn. */
  readonly sizes: Readonly<Record<Kill['source'], readonly Size[]>>;
}

const SOURCES = [
  ['random', { plain: true }],
  ['extremal', { extremal: true }],
] as const;

const LINE: Size = { limits: { d: [1, 1] }, caseWork: 30 };
const CHAIN: Size = { limits: { d: [1, 1], states: [2, 3] }, caseWork: 30 };
const PLANE: Size = { limits: { d: [2, 2], states: [1, 1], k: [0, 0], t: [0, 0] }, caseWork: 150 };
const GAUSSIAN_PLANE: Size = { ...PLANE, limits: { ...PLANE.limits, extremal: 'centred' } };
const SMALL: Size = { limits: { d: [1, 2], states: [1, 3] }, caseWork: 30 };

/** Sizes that are cheap without closed forms. A random plane is not, so only a mutant that is still alive meets one. */
export const ALGORITHM_PLAN: Plan = {
  rounds: 3,
  sizes: { random: [CHAIN, CHAIN, CHAIN, PLANE], extremal: [LINE, GAUSSIAN_PLANE, LINE] },
};

export const BOUND_PLAN: Plan = { rounds: 10, sizes: { random: [SMALL], extremal: [SMALL] } };

/** While no claim is refuted, a source goes on for this many times its usual rounds. */
const PERSISTENCE = 4;

/** Checks some claims under a solver. The cases depend on the seed alone, so all mutants meet the same ones. */
export function findKills(
  claims: readonly Claim[],
  solver: SolverFactory,
  { rounds, sizes }: Plan,
  { seed, effort }: { readonly seed: number; readonly effort: number },
): Kills {
  const meter = new Meter(solver);
  const kills = new Map<Claim, Kill>();
  let [cases, decisive, work] = [0, 0, 0];

  /** A wrong solver may send actions to where a formula overflows. That is no answer, and so no kill. */
  function check(own: readonly Claim[], drawn: Case): Outcome[] {
    const before = meter.work;
    const outcomes = attempt(InputError, () => checkClaims(own, drawn, { solver: meter.next() }));
    work = meter.work - before;
    return outcomes instanceof InputError ? [] : outcomes;
  }

  for (const [offset, [source, kind]] of SOURCES.entries()) {
    for (let round = 0; round < effort * rounds * (kills.size > 0 ? 1 : PERSISTENCE); round++) {
      const size = sizes[source][round % sizes[source].length];
      meter.caseWork = size.caseWork;
      const standing = claims.filter((claim) => !kills.has(claim));
      const index = SOURCES.length * round + offset;
      const limits = { ...kind, ...size.limits };
      for (const { drawn, results } of sampleRound(standing, { seed, index, limits }, check)) {
        for (const { claim, outcome } of results)
          if (outcome.verdict === 'refuted') kills.set(claim, { claim, drawn, outcome, source, work });
        cases++;
        decisive += Number(results.some(({ outcome }) => ['held', 'refuted'].includes(outcome.verdict)));
      }
    }
  }
  return { kills: claims.flatMap((claim) => kills.get(claim) ?? []), cases, decisive };
}
