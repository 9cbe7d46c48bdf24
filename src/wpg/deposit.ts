import { zeros } from '../base/arrays.js';
import type { Axis } from './grid.js';

/** Point masses, each at `points + eta * drift`. */
export interface Cloud {
  readonly mass: Float64Array;
  readonly points: readonly Float64Array[];
  readonly drift: readonly Float64Array[];
  readonly eta: number;
}

/** A Gaussian kernel along one axis, in units of the spacing. Taps that would add less than `cut` are left out. */
export class Bell {
  readonly radius: number;
  readonly decay: number;
  /** The tap j nodes from a centre that lies on a node. */
  readonly heights: Float64Array;
  /** The least mass for which tap j matters. It ends with Infinity. */
  readonly thresholds: Float64Array;
  /** What `place` computed last, with the middle tap at index `radius`. */
  readonly taps: Float64Array;

  constructor(variance: number, cut: number) {
    const decay = (this.decay = 1 / (2 * variance));
    const radius = (this.radius = Math.ceil(Math.sqrt(-Math.log(cut) / decay)));
    const peak = Math.sqrt(decay / Math.PI);
    [this.heights, this.thresholds, this.taps] = [
      zeros(radius + 1),
      zeros(radius + 2),
      zeros(2 * radius + 1),
    ];
    for (let j = 0; j <= radius; j++) {
      this.heights[j] = peak * Math.exp(-j * j * decay);
      this.thresholds[j] = (cut / peak) * Math.exp(Math.max(0, j - 0.5) ** 2 * decay);
    }
    this.thresholds[radius + 1] = Infinity;
  }

  /** How many taps on each side matter for a mass; -1 if not even the middle one does. */
  reach(mass: number, atMost: number): number {
    let reach = atMost;
    while (reach >= 0 && mass < this.thresholds[reach]) reach--;
    return reach;
  }

  /**
   * Adds the taps of a mass centred `offset` past node `centre` of an array, and returns their reach.
   * Two exponentials give them all, since exp(-(j - offset)^2 decay) is heights[j] times a geometric sequence.
   */
  spread(mass: number, offset: number, out: Float64Array, centre: number, size: number): number {
    const { heights, thresholds, decay } = this;
    const ratio = Math.exp(2 * offset * decay);
    const inverse = 1 / ratio;
    let up = mass * Math.exp(-offset * offset * decay);
    let down = up;
    out[centre] += up * heights[0];
    let j = 1;
    for (; size >= thresholds[j]; j++) {
      out[centre + j] += (up *= ratio) * heights[j];
      out[centre - j] += (down *= inverse) * heights[j];
    }
    return j - 1;
  }
}

/** A grid's nodes with a margin on every side, wide enough that no kernel centred on the grid is clipped. */
export class Canvas {
  readonly axes: Axis[] = [];
  readonly size: number = 1;

  constructor(
    private readonly inside: readonly Axis[],
    private readonly bells: readonly Bell[],
  ) {
    for (let i = inside.length - 1; i >= 0; i--) {
      const [{ first, spacing, count }, { radius }] = [inside[i], bells[i]];
      this.axes[i] = {
        first: first - radius * spacing,
        spacing,
        count: count + 2 * radius,
        stride: this.size,
      };
      this.size *= this.axes[i].count;
    }
  }

  /** A Gaussian around each point mass whose centre is on the grid, and the mass of those whose centre is not. */
  deposit(cloud: Cloud, out: Float64Array): number {
    return this.axes.length === 1 ? this.depositOnLine(cloud, out) : this.depositInSpace(cloud, out);
  }

  /** Moves the grid's own nodes out of `out`, and returns them with the mass left in the margin. */
  crop(out: Float64Array): { mass: Float64Array; outside: number } {
    const { inside, axes, bells } = this;
    const mass = zeros(inside[0].count * inside[0].stride);
    const { count } = inside[inside.length - 1];
    for (let start = 0; start < mass.length; start += count) {
      let from = 0;
      for (let i = 0; i < axes.length; i++) {
        from += ((Math.floor(start / inside[i].stride) % inside[i].count) + bells[i].radius) * axes[i].stride;
      }
      for (let j = 0; j < count; j++) {
        mass[start + j] = out[from + j];
        out[from + j] = 0;
      }
    }
    let outside = 0;
    for (let i = 0; i < out.length; i++) outside += out[i];
    return { mass, outside };
  }

  private depositOnLine({ mass, points: [a], drift: [b], eta }: Cloud, out: Float64Array): number {
    const [{ first, spacing, count }] = this.inside;
    const [bell] = this.bells;
    const [least, perNode] = [bell.thresholds[0], 1 / spacing];
    let lost = 0;
    for (let i = 0; i < mass.length; i++) {
      const size = Math.abs(mass[i]);
      if (size < least) continue;
      const position = (a[i] - first + eta * b[i]) * perNode;
      if (position > -0.5 && position < count - 0.5) {
        const node = (position + 0.5) | 0;
        bell.spread(mass[i], position - node, out, node + bell.radius, size);
      } else lost += mass[i];
    }
    return lost;
  }

  /** Two or three axes. The kernel is a product, so each line of it is a multiple of the last axis's taps. */
  private depositInSpace({ mass, points, drift, eta }: Cloud, out: Float64Array): number {
    const { inside, axes, bells } = this;
    const last = axes.length - 1;
    const [outer, middle, inner] = [bells[0], bells[last - 1], bells[last]];
    const [outerStride, middleStride] = [axes[0].stride, axes[last - 1].stride];
    const reaches = new Int32Array(axes.length);
    const { taps, radius } = inner;
    let lost = 0;
    nodes: for (let i = 0; i < mass.length; i++) {
      const size = Math.abs(mass[i]);
      if (size < inner.thresholds[0]) continue;
      let centre = 0;
      for (let axis = 0; axis <= last; axis++) {
        const { first, spacing, count } = inside[axis];
        const bell = bells[axis];
        const position = (points[axis][i] - first + eta * drift[axis][i]) / spacing;
        if (!(position > -0.5 && position < count - 0.5)) {
          lost += mass[i];
          continue nodes;
        }
        const node = (position + 0.5) | 0;
        for (let j = 0; j < bell.taps.length; j++) bell.taps[j] = 0;
        reaches[axis] = bell.spread(1, position - node, bell.taps, bell.radius, size);
        centre += (node + bell.radius) * axes[axis].stride;
      }
      const planes = last === 2 ? reaches[0] : 0;
      for (let j = -planes; j <= planes; j++) {
        const plane = last === 2 ? mass[i] * outer.taps[outer.radius + j] : mass[i];
        const lines = middle.reach(Math.abs(plane), reaches[last - 1]);
        for (let k = -lines; k <= lines; k++) {
          const weight = plane * middle.taps[middle.radius + k];
          const reach = inner.reach(Math.abs(weight), reaches[last]);
          const shift = (centre + j * outerStride + k * middleStride - radius) | 0;
          for (let t = radius - reach; t <= radius + reach; t++) out[shift + t] += weight * taps[t];
        }
      }
    }
    return lost;
  }
}
