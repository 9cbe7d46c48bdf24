import { expect, test } from 'vitest';
import { sum } from '../../base/arrays.js';
import { entropyAbove } from './entropy.js';
import { Random } from './random.js';
import { pool } from './replicas.js';
import { mixtureCloud } from './start.js';

const COUNT = 2000;
const part = (m, weight, mean, std) => ({ weight, mean: Array(m).fill(mean), std: Array(m).fill(std) });

/** -mean log pi over the same draws, from the mixture's formula. */
function plugIn(parts, cloud) {
  const densityOf = ({ mean, std }, i) =>
    cloud.reduce(
      (p, a, c) =>
        (p * Math.exp(-(((a[i] - mean[c]) / std[c]) ** 2) / 2)) / (std[c] * Math.sqrt(2 * Math.PI)),
      1,
    );
  return (
    -sum(cloud[0].map((_, i) => Math.log(parts.reduce((p, one) => p + one.weight * densityOf(one, i), 0)))) /
    COUNT
  );
}

test.each([
  ['a Gaussian', [part(1, 1, 3, 2)], 0, 0.001],
  ['a spike on a wide base', [part(1, 0.9, 0, 0.1), part(1, 0.1, 0, 5)], 0, 0.002],
  ['two distant wells', [part(1, 0.5, -100, 0.1), part(1, 0.5, 100, 0.1)], 0, 0.007],
  ['two wells on the diagonal of R^10', [part(10, 0.5, -1, 0.5), part(10, 0.5, 1, 0.5)], 0, 0.01],
  // No direction holds this dependence.
  ['two concentric Gaussians in R^5', [part(5, 0.5, 0, 0.5), part(5, 0.5, 0, 1.5)], 0.15, 0.2],
])('the bias of the entropy of %s is small, or upward', (_, parts, least, most) => {
  const random = new Random(1);
  const errors = Array.from({ length: 20 }, () => {
    const cloud = mixtureCloud(parts, COUNT, random);
    return [entropyAbove(cloud, random) - plugIn(parts, cloud)];
  });
  const { mean, standardError } = pool(errors);
  expect(standardError[0]).toBeLessThan(0.02);
  expect(mean[0]).toBeGreaterThan(least - 4 * standardError[0]);
  expect(mean[0]).toBeLessThan(most + 4 * standardError[0]);
});
