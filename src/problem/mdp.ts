import { memoised } from '../base/lazy.js';
import { coordinatesOf, type Term } from '../formula/term.js';
import { referenceStd, type InputName } from './problem.js';

/** A compiled problem: the MDP of section 2, state by state, with its initial policy. */
export interface Mdp {
  readonly states: readonly State[];
  readonly actions: readonly string[];
  /** The number of action coordinates. */
  readonly d: number;
  readonly gamma: number;
  readonly tau: number;
  readonly beta: number;
  /** rho_0. */
  readonly start: readonly number[];
  /** The bounds that the user vouches for. */
  readonly declared: Partial<Record<InputName, number>>;
}

export interface State {
  readonly name: string;
  /** r(s, a), without the penalty. */
  readonly reward: Term;
  readonly row: Row;
  readonly init: Mixture | 'optimal';
  /**
   * The episode ends here. The state is absorbing, its reward is -tau log Z_beta, and its policy is rho_beta at every
   * step. So reward, penalty and entropy cancel, and V = 0.
   */
  readonly terminal?: boolean;
  /** What an inexact critic adds to Q. It moves the policy, and is no part of any value. */
  readonly criticError?: Term;
}

/** p(. | s, a). All targets are indices of states. */
export type Row =
  /** Distinct targets. `rest` is one more, distinct from them, that takes 1 minus their sum. */
  | {
      readonly kind: 'probabilities';
      readonly targets: readonly number[];
      readonly terms: readonly Term[];
      readonly rest?: number;
    }
  /** A softmax. A target may repeat; its shares add. */
  | { readonly kind: 'logits'; readonly targets: readonly number[]; readonly terms: readonly Term[] }
  /** N(mean, std^2), binned: state j takes (edges[j - 1], edges[j]], and the end states take the tails. */
  | { readonly kind: 'binned'; readonly mean: Term; readonly std: number; readonly edges: readonly number[] };

/** Gaussians with independent coordinates; `mean` and `std` have d entries, and the weights are positive. */
export type Mixture = readonly {
  readonly weight: number;
  readonly mean: readonly number[];
  readonly std: readonly number[];
}[];

/** The terms on which a row depends. */
export function termsOf(row: Row): readonly Term[] {
  return row.kind === 'binned' ? [row.mean] : row.terms;
}

/** The reward as the critic has it: with its error, if there is one. Both stay whole, even where they cancel. */
export const criticsReward = memoised(({ reward, criticError }: State): Term =>
  criticError ? { kind: 'binary', op: '+', left: reward, right: criticError } : reward,
);

const binsOf = memoised((edges: readonly number[]) => [...edges.keys(), edges.length]);

/** The states that a row can lead to. A state may repeat. */
export function targetsOf(row: Row): readonly number[] {
  if (row.kind === 'binned') return binsOf(row.edges);
  return row.kind === 'probabilities' && row.rest !== undefined ? [...row.targets, row.rest] : row.targets;
}

/** The action coordinates that a state's formulas use. */
export function usedCoordinates(state: State): number[] {
  return coordinatesOf([criticsReward(state), ...termsOf(state.row)]);
}

/** The coordinates on which the parts of a mixture differ. In all others it is one Gaussian. */
export function mixedCoordinates(init: State['init']): number[] {
  if (init === 'optimal') return [];
  const [{ mean, std }] = init;
  return [...mean.keys()].filter((c) =>
    init.some((part) => part.mean[c] !== mean[c] || part.std[c] !== std[c]),
  );
}

/** rho_beta, as the one part of a mixture. */
export function referenceGaussian(mdp: Mdp): Mixture[number] {
  return { weight: 1, mean: mdp.actions.map(() => 0), std: mdp.actions.map(() => referenceStd(mdp)) };
}
