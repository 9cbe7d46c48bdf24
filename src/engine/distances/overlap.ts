/**
 * The overlap int min(p P, q Q) of two products of Gaussians with weights p and q, where Q is standard normal.
 * By Mellin inversion it is
 *
 *     (1/pi) int p^z q^(1 - z) M(z) / cosh(y) dy,    z = (1 + i sinh(y))/2,    M(z) = int P^z Q^(1 - z),
 *
 * and M is a product of closed forms in any dimension. Moving y off the real axis tilts the path of z to the left or
 * the right. On one side the integrand decays without much oscillation, and the trapezoid rule converges
 * geometrically (the sinh-acceleration of Boyarchenko and Levendorskii, 2019).
 */
import type { Gaussians } from '../law.js';

/** The integrand at one y is q exp(z log(p/q) + re + i im), where z = x + i t. */
interface Node {
  readonly x: number;
  readonly t: number;
  readonly re: number;
  readonly im: number;
}

/** The imaginary part of y. Up to twice as far, M must still decay, which it does until pi/4. */
const TILT = 0.35;

/** It errs by less than exp(-depth) max(p, q). */
export function overlapOf(gaussians: readonly Gaussians[], depth: number): (p: number, q: number) => number {
  if (gaussians.every(({ mean, variance }) => mean === 0 && variance === 1)) return Math.min;
  const negligible = -depth - 4;
  const step = (2 * Math.PI * TILT) / -negligible;
  const [left, right]: Node[][] = [[], []];
  return (p, q) => {
    if (Math.min(p, q) <= Math.exp(negligible) * Math.max(p, q)) return 0;
    const logRatio = Math.log(p / q);
    const least = negligible + Math.max(logRatio, 0);
    // Take the side on which the integrand dies out first.
    let count = 0;
    for (; ; count++) {
      left[count] ??= nodeAt(gaussians, count * step, TILT);
      right[count] ??= nodeAt(gaussians, count * step, -TILT);
      if (!(Math.min(logSize(left[count], logRatio), logSize(right[count], logRatio)) > least)) break;
    }
    const path = logSize(left[count], logRatio) > least ? right : left;
    let total = 0;
    for (let j = 0; j < count; j++) {
      const term = Math.exp(logSize(path[j], logRatio)) * Math.cos(path[j].t * logRatio + path[j].im);
      // The terms at y and -y are conjugate.
      total += j === 0 ? term : 2 * term;
    }
    return (q * total * step) / Math.PI;
  };
}

const logSize = ({ x, re }: Node, logRatio: number): number => x * logRatio + re;

function nodeAt(gaussians: readonly Gaussians[], y: number, tilt: number): Node {
  const [x, t] = [(1 - Math.cosh(y) * Math.sin(tilt)) / 2, (Math.sinh(y) * Math.cos(tilt)) / 2];
  const [coshRe, coshIm] = [Math.cosh(y) * Math.cos(tilt), Math.sinh(y) * Math.sin(tilt)];
  let [re, im] = [-Math.log(Math.hypot(coshRe, coshIm)), -Math.atan2(coshIm, coshRe)];
  // z (1 - z)
  const [productRe, productIm] = [x * (1 - x) + t * t, t * (1 - 2 * x)];
  for (const { coordinates, mean, variance } of gaussians) {
    // 2 log M = (1 - z) log(variance) - log(w) - mean^2 z (1 - z)/w, where w = 1 + (1 - z) (variance - 1).
    const [u, v] = [(1 - x) * (variance - 1), -t * (variance - 1)];
    const squared = (1 + u) ** 2 + v * v;
    const logSquared = squared < 1 / 2 ? Math.log(squared) : Math.log1p(u * (2 + u) + v * v);
    const [half, shift] = [coordinates.length / 2, (mean * mean) / squared];
    re += half * ((1 - x) * Math.log(variance) - logSquared / 2);
    re -= half * shift * (productRe * (1 + u) + productIm * v);
    im -= half * (t * Math.log(variance) + Math.atan2(v, 1 + u));
    im -= half * shift * (productIm * (1 + u) - productRe * v);
  }
  return { x, t, re, im };
}
