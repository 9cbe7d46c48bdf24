import { zeros } from '../../base/arrays.js';
import { Batch } from './batch.js';
import type { Bell } from './bell.js';
import type { Filter } from './filter.js';
import type { Axis } from '../grid/grid.js';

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

/** A grid's nodes with a margin on every side, wide enough that no kernel centred on the grid is clipped. */
export class Canvas {
  readonly axes: Axis[] = [];
  private readonly size: number = 1;
  /** Where each line of the grid's own nodes starts. */
  private readonly lines: number[] = [0];

  constructor(
    private readonly inside: readonly Axis[],
    private readonly bells: readonly Bell[],
  ) {
    for (let i = inside.length - 1; i >= 0; i--) {
      const [{ first, spacing, count }, { radius }, stride] = [inside[i], bells[i], this.size];
      this.axes[i] = { first: first - radius * spacing, spacing, count: count + 2 * radius, stride };
      this.size *= count + 2 * radius;
      const steps = Array.from(
        { length: i === inside.length - 1 ? 1 : count },
        (_, j) => (j + radius) * stride,
      );
      const inner = this.lines;
      this.lines = steps.flatMap((step) => inner.map((start) => start + step));
    }
  }

  /** A Gaussian around each point mass, then the filters. */
  paint(cloud: Cloud, filters: readonly Filter[] = []): Painted {
    if (scratch.length < this.size) scratch = new Float64Array(this.size);
    const { inside, lines, size } = this;
    const out = scratch;
    let outside = inside.length === 1 ? this.depositOnLine(cloud, out) : this.depositInSpace(cloud, out);
    for (const filter of filters) filter(out.subarray(0, size));
    const { count } = inside[inside.length - 1];
    const mass = zeros(lines.length * count);
    let total = 0;
    for (let line = 0, i = 0, node = 0; line <= lines.length; line++) {
      for (const end = line < lines.length ? lines[line] : size; i < end; out[i++] = 0) outside += out[i];
      for (const end = Math.min(i + count, size); i < end; out[i++] = 0) total += mass[node++] = out[i];
    }
    return { mass, total, outside };
  }

  /** Returns the mass whose centre is off the grid. */
  private depositOnLine({ mass, points, drift, eta }: Cloud, out: Float64Array): number {
    const { first, spacing, count } = this.inside[0];
    const a = points[0],
      b = drift[0],
      bell = this.bells[0];
    const least = bell.thresholds[0],
      perNode = 1 / spacing;
    let lost = 0;
    for (let i = 0; i < mass.length; i++) {
      const size = Math.abs(mass[i]);
      if (size < least) continue;
      const position = (a[i] - first + eta * b[i]) * perNode;
      if (position > -0.5 && position < count - 0.5) {
        const node = (position + 0.5) | 0;
        bell.spread(mass[i], size, position - node, out, node + bell.radius);
      } else lost += mass[i];
    }
    return lost;
  }

  private depositInSpace({ mass, points, drift, eta }: Cloud, out: Float64Array): number {
    const { inside, bells } = this;
    const batch = new Batch(this.axes, bells, out);
    const positions = zeros(inside.length);
    const least = bells[0].thresholds[0];
    let lost = 0;
    nodes: for (let i = 0; i < mass.length; i++) {
      if (Math.abs(mass[i]) < least) continue;
      for (let axis = 0; axis < inside.length; axis++) {
        const { first, spacing, count } = inside[axis];
        positions[axis] = (points[axis][i] - first + eta * drift[axis][i]) / spacing;
        if (positions[axis] > -0.5 && positions[axis] < count - 0.5) continue;
        lost += mass[i];
        continue nodes;
      }
      batch.add(mass[i], positions);
    }
    batch.flush();
    return lost;
  }
}
