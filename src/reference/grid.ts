import type { Samples } from '../formula/tabulate.js';

/** The cube [-extent, extent]^d, cut into equal cells. Node i is the centre of cell i. */
export interface Grid {
  readonly extent: number;
  readonly spacing: number;
  /** The volume of one cell. */
  readonly cell: number;
  readonly size: number;
  /** The positions of the nodes along one axis. */
  readonly axis: Float64Array;
  /** a[c][i] is coordinate c of node i. */
  readonly a: readonly Float64Array[];
}

/** A function of the action, at each node: `value[i]`, and `gradient[c][i]` along coordinate c. */
export type Smooth = Samples;

export function gridOf(d: number, extent: number, count: number): Grid {
  const [spacing, size] = [(2 * extent) / count, count ** d];
  const axis = field({ size: count }, (j) => (j - (count - 1) / 2) * spacing);
  const a = Array.from({ length: d }, (_, c) =>
    field({ size }, (i) => axis[Math.floor(i / count ** c) % count]),
  );
  return { extent, spacing, cell: spacing ** d, size, axis, a };
}

/** The values of f at the nodes. */
export function field({ size }: Pick<Grid, 'size'>, f: (i: number) => number): Float64Array {
  const values = new Float64Array(size);
  for (let i = 0; i < size; i++) values[i] = f(i);
  return values;
}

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

/** A weighted sum of smooth functions. */
export function combination(terms: readonly (readonly [weight: number, f: Smooth])[]): Smooth {
  const [[, first]] = terms;
  const sum = (pick: (f: Smooth) => Float64Array): Float64Array => {
    const total = new Float64Array(first.value.length);
    for (const [weight, f] of terms) {
      const part = pick(f);
      for (let i = 0; i < total.length; i++) total[i] += weight * part[i];
    }
    return total;
  };
  return { value: sum((f) => f.value), gradient: first.gradient.map((_, c) => sum((f) => f.gradient[c])) };
}
