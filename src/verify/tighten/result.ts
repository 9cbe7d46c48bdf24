import type { Exhibit } from '../files/exhibit.js';
import type { Verdict } from '../verdict.js';

/** How close one inequality was brought to failing. The supremum may be higher. */
export interface Tightness {
  /** Refuted if the search went beyond the bound; vacuous if no case measured a ratio. */
  readonly verdict: Verdict;
  /** The largest share of its allowance in use: 1 is tight. 0 without a witness. */
  readonly bestRatio: number;
  readonly witness: Exhibit | null;
}

export interface RelationTightness extends Tightness {
  readonly relation: string;
  /** What the ratio is a share of, where that is not the larger side. */
  readonly allowance?: string;
  readonly cases: number;
}

/** Its own figures are those of its tightest inequality. */
export interface ClaimTightness extends Tightness {
  readonly id: string;
  readonly equation: string;
  readonly title: string;
  readonly relations: readonly RelationTightness[];
}

export interface TightenResult {
  readonly command: 'tighten';
  readonly seed: number;
  /** The search's work, as a multiple of the default. */
  readonly effort: number;
  readonly verdict: Verdict;
  readonly seconds: number;
  readonly claims: readonly ClaimTightness[];
}
