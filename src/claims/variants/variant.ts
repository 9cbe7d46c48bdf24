import { vary, type Claim, type ClaimSpec } from '../claim.js';
import { findClaims } from '../index.js';

/** A claim of the catalogue with something changed. Its title says what. */
export interface Variant extends Claim {
  /** The id of the original. */
  readonly of: string;
  readonly title: string;
}

export type Change = Partial<ClaimSpec>;

/** The scene, hypotheses and allowance are the original's, unless `change` replaces them. */
export function variant(of: string, id: string, title: string, change: Change): Variant {
  return { ...vary(findClaims([of])[0], { id, ...change }), of, title };
}
