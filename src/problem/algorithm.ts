import { printFormula } from '../formula/print.js';
import { namesIn, type Formula } from '../formula/tree.js';
import type { PerState } from './problem.js';

export const UPDATES = ['langevin', 'mirror'] as const;
export type Update = (typeof UPDATES)[number];

/** An algorithm as plain data. Whatever is absent is as in update (16): a constant step and an exact critic. */
export interface Algorithm {
  /** The size of the step from k to k + 1. */
  readonly eta?: Formula;
  /** `mirror`: pi_{k+1} in proportion to pi_k^(1 - eta tau) exp(eta Q^), where Q^ is (8) at the critic V^. */
  readonly update?: Update;
  /** V^ is refreshed before steps 0, every, 2 every, ... */
  readonly every?: number;
  /** A refresh applies T^pi this many times to the last V^, which starts at 0. Absent: it solves for V^pi. */
  readonly backups?: number;
  /** A function of the state and the action that is added to Q^. */
  readonly error?: PerState<Formula>;
  /** What a conjecture leaves to the search. */
  readonly free?: Freedom;
}

export interface Freedom {
  readonly update?: true;
  readonly every?: readonly [low: number, high: number];
  /** Up to Infinity, which is the exact critic. */
  readonly backups?: readonly [low: number, high: number];
  readonly error?: true;
}

/** The `algorithm` block of a file. In a conjecture, `any` or a range leaves a part to the search. */
export type AlgorithmData = {
  readonly eta?: string | number;
  readonly update?: Update | 'any';
  readonly critic?: {
    readonly every?: number | string | readonly number[];
    readonly backups?: number | string | readonly number[];
    readonly error?: string | number | Readonly<Record<string, string | number>>;
  };
};

/** The formulas of the critic's error. */
export const errorsOf = ({ error }: Algorithm): readonly Formula[] =>
  !error ? [] : 'all' in error ? [error.all] : error.each;

/** A constant in Q^ changes no step. */
export const hasError = (algorithm: Algorithm): boolean =>
  errorsOf(algorithm).some((formula) => namesIn(formula).size > 0);

export const dependsOnStep = (formula: Formula): boolean =>
  ['k', 't'].some((word) => namesIn(formula).has(word));

/** The hypotheses of the paper's theorem that an algorithm does not meet. */
export function departuresOf(algorithm: Algorithm): string[] {
  const { eta, update, every = 1, backups } = algorithm;
  return [
    ...(update === 'mirror' ? ['the Langevin update (16)'] : []),
    ...(eta && dependsOnStep(eta) ? ['a constant step'] : []),
    ...(every > 1 || backups !== undefined || hasError(algorithm) ? ['an exact critic'] : []),
  ];
}

/** Whether it is update (16), perhaps with a formula such as 0.1/beta for its constant step. */
export const isCovered = (algorithm: Algorithm = {}): boolean => departuresOf(algorithm).length === 0;

/** Whether it says nothing. */
export const isDefault = (algorithm: Algorithm = {}): boolean => !algorithm.eta && isCovered(algorithm);

/** One algorithm as a file with these states has it. With `free`, all that a conjecture allows. */
export function algorithmData(
  algorithm: Algorithm,
  states: readonly string[],
  free: Freedom = {},
): AlgorithmData {
  const rangeData = (range?: readonly number[]): readonly number[] | 'any' | undefined =>
    range?.includes(Infinity) ? 'any' : range;
  const update = free.update ? 'any' : algorithm.update;
  const every = rangeData(free.every) ?? algorithm.every;
  const backups = rangeData(free.backups) ?? algorithm.backups;
  const errors = hasError(algorithm) ? errorsOf(algorithm).map(printFormula) : [];
  const written =
    errors.length > 1 ? Object.fromEntries(states.map((state, s) => [state, errors[s]])) : errors[0];
  const error = free.error ? 'any' : written;
  const critic = {
    ...(every !== undefined && every !== 1 && { every }),
    ...(backups !== undefined && { backups }),
    ...(error !== undefined && { error }),
  };
  return {
    ...(algorithm.eta && { eta: printFormula(algorithm.eta) }),
    ...(update && update !== 'langevin' && { update }),
    ...(Object.keys(critic).length > 0 && { critic }),
  };
}

/** Whether a schedule builds on a size that must be drawn or given. */
export const usesEta = ({ eta }: Algorithm = {}): boolean => !eta || namesIn(eta).has('eta');

/** The field by which a result names its algorithm. There is none for the paper's. */
export function algorithmField(
  algorithm: Algorithm | undefined,
  states: readonly string[],
  free?: Freedom,
): { algorithm?: AlgorithmData } {
  return algorithm && (free || !isDefault(algorithm))
    ? { algorithm: algorithmData(algorithm, states, free) }
    : {};
}
