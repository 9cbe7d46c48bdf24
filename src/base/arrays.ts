export function areEqual<T>(
  x: readonly T[],
  y: readonly T[],
  equal: (x: T, y: T) => boolean = Object.is,
): boolean {
  return x === y || (x.length === y.length && x.every((entry, i) => equal(entry, y[i])));
}

export function sum(x: Float64Array): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i];
  return total;
}

export function dot(x: Float64Array, y: Float64Array): number {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += x[i] * y[i];
  return total;
}

/** y += factor * x, in place. */
export function addScaled(y: Float64Array, factor: number, x: Float64Array): Float64Array {
  for (let i = 0; i < y.length; i++) y[i] += factor * x[i];
  return y;
}

/** x += amount, in place. */
export function addConstant(x: Float64Array, amount: number): Float64Array {
  for (let i = 0; i < x.length; i++) x[i] += amount;
  return x;
}

/** x *= factor, in place. */
export function scale(x: Float64Array, factor: number): Float64Array {
  for (let i = 0; i < x.length; i++) x[i] *= factor;
  return x;
}

export function largest(x: ArrayLike<number>): number {
  let best = -Infinity;
  for (let i = 0; i < x.length; i++) best = Math.max(best, x[i]);
  return best;
}

export function smallest(x: ArrayLike<number>): number {
  let best = Infinity;
  for (let i = 0; i < x.length; i++) best = Math.min(best, x[i]);
  return best;
}

/** max x - min x. */
export function spanOf(x: ArrayLike<number>): number {
  return largest(x) - smallest(x);
}

export function supNorm(x: ArrayLike<number>): number {
  let best = 0;
  for (let i = 0; i < x.length; i++) best = Math.max(best, Math.abs(x[i]));
  return best;
}

export function supDistance(x: ArrayLike<number>, y: ArrayLike<number>): number {
  let best = 0;
  for (let i = 0; i < x.length; i++) best = Math.max(best, Math.abs(x[i] - y[i]));
  return best;
}

/** The dot product of x with each column. Four columns share a pass over x. */
export function dots(
  x: Float64Array,
  columns: readonly Float64Array[],
  out: Float64Array = new Float64Array(columns.length),
): Float64Array {
  let j = 0;
  for (; j + 3 < columns.length; j += 4) {
    const a = columns[j],
      b = columns[j + 1],
      c = columns[j + 2],
      d = columns[j + 3];
    let p = 0,
      q = 0,
      r = 0,
      s = 0;
    for (let i = 0; i < x.length; i++) {
      const weight = x[i];
      p += weight * a[i];
      q += weight * b[i];
      r += weight * c[i];
      s += weight * d[i];
    }
    out[j] = p;
    out[j + 1] = q;
    out[j + 2] = r;
    out[j + 3] = s;
  }
  for (; j < columns.length; j++) out[j] = dot(x, columns[j]);
  return out;
}

/** y += the columns, each times its weight, in place. Four columns share a pass over y. */
export function addCombination(
  y: Float64Array,
  weights: ArrayLike<number>,
  columns: readonly Float64Array[],
): Float64Array {
  let j = 0;
  for (; j + 3 < columns.length; j += 4) {
    const a = columns[j],
      b = columns[j + 1],
      c = columns[j + 2],
      d = columns[j + 3];
    const p = weights[j],
      q = weights[j + 1],
      r = weights[j + 2],
      s = weights[j + 3];
    for (let i = 0; i < y.length; i++) y[i] += p * a[i] + q * b[i] + (r * c[i] + s * d[i]);
  }
  for (; j < columns.length; j++) addScaled(y, weights[j], columns[j]);
  return y;
}
