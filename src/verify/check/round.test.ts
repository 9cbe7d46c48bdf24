import { expect, it } from 'vitest';
import { CLAIMS } from '../../claims/index.js';
import { tallyOf } from '../tally.js';
import { checkClaims } from '../trial.js';
import playRound, { BUDGET, byScene, caseAt } from './round.js';

// A scene that kept an array from one case to the next would read another case's numbers from it.
it('finds in reused memory exactly what it finds in fresh memory', () => {
  const groups = [...byScene(CLAIMS)];
  const ids = groups.flatMap(([, claims]) => claims.map(({ id }) => id));
  const indices = [...Array(20).keys()];
  const reused = indices.map((index) => playRound({ seed: 5, index, ids }).tallies);
  const fresh = indices.map((index) =>
    groups.flatMap(([scene, claims]) => {
      const drawn = caseAt(scene, 5, index);
      return checkClaims(claims, drawn, { budget: BUDGET.random }).map((found) =>
        tallyOf(found, drawn, index),
      );
    }),
  );
  expect(reused).toEqual(fresh);
});
