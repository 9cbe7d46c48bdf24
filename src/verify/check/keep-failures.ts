import type { Claim } from '../../claims/claim.js';
import type { Problem } from '../../problem/problem.js';
import { shrinkAndStore } from '../refute/refutation.js';
import { caseAt } from '../sample.js';
import { loadStore, storedFor } from '../files/store.js';
import { checkAndConfirm, dissentIn } from '../second-opinion/opinion.js';
import type { Tally } from '../result.js';
import { checkCase } from '../trial.js';

/** For each claim, the first counterexample in a folder that still refutes it. */
export function stillRefuting(claims: readonly Claim[], folder: string): (string | undefined)[] {
  const store = loadStore(folder);
  return claims.map(
    (claim) =>
      storedFor(claim, store).find(({ drawn }) => checkAndConfirm(claim, drawn).verdict === 'refuted')?.path,
  );
}

/** Asks the reference about a tally's first refutation, which is the one that is reported. */
export function confirmed(
  claim: Claim,
  tally: Tally,
  { seed, problem }: { seed: number; problem?: Problem },
): Tally {
  const { refutation } = tally;
  if (!refutation) return tally;
  const drawn = caseAt(claim.scene, seed, refutation.index, { problem });
  const { confirmations = [] } = checkAndConfirm(claim, drawn);
  const dissent = dissentIn(confirmations);
  return dissent ? disputed(tally, dissent) : { ...tally, refutation: { ...refutation, confirmations } };
}

/** Once the fast solver is contradicted on a claim, none of its refutations of that claim can be trusted. */
export function disputed({ refutation, ...tally }: Tally, message: string): Tally {
  return {
    ...tally,
    decisive: tally.decisive - tally.refuted,
    nontrivial: Math.max(0, tally.nontrivial - tally.refuted),
    refuted: 0,
    undecided: tally.undecided + tally.refuted,
    closest: undefined,
    disputed: refutation && { index: refutation.index, message },
  };
}

/** A broken solver refutes dozens of claims at once, so each gets about this many milliseconds. */
const SHRINKING_WORK = 2000;

/** Draws a refuting case again, shrinks it, and returns the file in which it is kept. Throws as `shrinkAndStore` does. */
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
