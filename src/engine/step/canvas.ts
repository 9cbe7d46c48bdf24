import type { Bell } from './bell.js';
import type { Filter } from './filter.js';
import { ProductKernel } from './product.js';
import { axesOf, type Axis, padded, sizeOf } from '../grid/axis.js';

/** Point masses, each at `points + eta * drift`. */
export interface Cloud {
  readonly mass: Float64Array;
  readonly points: readonly Float64Array[];
  readonly drift: readonly Float64Array[];
  readonly eta: number;
}

/** The masses that landed on a grid, their total, and what fell outside. */
export interface Painted {
  readonly mass: Float64Array;
  readonly total: number;
  readonly outside: number;
}

/** All zero between calls, and shared, so that it stays in the cache. */
let scratch = new Float64Array(0);
const landings = [scratch, scratch, scratch];

/** Where each mass lands along each axis, in nodes from the grid's first. The next call overwrites it. */
export function centresOf(
  { mass, points, drift, eta }: Cloud,
  axes: readonly Axis[],
): readonly Float64Array[] {
  for (let axis = 0; axis < axes.length; axis++) {
    if (landings[axis].length < mass.length) landings[axis] = new Float64Array(mass.length);
    const { first, spacing } = axes[axis];
    const a = points[axis],
      b = drift[axis],
      along = landings[axis];
    for (let i = 0, perNode = 1 / spacing; i < mass.length; i++)
      along[i] = (a[i] - first + eta * b[i]) * perNode;
  }
  return landings;
}

/** A grid's nodes with a margin on every side, wide enough that no kernel centred on the grid is clipped. */
export class Canvas {
  readonly axes: readonly Axis[];
  private readonly size: number;
  /** Where each line of the grid's own nodes starts. */
  private readonly lines: number[] = [];
  private readonly product?: ProductKernel;

  constructor(
    private readonly inside: readonly Axis[],
    private readonly bells: readonly Bell[],
  ) {
    this.axes = axesOf(inside.map((nodes, axis) => padded(nodes, bells[axis].radius)));
    this.size = sizeOf(this.axes);
    for (let node = 0, size = sizeOf(inside); node < size; node += inside[inside.length - 1].count) {
      let start = 0;
      inside.forEach(({ count, stride }, axis) => {
        start += ((((node / stride) | 0) % count) + bells[axis].radius) * this.axes[axis].stride;
      });
      this.lines.push(start);
    }
    if (inside.length > 1) this.product = new ProductKernel(this.axes, bells);
  }

  /** A Gaussian around each point mass, then the filters. */
  paint(cloud: Cloud, filters: readonly Filter[] = []): Painted {
    if (scratch.length < this.size) scratch = new Float64Array(this.size);
    const { inside, lines, size } = this;
    const out = scratch;
    let outside = this.deposit(cloud, out);
    for (const filter of filters) filter(out.subarray(0, size));
    const { count } = inside[inside.length - 1];
    const mass = new Float64Array(lines.length * count);
    let total = 0;
    for (let line = 0, i = 0, node = 0; line <= lines.length; line++) {
      for (const end = line < lines.length ? lines[line] : size; i < end; out[i++] = 0) outside += out[i];
      for (const end = Math.min(i + count, size); i < end; out[i++] = 0) total += mass[node++] = out[i];
    }
    return { mass, total, outside };
  }

  /** Returns the mass whose centre is off the grid. */
  private deposit(cloud: Cloud, out: Float64Array): number {
    const { mass } = cloud;
    const centres = centresOf(cloud, this.inside);
    return this.product
      ? this.product.spread(mass, centres, out)
      : this.bells[0].spread(mass, mass, centres[0], out);
  }
}
