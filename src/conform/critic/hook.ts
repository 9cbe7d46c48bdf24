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
  /** Whether it takes exp(Q/tau). */
  readonly exponentiates?: true;
  /** Known mistakes, by their description. */
  readonly wrong: Readonly<Record<string, Hook<Args>['right']>>;
  /** Parts of the answer that may have been given the wrong weight. */
  readonly terms?: Readonly<Record<string, Hook<Args>['right']>>;
}

export interface Setting {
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
