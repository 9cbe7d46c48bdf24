import type { Axis, Grid } from './grid.js';

/** Point masses, each at `points + eta * drift`. */
export interface Cloud {
  readonly mass: Float64Array;
  readonly points: readonly Float64Array[];
  readonly drift: readonly Float64Array[];
  readonly eta: number;
}

/** A Gaussian kernel along one axis, in units of the spacing. */
export class Bell {
  /** exp(-j^2 * decay), the tap j nodes from a centre that lies on a node. */
  readonly heights: number[] = [];
  /** The least mass for which tap j exceeds the cut. It ends with Infinity. */
  readonly thresholds: number[] = [];
  readonly decay: number;
  readonly peak: number;
  /** The taps that `place` computed last, with the middle one at index `radius`. */
  readonly taps: Float64Array;
  readonly radius: number;

  /** A variance of 0 leaves mass where it is. */
  constructor(
    readonly variance: number,
    readonly cut: number,
  ) {
    this.decay = variance > 0 ? 1 / (2 * variance) : 0;
    this.peak = variance > 0 ? Math.sqrt(this.decay / Math.PI) : 1;
    this.radius = variance > 0 ? Math.ceil(Math.sqrt(-Math.log(cut) / this.decay)) : 0;
    for (let j = 0; j <= this.radius; j++) {
      this.heights.push(Math.exp(-j * j * this.decay));
      this.thresholds.push((cut / this.peak) * Math.exp(Math.max(0, j - 0.5) ** 2 * this.decay));
    }
    this.thresholds.push(Infinity);
    this.taps = new Float64Array(2 * this.radius + 1);
  }

  /** How many taps on each side matter for a mass; -1 if not even the middle one does. */
  reach(mass: number, atMost = this.radius): number {
    let reach = atMost;
    while (reach >= 0 && mass < this.thresholds[reach]) reach--;
    return reach;
  }

  /** Fills `taps` for a centre `offset` past a node, with two exponentials: successive taps differ by a ratio. */
  place(offset: number, reach: number): void {
    const { taps, heights, radius, decay } = this;
    const ratio = Math.exp(2 * offset * decay);
    const inverse = 1 / ratio;
    let up = (taps[radius] = this.peak * Math.exp(-offset * offset * decay));
    let down = up;
    for (let j = 1; j <= reach; j++) {
      taps[radius + j] = (up *= ratio) * heights[j];
      taps[radius - j] = (down *= inverse) * heights[j];
    }
  }

  /** About the share of a mass that falls off an axis when its centre is `inside` nodes from the end. */
  overhang(inside: number): number {
    return inside < 0 ? 1 : inside < this.radius ? this.peak * this.heights[inside + 1] : 0;
  }
}

const POINT = new Bell(0, 0);
const SINGLE_NODE: Axis = { first: 0, spacing: 1, count: 1, stride: 0 };

/** Adds a Gaussian around each point mass to `out`, the nodes of a grid. Returns the mass that fell outside. */
export function deposit(cloud: Cloud, bells: readonly Bell[], { axes }: Grid, out: Float64Array): number {
  const { mass, points, drift, eta } = cloud;
  const last = axes.length - 1;
  const [outer, middle, inner] = [last - 2, last - 1, last].map((axis) => bells[axis] ?? POINT);
  const [outerAxis, middleAxis, innerAxis] = [last - 2, last - 1, last].map(
    (axis) => axes[axis] ?? SINGLE_NODE,
  );
  // The first and last tap that land on the grid, and the node under the middle tap, as [outer, middle, inner].
  const [from, to, centre] = [new Int32Array(3), new Int32Array(3), new Int32Array(3)];
  let escaped = 0;
  nodes: for (let i = 0; i < mass.length; i++) {
    const size = Math.abs(mass[i]);
    if (size <= inner.cut) continue;
    for (let axis = 0; axis <= last; axis++) {
      const { first, spacing, count } = axes[axis];
      const bell = bells[axis];
      const position = (points[axis][i] + eta * drift[axis][i] - first) / spacing;
      const node = Math.floor(position + 0.5);
      if (!(node >= 0 && node < count)) {
        escaped += mass[i];
        continue nodes;
      }
      const reach = Math.max(0, bell.reach(size));
      const slot = axis + 2 - last;
      escaped += mass[i] * bell.overhang(Math.min(node, count - 1 - node));
      from[slot] = Math.max(-reach, -node);
      to[slot] = Math.min(reach, count - 1 - node);
      centre[slot] = node;
      bell.place(position - node, reach);
    }
    const taps = inner.taps;
    for (let j = from[0]; j <= to[0]; j++) {
      const plane = last < 2 ? mass[i] : mass[i] * outer.taps[outer.radius + j];
      for (let k = from[1]; k <= to[1]; k++) {
        const weight = last < 1 ? plane : plane * middle.taps[middle.radius + k];
        const reach = inner.reach(Math.abs(weight), Math.max(to[2], -from[2]));
        const base =
          (centre[0] + j) * outerAxis.stride +
          (centre[1] + k) * middleAxis.stride +
          centre[2] * innerAxis.stride;
        const shift = base - inner.radius;
        const end = inner.radius + Math.min(reach, to[2]);
        for (let t = inner.radius + Math.max(-reach, from[2]); t <= end; t++)
          out[shift + t] += weight * taps[t];
      }
    }
  }
  return Math.abs(escaped);
}
