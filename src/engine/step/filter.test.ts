import fc from 'fast-check';
import { expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { derivative, evenFilter } from './filter.js';

it('convolves every line along an axis, and nothing else', () => {
  const shapes = fc.tuple(
    fc.integer({ min: 1, max: 3 }),
    fc.integer({ min: 3, max: 70 }),
    fc.integer({ min: 1, max: 3 }),
  );
  const property = fc.property(
    shapes,
    fc.infiniteStream(fc.integer({ min: -99, max: 99 })),
    ([outer, count, stride], numbers) => {
      const isEnd = (i) => [0, count - 1].includes(Math.floor(i / stride) % count);
      const values = new Float64Array(outer * count * stride).map((_, i) =>
        isEnd(i) ? 0 : numbers.next().value,
      );
      const neighbours = (i) => (values[i - stride] ?? 0) + (values[i + stride] ?? 0);
      const expected = values.map((value, i) => 3 * value + neighbours(i));
      evenFilter({ first: 0, spacing: 1, count, stride }, (frequency) => 3 + 2 * Math.cos(frequency))(values);
      expect(supDistance(values, expected)).toBeLessThan(1e-12);
    },
  );
  fc.assert(property, { seed: 1 });
});

it.each([63, 64, 65])('differentiates a Gaussian on %i nodes to round-off', (count) => {
  const axis = { first: -9.1, spacing: 0.3, count, stride: 1 };
  const a = Float64Array.from({ length: count }, (_, i) => axis.first + i * axis.spacing);
  const slope = derivative(
    a.map((x) => Math.exp((-x * x) / 2)),
    axis,
  );
  expect(
    supDistance(
      slope,
      a.map((x) => -x * Math.exp((-x * x) / 2)),
    ),
  ).toBeLessThan(1e-14);
});
