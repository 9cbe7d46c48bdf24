/** The sampler of `wpg check` and `wpg mutants`. A round draws one case for each scene, which serves all its claims. */
import type { Claim } from '../claims/claim.js';
import type { Scene } from '../claims/scene.js';
import type { Case, Limits } from '../generate/case.js';
import { Dice } from '../generate/dice.js';
import type { Outcome } from './trial.js';

/** A case depends on the seed, its scene and its index, and on nothing else. */
export function caseAt(scene: Scene, seed: number, index: number, limits: Limits = {}): Case {
  return scene.draw(Dice.of(seed, scene.id, index), limits);
}

export function byScene(claims: readonly Claim[]): Map<Scene, Claim[]> {
  const groups = new Map<Scene, Claim[]>();
  for (const claim of claims) groups.set(claim.scene, [...(groups.get(claim.scene) ?? []), claim]);
  return groups;
}

/** One scene's case, with what it says about each claim. */
export interface Sampled {
  readonly scene: Scene;
  readonly drawn: Case;
  readonly results: readonly { readonly claim: Claim; readonly outcome: Outcome }[];
}

/** Draws and checks the cases of one round, each when it is asked for. */
export function* sampleRound(
  claims: readonly Claim[],
  { seed, index, limits }: { readonly seed: number; readonly index: number; readonly limits: Limits },
  check: (claims: readonly Claim[], drawn: Case) => Outcome[],
): Generator<Sampled> {
  for (const [scene, own] of byScene(claims)) {
    const drawn = caseAt(scene, seed, index, limits);
    yield { scene, drawn, results: check(own, drawn).map((outcome, j) => ({ claim: own[j], outcome })) };
  }
}
