import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Claim } from '../src/claims/claim.js';
import { cases } from '../src/generate/arbitrary.js';
import type { Case } from '../src/generate/case.js';
import { BUDGET, byScene } from '../src/verify/check/round.js';
import { checkClaims, type Outcome } from '../src/verify/trial.js';

/**
 * One fast-check property for each claim: no case refutes it, and at least a quarter of the cases are decisive.
 * Claims of one scene see the same cases, and each case is computed once.
 */
export function itHolds(claims: readonly Claim[], { numRuns = 40, seed = 1 } = {}): void {
  for (const [scene, group] of byScene(claims)) {
    const known = new Map<string, Outcome[]>();
    const outcomesOf = (drawn: Case): Outcome[] => {
      const key = JSON.stringify(drawn);
      const outcomes = known.get(key) ?? checkClaims(group, drawn, { budget: BUDGET.random });
      known.set(key, outcomes);
      return outcomes;
    };
    group.forEach((claim, j) => {
      it(`${claim.id} (${claim.equation}): ${claim.title}`, () => {
        let decisive = 0;
        const property = fc.property(cases(scene), (drawn) => {
          const { verdict, violations } = outcomesOf(drawn)[j];
          expect(violations.slice(0, 1)).toEqual([]);
          decisive += Number(verdict === 'held');
        });
        fc.assert(property, { seed, numRuns });
        expect(decisive, 'decisive cases').toBeGreaterThanOrEqual(numRuns / 4);
      });
    });
  }
}
