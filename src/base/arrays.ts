const POOL_LENGTH = 1 << 14;
let pool = new Float64Array(0);
let used = 0;

/** A new zeroed array. Short ones share a buffer, since allocating one costs as much as filling it. */
export function zeros(length: number): Float64Array {
  if (length > POOL_LENGTH / 8) return new Float64Array(length);
  if (used + length > pool.length) [pool, used] = [new Float64Array(POOL_LENGTH), 0];
  used += length;
  return new Float64Array(pool.buffer, 8 * (used - length), length);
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
