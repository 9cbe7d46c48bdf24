import { expect, test } from 'vitest';
import { addScaled, scale } from '../../base/arrays.js';
import { contrastiveEntropy, leastEntropyGain } from './entropy-below.js';
import { Random } from './random.js';
import { pool } from './replicas.js';

/** A' = 0.8 A + std xi, from N(0, I). */
function gaussianStep(dimension, count, std, random) {
  const before = Array.from({ length: dimension }, () => random.normals(count));
  const centres = before.map((a) => scale(a.slice(), 0.8));
  const after = centres.map((centre) => addScaled(centre.slice(), std, random.normals(count)));
  return { before, centres, after, displacement: after.map((a, c) => addScaled(a.slice(), -1, before[c])) };
}

function meanOf(samples, estimate) {
  const random = new Random(1);
  const { mean, standardError } = pool(Array.from({ length: samples }, () => [estimate(random)]));
  return { mean: mean[0], allowed: 4 * standardError[0] };
}

test.each([
  [1, 25],
  [6, 50],
])('the gain of a Gaussian in R^%i has no bias with %i particles', (dimension, count) => {
  const { mean, allowed } = meanOf(400, (random) => {
    const { before, after, displacement } = gaussianStep(dimension, count, 0.1, random);
    return leastEntropyGain(displacement, before, after);
  });
  expect(allowed).toBeLessThan(0.02);
  expect(Math.abs(mean - (dimension / 2) * Math.log(0.64 + 0.01))).toBeLessThan(allowed);
});

test.each([
  ['close for wide noise', 2, 0.6, 0.03],
  ['loose for narrow noise', 5, 0.05, 12],
])('the contrastive bound is below the entropy, and %s', (_, dimension, std, slack) => {
  const { mean, allowed } = meanOf(40, (random) => {
    const { centres, after } = gaussianStep(dimension, 500, std, random);
    return contrastiveEntropy(after, centres, std, 64);
  });
  const exact = (dimension / 2) * Math.log(2 * Math.PI * Math.E * (0.64 + std ** 2));
  expect(mean).toBeLessThan(exact + allowed);
  expect(mean).toBeGreaterThan(exact - slack - allowed);
});
