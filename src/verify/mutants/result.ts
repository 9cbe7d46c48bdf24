import type { Exhibit } from '../files/exhibit.js';
import type { Verdict } from '../verdict.js';

/** A wrong solver under the paper's claims, or a false variant of one claim under the reference solver. */
export type Kind = 'algorithm' | 'bound';

interface Subject {
  readonly id: string;
  readonly kind: Kind;
  /** What was changed. */
  readonly title: string;
  /** For a bound: the id of the claim that it varies, and what it says instead. */
  readonly of?: string;
  readonly statement?: readonly string[];
  /** The cases that were tried, and how many of them were decisive. */
  readonly cases: number;
  readonly decisive: number;
  /** A shrunk case that refutes `claim`. For an algorithm, `reference` is what the right solver makes of it. */
  readonly counterexample: (Exhibit & { readonly claim: string; readonly reference?: Verdict }) | null;
}

export interface MutantResult extends Subject {
  /** The claims that it makes fail. For a bound, the claim whose variant was refuted. Empty if it survived. */
  readonly killedBy: readonly string[];
}

/** A true variant, or the right solver, put through the same trial as a mutant. */
export interface ControlResult extends Subject {
  readonly survived: boolean;
  /** For a bound: the largest share of its allowance that it was made to use. */
  readonly bestRatio?: number;
}

export interface MutantsResult {
  readonly command: 'mutants';
  readonly seed: number;
  /** Refuted: a mutant survived, a control was killed or a family has no teeth. Vacuous: a control was never tested. */
  readonly verdict: Verdict;
  readonly seconds: number;
  readonly mutants: readonly MutantResult[];
  readonly controls: readonly ControlResult[];
  /** The algorithm mutants that refute each headline family. Empty unless every mutant was run. */
  readonly headlines: readonly { readonly family: string; readonly refutedBy: readonly string[] }[];
  /** The claims that no mutant of either kind made fail. Empty unless every mutant was run. */
  readonly unrefuted: readonly string[];
}
