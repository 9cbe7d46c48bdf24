import type { Axis } from '../grid/axis.js';
import { type GaussianKernel, heaviestInBatch, BATCH } from './gaussian.js';

/**
 * The Gaussian kernel in two or three dimensions. It is a product, so each line of it is a multiple of the last
 * axis's taps; and a batch's members overlap so much that they are added in one pass over a line.
 */
export class ProductKernel {
  /** For each axis, the last batch's taps and how many on each side of a member matter. */
  private readonly taps: Float64Array[];
  private readonly reaches: number[];
  /** The weights of the batch's masses in the plane that is being added. */
  private readonly weights = new Float64Array(BATCH);

  /** The axes include the padding that the kernels need. */
  constructor(
    private readonly axes: readonly Axis[],
    private readonly kernels: readonly GaussianKernel[],
  ) {
    this.taps = kernels.map(({ longest }) => new Float64Array(BATCH * (longest + 1)));
    this.reaches = kernels.map(() => 0);
  }

  /** Adds a Gaussian for each mass. Returns the mass that is centred off the grid. */
  spread(masses: Float64Array, centres: readonly Float64Array[], out: Float64Array): number {
    const { axes, kernels, taps, reaches, weights } = this;
    const { least } = kernels[0];
    let lost = 0;
    for (let i = 0, step: number; i < masses.length; i += 1 + 3 * step) {
      step = 0;
      if (Math.abs(masses[i]) < least) continue;
      if (i + 3 < masses.length && this.locate(centres, i, 1)) step = 1;
      else if (!this.locate(centres, i, 0)) {
        lost += masses[i];
        continue;
      }
      const heaviest = heaviestInBatch(masses, i, step);
      let origin = 0;
      for (let axis = 0; axis < axes.length; axis++) {
        const kernel = kernels[axis];
        reaches[axis] = Math.max(0, kernel.reach(heaviest, reaches[axis]));
        kernel.writeTaps(centres[axis], i, step, reaches[axis], taps[axis]);
        origin += kernel.first * axes[axis].stride;
      }
      const planes = axes.length === 2 ? 1 : kernels[0].length;
      for (let plane = 0; plane < planes; plane++) {
        for (let member = 0; member < BATCH; member++) {
          const mass = member === 0 || step === 1 ? masses[i + member] : 0;
          weights[member] = axes.length === 2 ? mass : mass * taps[0][BATCH * plane + member];
        }
        this.addPlane(out, origin + plane * axes[0].stride);
      }
    }
    return lost;
  }

  private locate(centres: readonly Float64Array[], i: number, step: number): boolean {
    for (let axis = 0; axis < this.kernels.length; axis++)
      if (!this.kernels[axis].locate(centres[axis], i, step)) return false;
    return true;
  }

  /** Two lines at a time, with weights u and v, so that each tap is loaded once for both. */
  private addPlane(out: Float64Array, origin: number): void {
    const { weights } = this;
    const last = this.axes.length - 1;
    const { stride } = this.axes[last - 1];
    const lines = this.taps[last - 1],
      count = this.kernels[last - 1].length;
    const taps = this.taps[last],
      kernel = this.kernels[last],
      fullReach = this.reaches[last];
    for (let k = 0, reach = 0; k < count; k += 2) {
      // An odd line out is its own partner, with a weight of 0.
      const partner = k + 1 < count ? 1 : 0;
      const i = BATCH * k;
      const u0 = weights[0] * lines[i],
        u1 = weights[1] * lines[i + 1],
        u2 = weights[2] * lines[i + 2],
        u3 = weights[3] * lines[i + 3];
      const v0 = partner * weights[0] * lines[i + 4],
        v1 = partner * weights[1] * lines[i + 5],
        v2 = partner * weights[2] * lines[i + 6],
        v3 = partner * weights[3] * lines[i + 7];
      const heavier = Math.max(
        Math.abs(u0) + Math.abs(u1) + Math.abs(u2) + Math.abs(u3),
        Math.abs(v0) + Math.abs(v1) + Math.abs(v2) + Math.abs(v3),
      );
      reach = kernel.reach(heavier / BATCH, reach);
      if (reach < 0) continue;
      const spared = Math.max(0, fullReach - reach);
      const first = (origin + k * stride) | 0;
      const second = (first + partner * stride) | 0;
      for (let t = spared, end = kernel.length - spared; t < end; t++) {
        const a = taps[t << 2],
          b = taps[(t << 2) | 1],
          c = taps[(t << 2) | 2],
          d = taps[(t << 2) | 3];
        out[(first + t) | 0] += u0 * a + u1 * b + (u2 * c + u3 * d);
        out[(second + t) | 0] += v0 * a + v1 * b + (v2 * c + v3 * d);
      }
    }
  }
}
