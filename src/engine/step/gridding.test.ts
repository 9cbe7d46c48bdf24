import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sum } from '../../base/arrays.js';
import { GaussianKernel } from './gaussian.js';
import { Gridding } from './gridding.js';

const COUNTS = [[120], [14, 25], [5, 6, 9]];

/** Point masses that follow each other closely, or jump about, or leave the grid. */
const clouds = (counts) =>
  fc.array(
    fc.record({
      logMass: fc.integer({ min: -40, max: 0 }),
      hops: fc.tuple(
        ...counts.map(() =>
          fc.oneof(
            { weight: 8, arbitrary: fc.integer({ min: -100, max: 170 }) },
            { weight: 1, arbitrary: fc.integer({ min: -2000, max: 2000 }) },
          ),
        ),
      ),
    }),
    { minLength: 1, maxLength: 24, size: 'max' },
  );

it.each(COUNTS.map((counts) => [counts.length, counts]))(
  'samples each Gaussian to round-off, but for taps below the cut, with %i axes',
  (_, counts) => {
    const variances = fc.tuple(...counts.map(() => fc.constantFrom(0.9, 1.4, 7)));
    const cuts = counts.length === 3 ? fc.constant(1e-13) : fc.constantFrom(1e-9, 1e-18, 1e-100, 1e-280);
    const property = fc.property(clouds(counts), variances, cuts, (cloud, variance, cut) => {
      const strides = counts.map((_, axis) => counts.slice(axis + 1).reduce((a, b) => a * b, 1));
      const axes = counts.map((count, axis) => ({ first: 0, spacing: 1, count, stride: strides[axis] }));
      const mass = Float64Array.from(cloud, ({ logMass }) => Math.exp(logMass));
      const points = counts.map((count, axis) => {
        let at = count / 3 + 0.003;
        return Float64Array.from(cloud, ({ hops }) => (at += hops[axis] / 100));
      });
      const kernels = counts.map((count, axis) => new GaussianKernel(variance[axis], cut, count));
      const gridded = new Gridding(axes, kernels).apply({ mass, centres: points });

      const isOnGrid = (i) =>
        counts.every((count, axis) => Math.abs(points[axis][i] - (count - 1) / 2) < count / 2);
      const tap = (node, i) =>
        counts.reduce((product, count, axis) => {
          const distance = (Math.floor(node / strides[axis]) % count) - points[axis][i];
          return (
            (product * Math.exp(-(distance ** 2) / (2 * variance[axis]))) /
            Math.sqrt(2 * Math.PI * variance[axis])
          );
        }, mass[i]);
      const misses = gridded.mass.filter((found, node) => {
        const exact = sum(mass.map((_, i) => (isOnGrid(i) ? tap(node, i) : 0)));
        const roundOff = 2e-15 * (10 - Math.log(exact + 1e-300)) * exact;
        return !(Math.abs(found - exact) <= roundOff + 4 * mass.length * cut);
      });
      expect(misses).toHaveLength(0);
      // A sampled Gaussian of variance 0.9 sums to 1 within 4e-8 an axis.
      expect(Math.abs(gridded.total + gridded.outside - sum(mass))).toBeLessThan(
        2e-7 * sum(mass) + 1e4 * cut,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  },
);
