/** Asks for a result that is an analytic function of eta, to round-off, as extrapolation needs. */
export interface Smooth {
  /** The result will be extrapolated to eta = 0, so it need only agree with the step to first order. */
  readonly isFlow: boolean;
  /** Factors on the move's eta and on its variance. */
  readonly driftFactor: number;
  readonly noiseFactor: number;
}

/** The move as it is. */
export const SMOOTH: Smooth = { isFlow: false, driftFactor: 1, noiseFactor: 1 };

/** The random map A' = A + eta drift(A) + sqrt(variance) xi, for a standard normal xi. */
export interface Move {
  /** For each axis of a grid, that component of the drift at each node. */
  readonly drift: readonly Float64Array[];
  readonly eta: number;
  readonly variance: number;
  readonly smooth?: Smooth;
}
