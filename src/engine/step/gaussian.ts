import { Arena } from '../../base/arena.js';
import { exp, EXP_RANGE, tabledExp } from '../../base/exp.js';

/** Masses are spread in batches: i, i + 1, i + 2 and i + 3 at a `step` of 1, or only i at a step of 0. */
export const BATCH = 4;

/**
 * A Gaussian kernel along a line of `count` nodes, in units of their spacing, with a variance of 0.9 or more.
 * A tap is its value at a node. Taps that would add less than `cut` are left out.
 * The others reach at most `radius` past the line's ends.
 *
 * This is fast Gaussian gridding (Greengard and Lee, 2004). For a mass that lies x past some node, the tap j nodes
 * past it is exp(-(j - x)^2 decay), which is exp(-j^2 decay) times a geometric sequence in j. The masses of a batch
 * share that node, so they share the first factor and one pass over the taps.
 */
export class GaussianKernel {
  readonly radius: number;
  /** Masses below this leave no tap. */
  readonly least: number;
  /** The most taps that a batch can have. */
  readonly longest: number;
  /** The taps of the last batch: where they start on the padded line, and how many they are. */
  first = 0;
  length = 0;

  private readonly decay: number;
  /** How many nodes apart the members of a batch may lie. */
  private readonly widestBatch: number;
  /** The least mass for which the tap j nodes out matters. It ends with Infinity. */
  private readonly thresholds: Float64Array;
  /** The taps of a mass on the middle node. */
  private readonly heights: Float64Array;
  /** Of the last batch: its lowest and highest node, and the index in `heights` of its first tap. */
  private low = 0;
  private high = 0;
  private firstHeight = 0;
  /** The first terms of the last batch's geometric sequences, then their ratios. */
  private readonly sequences = new Float64Array(2 * BATCH);

  constructor(
    variance: number,
    cut: number,
    private readonly count: number,
  ) {
    const decay = (this.decay = 1 / (2 * variance));
    const radius = (this.radius = Math.ceil(Math.sqrt(-Math.log(cut) / decay)) | 0);
    // A sequence starts at exp(-x (3 x + 2 radius) decay) at the least, which the table must hold.
    const farthest = (Math.sqrt(radius * radius + (3 * (EXP_RANGE - 1)) / decay) - radius) / 3;
    this.widestBatch = 2 * ((farthest - 0.5) | 0);
    this.longest = 2 * radius + this.widestBatch + 1;
    const [peak, middle] = [Math.sqrt(decay / Math.PI), this.longest >> 1];
    const arena = new Arena(this.longest + radius + 2);
    [this.heights, this.thresholds] = [arena.zeros(this.longest), arena.zeros(radius + 2)];
    for (let j = 0; j <= middle; j++)
      this.heights[middle + j] = this.heights[middle - j] = peak * exp(-j * j * decay);
    for (let j = 0; j <= radius; j++)
      this.thresholds[j] = (cut / peak) * exp(j > 0 ? (j - 0.5) * (j - 0.5) * decay : 0);
    this.thresholds[radius + 1] = Infinity;
    this.least = this.thresholds[0];
  }

  /** How many taps on each side matter for a finite mass, found from a guess; -1 if not even the middle one does. */
  reach(mass: number, guess: number): number {
    const { thresholds } = this;
    let reach = guess;
    while (mass >= thresholds[reach + 1]) reach++;
    while (reach >= 0 && mass < thresholds[reach]) reach--;
    return reach;
  }

  /** Finds a batch's nodes. False if they lie too far apart, or if a member is centred off the line. */
  locate(centres: Float64Array, i: number, step: number): boolean {
    const a = centres[i],
      b = centres[i + step],
      c = centres[i + 2 * step],
      d = centres[i + 3 * step];
    const low = Math.min(a, b, c, d) + 0.5,
      high = Math.max(a, b, c, d) + 0.5;
    this.low = low | 0;
    this.high = high | 0;
    return low > 0 && high < this.count && this.high - this.low <= this.widestBatch;
  }

  /**
   * Adds a Gaussian of weight `values[i]` around each centre to the padded line. `masses[i]` decides how many taps
   * matter. Returns the sum of the values that are centred off the line.
   */
  spread(values: Float64Array, masses: Float64Array, centres: Float64Array, out: Float64Array): number {
    const { least, heights, sequences } = this;
    let lost = 0;
    for (let i = 0, reach = 0, step: number; i < values.length; i += 1 + 3 * step) {
      step = i + 3 < values.length && this.locate(centres, i, 1) ? 1 : 0;
      const heaviest = heaviestInBatch(masses, i, step);
      if (heaviest < least) continue;
      if (step === 0 && !this.locate(centres, i, 0)) {
        lost += values[i];
        continue;
      }
      this.startSequences(centres, i, step, (reach = this.reach(heaviest, reach)));
      let a = values[i] * sequences[0],
        b = step * values[i + step] * sequences[1],
        c = step * values[i + 2 * step] * sequences[2],
        d = step * values[i + 3 * step] * sequences[3];
      const p = sequences[4],
        q = sequences[5],
        r = sequences[6],
        s = sequences[7];
      // The loop is bound by the latency of these products, so it takes two taps at a time.
      const pp = p * p,
        qq = q * q,
        rr = r * r,
        ss = s * s;
      const shift = this.first - this.firstHeight;
      const last = this.firstHeight + this.length - 1;
      let j = this.firstHeight;
      for (; j < last; j += 2, a *= pp, b *= qq, c *= rr, d *= ss) {
        out[(shift + j) | 0] += heights[j] * (a + b + (c + d));
        out[(shift + j + 1) | 0] += heights[j + 1] * (a * p + b * q + (c * r + d * s));
      }
      if (j === last) out[(shift + j) | 0] += heights[j] * (a + b + (c + d));
    }
    return lost;
  }

  /** Writes the taps of the batch that was last located: the four at one node, then those at the next. */
  writeTaps(centres: Float64Array, i: number, step: number, reach: number, out: Float64Array): void {
    this.startSequences(centres, i, step, reach);
    const { heights, firstHeight, length, sequences } = this;
    let a = sequences[0],
      b = sequences[1],
      c = sequences[2],
      d = sequences[3];
    const p = sequences[4],
      q = sequences[5],
      r = sequences[6],
      s = sequences[7];
    for (let j = 0; j < length; j++, a *= p, b *= q, c *= r, d *= s) {
      const height = heights[firstHeight + j];
      out[j << 2] = height * a;
      out[(j << 2) | 1] = height * b;
      out[(j << 2) | 2] = height * c;
      out[(j << 2) | 3] = height * d;
    }
  }

  private startSequences(centres: Float64Array, i: number, step: number, reach: number): void {
    const { low, high, decay, sequences } = this;
    const shared = (low + high) >> 1;
    const lead = shared - low + reach;
    this.first = low - reach + this.radius;
    this.length = high - low + 2 * reach + 1;
    this.firstHeight = (this.longest >> 1) - lead;
    for (let member = 0; member < BATCH; member++) {
      const x = centres[i + member * step] - shared;
      sequences[member] = tabledExp(-x * (x + 2 * lead) * decay);
      sequences[BATCH + member] = tabledExp(2 * x * decay);
    }
  }
}

export function heaviestInBatch(masses: Float64Array, i: number, step: number): number {
  return Math.max(
    Math.abs(masses[i]),
    Math.abs(masses[i + step]),
    Math.abs(masses[i + 2 * step]),
    Math.abs(masses[i + 3 * step]),
  );
}
