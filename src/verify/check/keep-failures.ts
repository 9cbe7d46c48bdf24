import type { Claim } from '../../claims/claim.js';
import type { Problem } from '../../problem/problem.js';
import { shrinkAndStore } from '../minimise/refutation.js';
import { caseAt } from './round.js';
import { loadStore, storedFor } from '../files/store.js';
import { checkCase } from '../trial.js';

/** For each claim, the first counterexample in a folder that still refutes it. */
export function stillRefuting(claims: readonly Claim[], folder: string): (string | undefined)[] {
  const store = loadStore(folder);
  return claims.map(
    (claim) =>
      storedFor(claim, store).find(({ drawn }) => checkCase(claim, drawn).verdict === 'refuted')?.path,
  );
}

/** A broken solver refutes dozens of claims at once, so each gets about this many milliseconds. */
const SHRINKING_WORK = 2000;

/** Draws a refuting case again, shrinks it, and returns the file in which it is kept. */
export function keepRefutation(
  claim: Claim,
  { seed, index, problem }: { seed: number; index: number; problem?: Problem },
  folder: string,
): string | undefined {
  const drawn = caseAt(claim.scene, seed, index, { problem });
  const outcome = checkCase(claim, drawn);
  if (outcome.verdict !== 'refuted') return undefined;
  return shrinkAndStore(claim, { drawn, outcome }, folder, { work: SHRINKING_WORK });
}
