import { getOrAdd } from '../../base/lazy.js';
import { DEEPEST, type Reach } from './reach.js';

/** At this z the penalty overflows in any units. */
const OVERFLOWING = 1e200;
/** A size whose logarithm grows as a higher power of z than 2 outgrows the chance. The 0.2 is a margin for estimating that power. */
const HIGHEST_ORDER = 2.2;

/**
 * The expected shortfall: the integral of a size over the rarest `mass`, where the chance of passing z is `chances` exp(-z^2/2).
 * The size grows with z, and is at least tau.
 */
export function shortfall(
  reachAt: (z: number) => Reach,
  sizeOf: (reach: Reach) => number,
  chances: number,
  mass: number,
  tau: number,
): number {
  const known = new Map<number, Reach>();
  const reach = (z: number): Reach => getOrAdd(known, z, () => reachAt(z));
  const size = (z: number): number => sizeOf(reach(z));
  const logChance = (z: number): number => Math.min(Math.log(mass), Math.log(chances) - (z * z) / 2);
  const first = Math.sqrt(2 * Math.log(chances / mass)) || 1e-3;
  if (reach(first).overflows) return Infinity;

  // Bisect for the z at which the formulas overflow. Beyond it, the size is extrapolated from its growth just before.
  let [last, beyond] = [first, OVERFLOWING];
  while (beyond > 1.01 * last) {
    const z = Math.sqrt(last) * Math.sqrt(beyond);
    if (reach(z).overflows) beyond = z;
    else last = z;
  }
  const logSize = (z: number): number => 1 + Math.log(size(z)) - Math.log(tau);
  const before = last / 1.05;
  if (Math.max(logSize(last), logSize(beyond)) > logSize(before) * (beyond / before) ** HIGHEST_ORDER)
    return Infinity;

  // An upper sum, split until it is within some tens of per cent.
  let total = 0;
  const add = (from: number, to: number): void => {
    const most = Math.exp(logChance(from) + Math.log(size(to)));
    const fall = logChance(from) - logChance(to);
    if (most <= total / 100 || size(to) <= 1.3 * size(from) || to - from < 0.15) {
      total += most * -Math.expm1(-fall);
      return;
    }
    add(from, (from + to) / 2);
    add((from + to) / 2, to);
  };
  const end = Math.min(last, Math.max(first, DEEPEST));
  add(first, end);
  return total + Math.exp(logChance(end) + Math.log(size(last)));
}
