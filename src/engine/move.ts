/**
 * Asks for a result that is an analytic function of eta, to round-off, as extrapolation needs. For the `flow` it need
 * only agree with the step to first order, since it will be extrapolated to eta = 0.
 */
export type Smooth = 'step' | 'flow';

/** The random map A' = A + eta drift(A) + sqrt(variance) xi, for a standard normal xi. */
export interface Move {
  /** For each axis of a grid, that component of the drift at each node. */
  readonly drift: readonly Float64Array[];
  readonly eta: number;
  readonly variance: number;
  readonly smooth?: Smooth;
}
