// Polynomials are arrays of an even number of coefficients, the constant first. The loops over points are bound by
// latency, so they take four points and two degrees at a time.
import { addScaled, dots, supNorm } from '../../base/arrays.js';

/** The zeros of T_count, where interpolation on [-1, 1] is nearly best. */
export function chebyshevPoints(count: number): Float64Array {
  return Float64Array.from({ length: count }, (_, i) => Math.cos((Math.PI * (i + 0.5)) / count));
}

/**
 * Fits functions that are sampled at the Chebyshev points, leaving out the Chebyshev polynomials that are negligible
 * in all of them. Entry n holds every function's coefficient of x^n.
 */
export function fitPolynomials(samples: readonly Float64Array[], negligible: number): Float64Array[] {
  const count = samples[0].length;
  const series = Array.from(samples[0], (_, n) => {
    const weight = (_: number, i: number): number =>
      ((n === 0 ? 1 : 2) * Math.cos((n * Math.PI * (i + 0.5)) / count)) / count;
    return dots(samples[0].map(weight), samples);
  });
  const degree = series.findLastIndex((column) => supNorm(column) > negligible) | 1;
  const powers = Array.from({ length: degree + 1 }, () => new Float64Array(samples.length));
  // T_n and T_(n-1) in powers of x, where T_(-1) = T_1.
  let [T, before] = [[1], [0, 1]];
  for (const column of series.slice(0, degree + 1)) {
    T.forEach((coefficient, n) => addScaled(powers[n], coefficient, column));
    [T, before] = [[0, ...T].map((coefficient, n) => 2 * coefficient - (before[n] ?? 0)), T];
  }
  return powers;
}

/** Writes the derivative's coefficients, which are one fewer. */
export function differentiate(polynomial: Float64Array, slope: Float64Array): void {
  for (let n = 1; n < polynomial.length; n++) slope[n - 1] = n * polynomial[n];
}

/** Writes a polynomial's values at x[from] to x[to - 1]. */
export function evaluateOn(
  polynomial: Float64Array,
  x: Float64Array,
  from: number,
  to: number,
  out: Float64Array,
): void {
  for (let i = from; i < to; i += 4) {
    const j = Math.min(i + 1, to - 1),
      k = Math.min(i + 2, to - 1),
      l = Math.min(i + 3, to - 1);
    const p = x[i],
      q = x[j],
      r = x[k],
      s = x[l];
    const pp = p * p,
      qq = q * q,
      rr = r * r,
      ss = s * s;
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    for (let n = polynomial.length - 1; n > 0; n -= 2) {
      const odd = polynomial[n],
        even = polynomial[n - 1];
      a = a * pp + (odd * p + even);
      b = b * qq + (odd * q + even);
      c = c * rr + (odd * r + even);
      d = d * ss + (odd * s + even);
    }
    out[i] = a;
    out[j] = b;
    out[k] = c;
    out[l] = d;
  }
}

/** Adds mass * x^n, summed from `from` to `to - 1`, to each moment n. */
export function addMoments(
  mass: Float64Array,
  x: Float64Array,
  from: number,
  to: number,
  moments: Float64Array,
): void {
  for (let i = from; i < to; i += 4) {
    const j = Math.min(i + 1, to - 1),
      k = Math.min(i + 2, to - 1),
      l = Math.min(i + 3, to - 1);
    const p = x[i],
      q = x[j],
      r = x[k],
      s = x[l];
    const pp = p * p,
      qq = q * q,
      rr = r * r,
      ss = s * s;
    let a = mass[i],
      b = j > i ? mass[j] : 0,
      c = k > j ? mass[k] : 0,
      d = l > k ? mass[l] : 0;
    for (let n = 0; n < moments.length; n += 2, a *= pp, b *= qq, c *= rr, d *= ss) {
      moments[n] += a + b + (c + d);
      moments[n + 1] += a * p + b * q + (c * r + d * s);
    }
  }
}
