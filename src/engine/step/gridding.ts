import { axesOf, type Axis, padded, sizeOf } from '../grid/axis.js';
import type { Filter } from './filter.js';
import type { GaussianKernel } from './gaussian.js';
import { ProductKernel } from './product.js';

/** Point masses, with their positions along each axis, counted in nodes from the first of the target grid. */
export interface PointMasses {
  readonly mass: Float64Array;
  readonly centres: readonly Float64Array[];
}

/** The masses that landed on a grid, their total, and what fell outside. */
export interface Gridded {
  readonly mass: Float64Array;
  readonly total: number;
  readonly outside: number;
}

/**
 * Gaussian gridding: each point mass is spread over the nodes near it. The grid is padded on every side, so that no
 * kernel that is centred on it is clipped.
 */
export class Gridding {
  /** The padded grid. */
  readonly axes: readonly Axis[];
  readonly size: number;
  /** Where each line of the grid's own nodes starts in the padded grid. */
  private readonly lines: number[] = [];
  private readonly product?: ProductKernel;

  constructor(
    private readonly inside: readonly Axis[],
    private readonly kernels: readonly GaussianKernel[],
  ) {
    this.axes = axesOf(inside.map((nodes, axis) => padded(nodes, kernels[axis].radius)));
    this.size = sizeOf(this.axes);
    for (let node = 0, size = sizeOf(inside); node < size; node += inside[inside.length - 1].count) {
      let start = 0;
      inside.forEach(({ count, stride }, axis) => {
        start += ((((node / stride) | 0) % count) + kernels[axis].radius) * this.axes[axis].stride;
      });
      this.lines.push(start);
    }
    if (inside.length > 1) this.product = new ProductKernel(this.axes, kernels);
  }

  /** Spreads the masses, then applies the filters. `work` is overwritten, and has `size` entries. The result goes to `mass`. */
  apply(
    { mass: source, centres }: PointMasses,
    filters: readonly Filter[] = [],
    work: Float64Array = new Float64Array(this.size),
    mass: Float64Array = new Float64Array(sizeOf(this.inside)),
  ): Gridded {
    const { inside, lines, size } = this;
    work.fill(0);
    let outside = this.product
      ? this.product.spread(source, centres, work)
      : this.kernels[0].spread(source, source, centres[0], work);
    for (const filter of filters) filter(work);
    const { count } = inside[inside.length - 1];
    let total = 0;
    for (let line = 0, i = 0, node = 0; line <= lines.length; line++) {
      for (const end = line < lines.length ? lines[line] : size; i < end; i++) outside += work[i];
      for (const end = Math.min(i + count, size); i < end; i++) total += mass[node++] = work[i];
    }
    return { mass, total, outside };
  }
}

/** Writes a + eta b, where the drift b takes each point a, in nodes from the first of an axis. */
export function writeCentres(
  a: Float64Array,
  b: Float64Array,
  eta: number,
  { first, spacing }: Axis,
  out: Float64Array = new Float64Array(a.length),
): Float64Array {
  for (let i = 0, perNode = 1 / spacing; i < a.length; i++) out[i] = (a[i] - first + eta * b[i]) * perNode;
  return out;
}
