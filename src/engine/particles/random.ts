import seedrandom from 'seedrandom';

/** A seeded stream of random numbers. */
export class Random {
  /** On [0, 1). */
  readonly uniform: () => number;

  constructor(...keys: (string | number)[]) {
    this.uniform = seedrandom.alea(keys.join('/'));
  }

  sign(): number {
    return this.uniform() < 0.5 ? -1 : 1;
  }

  /** Independent standard normals, by Marsaglia's polar method. */
  normals(count: number): Float64Array {
    const draws = new Float64Array(count + 1);
    for (let i = 0; i < count;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const square = x * x + y * y;
      if (square >= 1 || square === 0) continue;
      const stretch = Math.sqrt((-2 * Math.log(square)) / square);
      draws[i++] = x * stretch;
      draws[i++] = y * stretch;
    }
    return draws.subarray(0, count);
  }

  /** Independent indices, each with a probability in proportion to its weight. */
  choices(weights: ArrayLike<number>, count: number): number[] {
    let total = 0;
    const cumulative = Float64Array.from(weights, (weight) => (total += weight));
    return Array.from({ length: count }, () => rankIn(cumulative, total * this.uniform()));
  }
}

/** How many of some ascending numbers are below x. */
export function rankIn(ascending: Float64Array, x: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}
