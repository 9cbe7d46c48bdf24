// Every claim of `wpg check` as a fast-check property, on the fast solver and on the cases of src/generate.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CLAIMS, SECTIONS } from '../src/claims/index.js';
import { cases } from '../src/generate/arbitrary.js';
import { BUDGET } from '../src/verify/check/round.js';
import { checkClaims } from '../src/verify/trial.js';

const RUNS = { seed: 1, numRuns: 40 };

// With one seed, the claims of a scene see the same cases. So each case is computed once, for all of them.
const outcomes = new Map();
function outcomeOf(claim, drawn) {
  const claims = CLAIMS.filter(({ scene }) => scene === claim.scene);
  const key = JSON.stringify([claim.scene.id, drawn]);
  if (!outcomes.has(key)) outcomes.set(key, checkClaims(claims, drawn, { budget: BUDGET.random }));
  return outcomes.get(key)[claims.indexOf(claim)];
}

describe.each(SECTIONS)('$title', ({ claims }) => {
  it.each(claims)('$id ($equation): $title', (claim) => {
    let held = 0;
    const neverRefuted = fc.property(cases(claim.scene), (drawn) => {
      const { verdict, violations } = outcomeOf(claim, drawn);
      expect(violations.slice(0, 1)).toEqual([]);
      if (verdict === 'held') held++;
    });
    fc.assert(neverRefuted, RUNS);
    expect(held, 'cases that were neither vacuous nor undecided').toBeGreaterThanOrEqual(RUNS.numRuns / 4);
  });
});
