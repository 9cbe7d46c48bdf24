import { scale } from '../../base/arrays.js';

/**
 * The generator A of a chain on a line of nodes, by its rates of jumping up to `reach` nodes either way. The diagonal
 * is never stored: it is minus the sum of the other rates, so that mass is conserved exactly.
 */
export class Band {
  readonly rates: Float64Array;
  private factors?: Float64Array;

  constructor(
    readonly size: number,
    readonly reach: number,
  ) {
    this.rates = new Float64Array(size * (2 * reach + 1));
  }

  /** A band of zeros. It overwrites `old` if that has the same shape, for a large array is costly to make. */
  static empty(size: number, reach: number, old?: Band): Band {
    if (old?.size !== size || old.reach !== reach) return new Band(size, reach);
    old.rates.fill(0);
    return old;
  }

  /** The rate from node i to node j is at `row(i) + j`. */
  row(i: number): number {
    return (2 * this.reach * i + this.reach) | 0;
  }

  /** Takes the rates of one band less those of another, all of one shape. Returns the largest in magnitude. */
  setToDifference({ rates: x }: Band, { rates: y }: Band): number {
    const { rates } = this;
    let most = 0;
    for (let i = 0; i < rates.length; i++) {
      const size = Math.abs((rates[i] = x[i] - y[i]));
      if (size > most) most = size;
    }
    return most;
  }

  /** A m: the rate at which masses change. */
  apply(mass: Float64Array): Float64Array {
    const { size, reach, rates } = this;
    const change = new Float64Array(size);
    for (let i = 0; i < size; i++) {
      const row = this.row(i);
      let out = 0;
      for (let j = Math.max(0, i - reach), end = Math.min(size, i + reach + 1); j < end; j++) {
        const flux = rates[row + j] * mass[i];
        change[j] += flux;
        out += flux;
      }
      change[i] -= out;
    }
    return change;
  }

  /**
   * Factors I - time A, and returns what overwrites m with (I - time A)^-1 m. As in the elimination of Grassmann,
   * Taksar and Heyman, a pivot is the sum of the rates that leave its node, and no difference. So the tiny rate at
   * which a deep well empties keeps its relative accuracy, however long the time. The result serves until the
   * next call.
   */
  resolvent(time: number): (mass: Float64Array) => void {
    const [size, reach] = [this.size | 0, this.reach | 0];
    const rates = (this.factors ??= new Float64Array(this.rates.length));
    rates.set(this.rates);
    const [leaks, inversePivots] = [new Float64Array(size).fill(1 / time), new Float64Array(size)];
    for (let k = 0; k < size; k++) {
      const row = this.row(k);
      const end = Math.min(size, k + reach + 1);
      let pivot = leaks[k];
      for (let j = k + 1; j < end; j++) pivot += rates[row + j];
      inversePivots[k] = 1 / pivot;
      // Two rows at a time, so that each rate is loaded once for both. An odd one out is its own partner, with no share.
      for (let i = k + 1; i < end; i += 2) {
        const partner = Math.min(i + 1, end - 1);
        const one = this.row(i),
          two = this.row(partner);
        const first = (rates[one + k] *= inversePivots[k]);
        const second = partner === i ? 0 : (rates[two + k] *= inversePivots[k]);
        if (first === 0 && second === 0) continue;
        leaks[i] += first * leaks[k];
        leaks[partner] += second * leaks[k];
        for (let j = k + 1; j < end; j++) {
          const rate = rates[(row + j) | 0];
          rates[(one + j) | 0] += first * rate;
          rates[(two + j) | 0] += second * rate;
        }
      }
    }
    return (mass) => {
      scale(mass, 1 / time);
      for (let k = 0; k < size; k++) {
        const row = this.row(k);
        const own = (mass[k] *= inversePivots[k]);
        for (let j = k + 1, end = Math.min(size, k + reach + 1); j < end; j++)
          mass[j] += own * rates[row + j];
      }
      for (let i = size - 1; i > 0; i--) {
        const row = this.row(i);
        const own = mass[i];
        for (let k = Math.max(0, i - reach); k < i; k++) mass[k] += own * rates[row + k];
      }
    };
  }
}
