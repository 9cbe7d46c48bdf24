import { supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import { alarms, type Check } from '../check.js';
import type { Finding } from '../result.js';
import { structureChecks } from '../statistics/battery.js';
import { LEVEL } from './evidence.js';
import type { Fit } from './fit.js';

/**
 * What is seen in the noise, beside its centre and scale. One fault trips many checks (shared noise is a
 * small sample, so it looks non-Gaussian too), so this reports the grossest.
 */
export function structureFindings(bulk: Fit): Finding[] {
  const failed = alarms(structureChecks(bulk.z, bulk.sample), LEVEL);
  const isCorrelation = ({ kind }: Check): boolean => kind === 'neighbours' || kind === 'within a pair';
  const copies = failed.filter((check) => isCorrelation(check) && Number(check.size) > 0.99);
  if (copies.length > 0)
    return [...new Map(copies.map(({ test, message }) => [test, { test, message }])).values()];

  const strength = ({ size = 0 }: Check): number => Math.abs(size);
  const excess = ({ size = 1 }: Check): number => Math.abs(size - 1);
  const correlations = failed.filter(isCorrelation).sort((a, b) => strength(b) - strength(a));
  const grossSpread = failed.filter(
    ({ kind, test, size = 1 }) =>
      kind === 'spread' &&
      (size < 0.1 || (['coordinates', 'input'].includes(test) && Math.abs(size - 1) > 0.03)),
  );
  const shapes = failed
    .filter(({ test }) => test === 'shape' || test === 'tails')
    .map(({ test, message }) => ({
      test,
      message: `the noise is not Gaussian: its kurtosis is ${rounded(bulk.kurtosis)} and its largest draw ${rounded(supNorm(bulk.z), 2)} standard deviations; ${message}`,
    }));
  const ranked = [
    // A few huge draws dominate every sum, so the other statistics then say nothing.
    ...(bulk.kurtosis > 20 ? shapes : []),
    ...correlations.filter((check) => strength(check) > 0.1),
    ...grossSpread,
    ...failed.filter(({ kind }) => kind === 'sums').sort((a, b) => excess(b) - excess(a)),
    ...failed.filter(({ test }) => test === 'serial'),
    ...shapes,
    ...correlations,
    ...failed,
  ];
  return ranked.slice(0, 1).map(({ test, message }) => ({ test, message }));
}
