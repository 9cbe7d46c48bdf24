/** The cube [-extent, extent]^d, cut into equal cells. A node is the centre of a cell. */
export interface Grid {
  readonly extent: number;
  readonly spacing: number;
  /** The number of nodes, and the volume of one cell. */
  readonly size: number;
  readonly cell: number;
  /** The nodes of one axis, and coordinate c of node i as a[c][i]. */
  readonly axis: Float64Array;
  readonly a: readonly Float64Array[];
  /** A Gaussian is cut off at this many standard deviations. */
  readonly cutOff: number;
}

/** There a Gaussian is 5e-27 of its peak. */
export const CUT_OFF = 11;

export function gridOf(d: number, extent: number, count: number, cutOff = CUT_OFF): Grid {
  const [spacing, size] = [(2 * extent) / count, count ** d];
  const axis = new Float64Array(count).map((_, j) => (j - (count - 1) / 2) * spacing);
  const a = Array.from({ length: d }, (_, c) =>
    new Float64Array(size).map((_, i) => axis[Math.floor(i / count ** c) % count]),
  );
  return { extent, spacing, size, cell: spacing ** d, axis, a, cutOff };
}

/** The values of f at the nodes. */
export const field = ({ a }: Grid, f: (i: number) => number): Float64Array => a[0].map((_, i) => f(i));

/** The midpoint rule. On smooth functions that decay, its error falls exponentially with 1/spacing. */
export function integral({ size, cell }: Grid, f: (i: number) => number): number {
  let total = 0;
  for (let i = 0; i < size; i++) total += f(i);
  return total * cell;
}

/** |v|^2 at node i, for a vector field v. */
export function squaredNorm(v: readonly Float64Array[], i: number): number {
  return v.reduce((total, component) => total + component[i] ** 2, 0);
}
