import type { Wide } from '../base/wide.js';
import type { Algorithm } from '../problem/algorithm.js';
import type { Init, PerState, Problem } from '../problem/problem.js';

/** One input to a claim, as plain data, so that any case can be perturbed, shrunk and saved. */
export interface Case {
  readonly problem: Problem;
  /** The step size, in units of `etaUnit` if there is one. 0 is the flow, or a scene that takes no steps. */
  readonly eta: Wide;
  /** Keeps eta below a theorem's limit by construction, however the problem is then changed. */
  readonly etaUnit?: EtaUnit;
  /** Absent: update (16). A schedule's formula sees `eta` above. */
  readonly algorithm?: Algorithm;
  /** The last iterate that is looked at. Names such as V_next look one step further. */
  readonly horizon: Horizon;
  /** Further numbers, which claims use by name. The scene gives their ranges. */
  readonly extras?: Readonly<Record<string, number>>;
  /** Further functions of the state, by state index. Any reals will do. */
  readonly values?: Readonly<Record<string, readonly number[]>>;
  /** Further policies, written as pi_0 is. */
  readonly policies?: Readonly<Record<string, PerState<Init>>>;
}

/** The largest step of the paper's theorem (61), or of the sharpened one. */
export type EtaUnit = 'eta_0' | 'eta_0_sharp';

/** A number of steps k, or a time t = eta k. */
export type Horizon = { readonly steps: Wide } | { readonly time: number };

export type Range = readonly [low: number, high: number];

export const RANGE_NAMES = ['gamma', 'tau', 'beta', 'states', 'd', 'eta', 'k', 't'] as const;

/** What a caller may demand of generated cases. */
export interface Limits extends Partial<Readonly<Record<(typeof RANGE_NAMES)[number], Range>>> {
  /** Use this problem, and draw only the rest of the case. */
  readonly problem?: Problem;
  /** Draw only from the extremal families, which are cheap and come closest to the bounds; or from the one named. */
  readonly extremal?: boolean | string;
  /** Draw from no extremal family. */
  readonly plain?: boolean;
  /** Draw no terminal state. */
  readonly endless?: boolean;
}
