import { supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import { structureChecks } from '../statistics/battery.js';
import { alarms, type Check } from '../check.js';
import type { Finding } from '../result.js';
import type { Fit } from './fit.js';

const SHARED: Record<string, string> = {
  coordinates: 'one draw is shared by all coordinates',
  particles: 'the noise is shared between particles',
  calls: 'the noise is the same in each call: the generator is reseeded, or a key is reused',
};

function shapeCause({ z, kurtosis }: Fit): string {
  const near = (value: number): boolean => Math.abs(kurtosis - value) < 0.05 * value;
  if (near(1)) return 'it takes two values, like a random sign';
  if (near(1.8) && supNorm(z) < 1.8) return 'it is uniform';
  if (near(6)) return 'it has heavy tails, like a Laplace law';
  if (kurtosis > 3.05) return 'it has heavy tails';
  if (supNorm(z) < 4) return `it is truncated or clipped at ${rounded(supNorm(z), 2)} standard deviations`;
  return kurtosis < 2.95 ? 'it has light tails' : 'it is skewed or coarse';
}

/**
 * What is wrong with the noise, beside its centre and scale. One fault trips many checks (shared noise is a
 * small sample, so it looks non-Gaussian too), so this reports the one that explains the others.
 */
export function structureFindings(bulk: Fit, level: number): Finding[] {
  const failed = alarms(structureChecks(bulk.z, bulk.sample), level);
  const isCorrelation = ({ kind }: Check): boolean => kind === 'neighbours' || kind === 'within a pair';
  const shared = new Set(
    failed.filter((check) => isCorrelation(check) && Number(check.size) > 0.99).map(({ test }) => test),
  );
  if (shared.size > 0) return [...shared].map((test) => ({ test, message: SHARED[test] }));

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
      message: `the noise is not Gaussian: ${shapeCause(bulk)} (kurtosis ${rounded(bulk.kurtosis)}, not 3); ${message}`,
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
