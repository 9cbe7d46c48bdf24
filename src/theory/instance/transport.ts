/**
 * C3, the transport bound, for one coordinate: 1/Lip^2 of the monotone map from N(0, 1) to p. The map's slope is
 * phi(Phi^-1(F))/p, which increases in both Mills ratios, F/p and (1 - F)/p. Bounds on the drift bound those.
 */
import { normalQuantile } from '../../base/special.js';
import { CURVES } from '../../formula/intervals/curves.js';
import { add, mul, neg, point, scale, sub, type Interval } from '../../formula/intervals/interval.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Table } from './cells.js';
import { driftOf, widthOf } from './laws.js';
import { shiftOf, widened } from './regularity.js';
import { around, down, normalTail, over, up } from './rounding.js';

/** Mills ratios outgrow the doubles, so their logarithms are kept. This covers the rounding of one. */
const logUp = (x: number, size = x): number => x + 1e-13 * (1 + Math.abs(size) + Math.abs(x));

/**
 * The logarithm of F/p at each cut, where U = -log p has at most these slopes. It obeys m' = 1 + U' m, and beyond
 * the first cut U' is at most its bound there.
 */
function logMillsRatios(axis: readonly Interval[], slopes: readonly number[]): number[] {
  const logs = [logUp(-Math.log(-slopes[0]))];
  for (let i = 1; i < axis.length - 1; i++) {
    const h = widthOf(axis[i]);
    const rise = scale(slopes[i], h).hi || Number.MIN_VALUE;
    const carried = logs[i - 1] + rise;
    const added = Math.log(h.hi * (-Math.expm1(-Math.abs(rise)) / Math.abs(rise))) + Math.max(0, rise);
    logs[i] = logUp(Math.max(carried, added) + Math.log1p(Math.exp(-Math.abs(carried - added))), rise);
  }
  return logs;
}

/** Beyond this logarithm of the odds, the normal quantile is not computed. */
const FAR = 200;

/** The slope of the map, from the two logarithms. I(q) = phi(Phi^-1(q)) is concave, and at most q sqrt(2 log(1/q)). */
function mapSlope(left: number, right: number): number {
  const [smaller, logOdds] = [Math.exp(Math.min(left, right)), up(Math.abs(left - right))];
  if (!(logOdds < FAR)) return up(smaller * Math.sqrt(2 * logOdds));
  const inverse = up(1 + Math.exp(logOdds));
  const z = point(Math.abs(normalQuantile(1 / inverse)));
  const density = mul(around(1 / Math.sqrt(2 * Math.PI)), CURVES.bump[0](mul(around(Math.SQRT1_2), z)));
  // The tangent to I where its slope is z.
  return up(smaller * add(z, scale(inverse, sub(density, mul(z, normalTail(z))))).hi);
}

/** The squared slope of the map beyond the last cut, where U' lies in `slope` + kappa t and log(F/p) starts at `log`. */
function tailSquare(slope: Interval, kappa: number, log: number): number {
  const logOdds = Math.max(0, logUp(log + Math.log(slope.lo), log)) + Math.LN2;
  const growth = slope.hi + Math.exp(-log) + kappa / slope.lo;
  return up(Math.max((2 * logOdds) / slope.lo ** 2, growth / (slope.lo * kappa), 1 / kappa));
}

export function boundByTransport(mdp: Mdp, { cells, axis }: Table, span: number): number {
  // In the two unbounded sides, the slopes are those at the cut.
  const last = axis.length - 1;
  const slopes = cells.map((cell, i) => {
    const sides = [i === 0 ? point(axis[0].hi) : i === last ? point(axis[last].lo) : axis[i]];
    return over(neg(widened(driftOf(mdp, { ...cell, sides }, 0), shiftOf(mdp, cell, 1, span))), mdp.tau);
  });
  if (!(slopes[0].hi < 0 && slopes[last].lo > 0)) return 0;
  const left = logMillsRatios(
    axis,
    slopes.map(({ hi }) => hi),
  );
  const right = logMillsRatios(axis.map(neg).reverse(), slopes.map(({ lo }) => -lo).reverse()).reverse();
  const kappa = mdp.beta / mdp.tau;
  let square = Math.max(
    tailSquare(slopes[last], kappa, left[last - 1]),
    tailSquare(neg(slopes[0]), kappa, right[0]),
  );
  // Within a side each bound is monotone, so its ends decide.
  for (let i = 1; i < last; i++)
    square = Math.max(
      square,
      mapSlope(Math.max(left[i - 1], left[i]), Math.max(right[i - 1], right[i])) ** 2,
    );
  return down(1 / square) || 0;
}
