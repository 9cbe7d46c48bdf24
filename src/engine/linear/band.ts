import { scale } from '../../base/arrays.js';

/**
 * The generator A of a chain on a line of nodes, by its rates of jumping up to `reach` nodes either way. The diagonal
 * is never stored: it is minus the sum of the other rates, so that mass is conserved exactly.
 */
export class Band {
  readonly rates: Float64Array;

  constructor(
    readonly size: number,
    readonly reach: number,
  ) {
    this.rates = new Float64Array(size * (2 * reach + 1));
  }

  /** The rate from node i to node j is at `row(i) + j`. */
  row(i: number): number {
    return (2 * this.reach * i + this.reach) | 0;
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
   * which a deep well empties keeps its relative accuracy, however long the time.
   */
  resolvent(time: number): (mass: Float64Array) => void {
    const { size, reach } = this;
    const rates = this.rates.slice();
    const [leaks, inversePivots] = [new Float64Array(size).fill(1 / time), new Float64Array(size)];
    for (let k = 0; k < size; k++) {
      const row = this.row(k);
      const end = Math.min(size, k + reach + 1);
      let pivot = leaks[k];
      for (let j = k + 1; j < end; j++) pivot += rates[row + j];
      inversePivots[k] = 1 / pivot;
      for (let i = k + 1; i < end; i++) {
        const other = this.row(i);
        const share = (rates[other + k] *= inversePivots[k]);
        if (share === 0) continue;
        leaks[i] += share * leaks[k];
        for (let j = k + 1; j < end; j++) rates[other + j] += share * rates[row + j];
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
