/** An optional function of the implementation's critic, with a definite right answer. */
export interface Hook<Args> {
  readonly name: string;
  /** The arguments, in order, for one setting. */
  args(setting: Setting): Args;
  shape(args: Args): number[];
  /** The answer, flattened. */
  right(args: Args): number[];
  /** The size of the numbers that the answer is rounded against, where that exceeds its own. */
  scale?(args: Args): number;
  /** An error that is customary, and so passes: its size in each entry, and what that leaves untested. */
  readonly allowance?: { size(args: Args): number[]; readonly untested: string };
  /** Why the result is not finite, if that happens at just these extremes. */
  readonly overflows?: readonly { readonly at: readonly Extreme[]; readonly cause: string }[];
  /** Known mistakes, by their description. */
  readonly wrong: Readonly<Record<string, Hook<Args>['right']>>;
  /** Parts of the answer that may have been given the wrong weight. */
  readonly terms?: Readonly<Record<string, Hook<Args>['right']>>;
}

/** `large`: |Q|/tau = 2000. `few high`: most of q lies 2000 tau below the rest. `one low`: one entry does. */
export type Extreme = 'large' | 'few high' | 'one low' | 'saturated';

export interface Setting {
  readonly extreme?: Extreme;
  readonly tau: number;
  readonly gamma: number;
  readonly beta: number;
  readonly particles: number;
  readonly d: number;
  /** Where the values of Q and V lie. */
  readonly offset: number;
  /** So many random numbers in (-1, 1). */
  vector(length: number): number[];
}
