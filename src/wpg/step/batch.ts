import { zeros } from '../../base/arrays.js';
import type { Bell } from './bell.js';
import type { Axis } from '../grid/grid.js';

const BATCH = 4;
/** How many nodes a member's centre may lie from the first member's. */
const LEEWAY = 6;

/** One axis's taps for the members of a batch, each in its own window around the first member's centre. */
class Windows {
  readonly taps: Float64Array;
  readonly width: number;
  /** The first member's centre; then the least and greatest centre and the longest reach, in window indices. */
  anchor = 0;
  low = 0;
  high = 0;
  reach = 0;

  constructor(readonly bell: Bell) {
    this.width = 2 * (bell.radius + LEEWAY + 1);
    this.taps = zeros(BATCH * this.width);
  }

  add(member: number, weight: number, size: number, position: number): void {
    const node = (position + 0.5) | 0;
    if (member === 0) this.anchor = node;
    const centre = node - this.anchor + this.bell.radius + LEEWAY;
    const reach = this.bell.spread(weight, size, position - node, this.taps, member * this.width + centre);
    this.low = member === 0 ? centre : Math.min(this.low, centre);
    this.high = member === 0 ? centre : Math.max(this.high, centre);
    this.reach = member === 0 ? reach : Math.max(this.reach, reach);
  }
}

/**
 * Deposits Gaussians in two or three dimensions. The kernel is a product, so each line of it is a multiple of
 * the last axis's taps; and neighbours overlap so much that four of them are added in one pass over a line.
 */
export class Batch {
  private readonly windows: Windows[];
  private members = 0;

  constructor(
    private readonly axes: readonly Axis[],
    bells: readonly Bell[],
    private readonly out: Float64Array,
  ) {
    this.windows = bells.map((bell) => new Windows(bell));
  }

  /** `positions` count nodes from the first of the grid, inside the canvas's margin. */
  add(mass: number, positions: Float64Array): void {
    const { windows } = this;
    for (let axis = 0; axis < windows.length && this.members > 0; axis++) {
      if (Math.abs(positions[axis] - windows[axis].anchor) > LEEWAY) this.flush();
    }
    for (let axis = 0; axis < windows.length; axis++) {
      windows[axis].add(this.members, axis === 0 ? mass : 1, Math.abs(mass), positions[axis]);
    }
    if (++this.members === BATCH) this.flush();
  }

  flush(): void {
    if (this.members === 0) return;
    const { windows, axes } = this;
    let origin = 0;
    for (let axis = 0; axis < axes.length; axis++)
      origin += (windows[axis].anchor - LEEWAY) * axes[axis].stride;
    if (axes.length === 2) this.addPlane(origin, 1, 1, 1, 1);
    else {
      const { taps, width, low, high, reach } = windows[0];
      for (let j = low - reach; j <= high + reach; j++) {
        this.addPlane(
          origin + j * axes[0].stride,
          taps[j],
          taps[width + j],
          taps[2 * width + j],
          taps[3 * width + j],
        );
      }
    }
    for (const { taps } of windows) taps.fill(0);
    this.members = 0;
  }

  /** Two lines at a time, so that each tap is loaded once for both. Plane weights are p, line weights u and v. */
  private addPlane(origin: number, p0: number, p1: number, p2: number, p3: number): void {
    const { windows, axes, out } = this;
    const across = windows[windows.length - 2];
    const { stride } = axes[axes.length - 2];
    const { taps, width, low, high, bell, reach: longest } = windows[windows.length - 1];
    const [lines, gap, last] = [across.taps, across.width, across.high + across.reach];
    for (let k = across.low - across.reach; k <= last; k += 2) {
      const u0 = p0 * lines[k],
        u1 = p1 * lines[gap + k],
        u2 = p2 * lines[2 * gap + k],
        u3 = p3 * lines[3 * gap + k];
      const v0 = p0 * lines[k + 1],
        v1 = p1 * lines[gap + k + 1],
        v2 = p2 * lines[2 * gap + k + 1],
        v3 = p3 * lines[3 * gap + k + 1];
      const heavier = Math.max(
        Math.abs(u0) + Math.abs(u1) + Math.abs(u2) + Math.abs(u3),
        Math.abs(v0) + Math.abs(v1) + Math.abs(v2) + Math.abs(v3),
      );
      const reach = bell.reach(heavier / BATCH, longest);
      if (reach < 0) continue;
      const first = (origin + k * stride) | 0;
      // An odd line out has a partner of weight 0, which may lie beyond the canvas.
      const second = k < last ? (first + stride) | 0 : first;
      for (let t = low - reach, end = high + reach; t <= end; t++) {
        const a = taps[t],
          b = taps[(width + t) | 0],
          c = taps[(2 * width + t) | 0],
          d = taps[(3 * width + t) | 0];
        out[(first + t) | 0] += u0 * a + u1 * b + (u2 * c + u3 * d);
        out[(second + t) | 0] += v0 * a + v1 * b + (v2 * c + v3 * d);
      }
    }
  }
}
