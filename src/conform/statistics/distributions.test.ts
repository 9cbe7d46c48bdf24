import fc from 'fast-check';
import { all, create } from 'mathjs';
import { expect, test } from 'vitest';
import { erfc } from '../../base/special.js';
import { binomialP, chiSquareP, normalP, normalThreshold } from './distributions.js';

const { bignumber: big, pi } = create(all, { number: 'BigNumber', precision: 40 });

const expectNear = (found, exact, tolerance) =>
  expect(Math.abs(found / Number(exact) - 1)).toBeLessThan(tolerance);

test.each([1, 2.5, 6, 8.25, 15, 26.5])('erfc keeps its relative accuracy at %d', (x) => {
  // Laplace's continued fraction.
  let fraction = big(x);
  for (let k = 600; k > 0; k--)
    fraction = big(k / 2)
      .div(fraction)
      .plus(x);
  const exact = big(-x * x)
    .exp()
    .div(fraction.times(pi.sqrt()));
  expectNear(erfc(x), exact, 2e-15);
  expectNear(erfc(-x), exact.neg().plus(2), 2e-15);
});

test.each([0.5, 0.02, 1e-9, 1e-200])('normalThreshold inverts normalP at %d', (p) => {
  expectNear(normalP(normalThreshold(p)), p, 1e-12);
});

test.each([
  [30, 4],
  [1200, 4],
  [1300, 1000],
  [700, 1000],
])('a chi-square of %d with %d degrees has the tail of a Poisson count', (sum, degrees) => {
  let [term, upper] = [big(-sum / 2).exp(), big(0)];
  for (let k = 1; k <= degrees / 2; k++) [term, upper] = [term.times(sum / 2).div(k), upper.plus(term)];
  expectNear(chiSquareP(sum, degrees) / 2, sum > degrees ? upper : big(1).minus(upper), 1e-11);
});

test.each([
  [3, 1000, 0.5],
  [400, 1000, 0.5],
  [0, 2000, 0.01],
])('%d of %d at chance %d has the tail that its terms add up to', (count, trials, chance) => {
  const miss = big(1).minus(chance);
  let [term, tail] = [miss.pow(trials), big(0)];
  for (let k = 0; k <= count; k++) {
    tail = tail.plus(term);
    term = term.times(trials - k).times(chance);
    term = term.div(miss.times(k + 1));
  }
  expectNear(binomialP(count, trials, chance) / 2, tail, 1e-11);
  expectNear(binomialP(trials - count, trials, 1 - chance) / 2, tail, 1e-11);
});

test('every statistic has a p-value, however far out it lies', () => {
  const size = fc.oneof(fc.double({ min: 0, noNaN: true }), fc.nat(3000));
  const count = fc.oneof(fc.nat(200), fc.nat(1e7));
  const chance = fc.constantFrom(0.5, 0.19, 0.01, 7e-6);
  const property = fc.property(size, count, count, chance, (x, hits, misses, p) => {
    for (const found of [normalP(x), chiSquareP(x, hits + 1), binomialP(hits, hits + misses, p)])
      expect(found >= 0 && found <= 1).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 20_000, examples: [[Infinity, 0, 0, 0.5]] });
  expect([-Infinity, -30, 30, Infinity].map(erfc)).toEqual([2, 2, 0, 0]);
});
