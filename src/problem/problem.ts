import type { Formula } from '../formula/tree.js';

/**
 * A problem as plain data: what a file says, with formulas as syntax trees. Generated MDPs, users' files and
 * counterexamples all take this form; `compile` turns it into an `Mdp`.
 */
export interface Problem {
  readonly states: readonly string[];
  /** For states given as {from, to, count}: the range of their values x. They are named 0, 1, ... */
  readonly range?: { readonly from: number; readonly to: number };
  readonly actions: readonly string[];
  readonly gamma: number;
  readonly tau: number;
  readonly beta: number;
  readonly definitions: readonly Definition[];
  readonly reward: PerState<Reward>;
  /** The file says `cost`: r is the negative of `reward`. */
  readonly isCost?: boolean;
  /** Absent: every state stays where it is. */
  readonly motion?: Motion;
  readonly init: PerState<Init>;
  /** The indices of the states where the episode ends, ascending. Their entries in the tables are not used. */
  readonly terminal?: readonly number[];
  /** rho_0 by state index. Absent: uniform. */
  readonly start?: readonly number[];
  readonly constants?: Partial<Record<InputName, number>>;
}

/** One value for all states, or one for each, by state index. */
export type PerState<T> = { readonly all: T } | { readonly each: readonly T[] };

export function inState<T>(table: PerState<T>, s: number): T {
  return 'all' in table ? table.all : table.each[s];
}

/** The key under which a file gives `reward`. */
export const rewardKey = ({ isCost }: Problem): string => (isCost ? 'cost' : 'reward');

/** An entry of `let`. */
export interface Definition {
  readonly name: string;
  readonly formula: Formula;
}

export type Motion =
  | { readonly kind: 'transitions' | 'logits'; readonly rows: PerState<readonly Entry[]> }
  | { readonly kind: 'dynamics'; readonly mean: Formula; readonly std: Formula };

/** A formula, which may use s_next and x_next, or a table by next state. */
export type Reward =
  Formula | { readonly kind: 'table'; readonly entries: readonly (Entry & { value: Formula })[] };

export interface Entry {
  /** A state's index, or a formula in s that gives one. */
  readonly target: number | Formula;
  /** A probability, a logit, or the reward for that move. */
  readonly value: Formula | 'rest';
}

/** pi_0 in one state: a mixture of Gaussians with independent coordinates, or the optimal policy. */
export type Init = readonly InitPart[] | 'optimal';

export interface InitPart {
  readonly weight: number;
  /** One number for all coordinates, or one for each. */
  readonly mean: number | readonly number[];
  /** Absent: sqrt(tau/beta), that of rho_beta. */
  readonly std?: number | readonly number[];
}

/** rho_beta, which is pi_0 unless a problem says otherwise. */
export const REFERENCE_INIT: Init = [{ weight: 1, mean: 0 }];

/** sqrt(tau/beta), the standard deviation of rho_beta: the natural unit of actions. */
export function referenceStd({ tau, beta }: Pick<Problem, 'tau' | 'beta'>): number {
  return Math.sqrt(tau / beta);
}

/** What the theorem needs to know about a problem, beside gamma, tau, beta and d. */
export const INPUT_NAMES = ['R_max', 'G_r', 'L_r', 'G_p', 'L_p', 'K_0', 'M_0'] as const;
export type InputName = (typeof INPUT_NAMES)[number];

/** a1, a2, ...: the names of action coordinates that are only counted. */
export function countedActions(count: number): string[] {
  return Array.from({ length: count }, (_, c) => `a${c + 1}`);
}
