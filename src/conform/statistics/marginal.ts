import { dot, supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import type { Check, StepTest } from '../check.js';
import { binomialP, chiSquareP, normalP } from './distributions.js';
import { meanOf, ratioText } from '../numbers.js';

export function meanCheck(z: Float64Array): Check {
  const mean = meanOf(z);
  const message = `the noise has mean ${rounded(mean)} in units of sqrt(2 tau eta), not 0`;
  return { test: 'mean', p: normalP(mean * Math.sqrt(z.length)), message };
}

export function varianceCheck(z: Float64Array): Check {
  const sum = dot(z, z);
  const message = `the mean square of A' - A - eta grad Q is ${ratioText(sum / z.length)} of 2 tau eta`;
  return { test: 'variance', p: chiSquareP(sum, z.length), message };
}

/** The component of z along a direction that does not depend on z is standard normal. */
export function projection(z: Float64Array, direction: Float64Array): { p: number; slope: number } {
  const [along, length2] = [dot(z, direction), dot(direction, direction)];
  return { p: length2 > 0 ? normalP(along / Math.sqrt(length2)) : 1, slope: along / length2 };
}

/** The check with the smallest p-value, with a Bonferroni correction for the choice. */
export function worstOf(checks: readonly Check[]): Check {
  const worst = checks.reduce((a, b) => (a.p <= b.p ? a : b));
  return { ...worst, p: Math.min(1, worst.p * checks.length) };
}

/** Bins of z are half a unit wide; the outer two take everything beyond this. */
const EDGE = 4.5;

/** How often z falls in each bin (`shape`), and how often beyond each of the outer edges (`tails`). */
export function shapeChecks(z: Float64Array): { shape: Check; tails: Check } {
  const counts = new Float64Array(4 * EDGE + 2);
  const middle = counts.length / 2;
  for (let i = 0; i < z.length; i++) {
    counts[Math.max(0, Math.min(counts.length - 1, Math.floor(2 * z[i]) + middle))]++;
  }
  const between = (from: number, to: number): number =>
    counts.subarray(middle + 2 * from, middle + 2 * to).reduce((sum, count) => sum + count, 0);
  const check = (test: StepTest, where: string, count: number, chance: number): Check => ({
    test,
    p: binomialP(count, z.length, chance),
    message: `${count} of ${z.length} draws lie ${where} standard deviations, where a Gaussian has ${Math.round(chance * z.length)}`,
  });

  const bins = [0, 0.5, 1, 1.5, 2].flatMap((from) => {
    const to = from + 0.5;
    const chance = (normalP(from) - normalP(to)) / 2;
    return [
      check('shape', `between ${from} and ${to}`, between(from, to), chance),
      check('shape', `between ${-to} and ${-from}`, between(-to, -from), chance),
    ];
  });
  const tails = [2.5, 3, 3.5, 4, EDGE].map((edge) =>
    check('tails', `beyond ${edge}`, z.length - between(-edge, edge), normalP(edge)),
  );
  const most = supNorm(z);
  const outlier = `one of ${z.length} draws lies ${rounded(most)} standard deviations out`;
  tails.push({ test: 'tails', p: z.length * normalP(most), message: outlier });
  return { shape: worstOf(bins), tails: worstOf(tails) };
}
