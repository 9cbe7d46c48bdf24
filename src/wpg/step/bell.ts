import { zeros } from '../../base/arrays.js';

/**
 * A Gaussian kernel along one axis, in units of the spacing, with a variance of 0.9 or more.
 * Taps that would add less than `cut` are left out.
 */
export class Bell {
  readonly radius: number;
  /** The least mass for which tap j matters. It ends with Infinity. */
  readonly thresholds: Float64Array;
  private readonly decay: number;
  /** The tap j nodes from a centre that lies on a node. */
  private readonly heights: Float64Array;

  constructor(variance: number, cut: number) {
    const decay = (this.decay = 1 / (2 * variance));
    const radius = (this.radius = Math.ceil(Math.sqrt(-Math.log(cut) / decay)));
    const peak = Math.sqrt(decay / Math.PI);
    [this.heights, this.thresholds] = [zeros(radius + 1), zeros(radius + 2)];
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
   * Adds `weight` times the taps that matter for a mass of `size`, centred `offset` past index `centre`, and
   * returns their reach. exp(-(j - offset)^2 decay) is heights[j] times a geometric sequence, and the two
   * exponentials that this takes have arguments so small that short series give them to round-off.
   */
  spread(weight: number, size: number, offset: number, out: Float64Array, centre: number): number {
    const { heights, thresholds, decay } = this;
    const z = 2 * offset * decay;
    const y = z * z;
    const cosh =
      1 +
      y * (1 / 2 + y * (1 / 24 + y * (1 / 720 + y * (1 / 40320 + y * (1 / 3628800 + y * (1 / 479001600))))));
    const sinh =
      z *
      (1 +
        y *
          (1 / 6 +
            y * (1 / 120 + y * (1 / 5040 + y * (1 / 362880 + y * (1 / 39916800 + y * (1 / 6227020800)))))));
    const w = -0.5 * offset * z;
    const tail = 1 / 120 + w * (1 / 720 + w * (1 / 5040 + w * (1 / 40320 + w * (1 / 362880))));
    let up = weight * (1 + w * (1 + w * (1 / 2 + w * (1 / 6 + w * (1 / 24 + w * tail)))));
    let down = up;
    out[centre] += up * heights[0];
    let j = 1;
    for (; size >= thresholds[j]; j++) {
      const height = heights[j];
      out[centre + j] += (up *= cosh + sinh) * height;
      out[centre - j] += (down *= cosh - sinh) * height;
    }
    return j - 1;
  }
}
