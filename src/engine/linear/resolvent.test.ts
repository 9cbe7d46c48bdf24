import * as fc from 'fast-check';
import { Matrix, solve } from 'ml-matrix';
import { expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { Resolvent } from './resolvent.js';

const chains = fc.integer({ min: 1, max: 60 }).chain((size) => {
  const entries = fc.array(fc.tuple(fc.nat(size - 1), fc.integer({ min: 1, max: 100 })), {
    minLength: 1,
    maxLength: 4,
  });
  const row = entries.map((pairs) => ({
    targets: pairs.map(([target]) => target),
    probabilities: Float64Array.from(
      pairs,
      ([, weight]) => weight / pairs.reduce((total, pair) => total + pair[1], 0),
    ),
  }));
  return fc.array(fc.array(row, { minLength: size, maxLength: size }), { minLength: 2, maxLength: 2 });
});

it('solves as a dense method does, also with the factors of an unrelated chain', () => {
  const property = fc.property(chains, fc.constantFrom(0.01, 0.9, 0.999), (matrices, gamma) => {
    const resolvent = new Resolvent(gamma);
    for (const rows of matrices) {
      const rhs = Float64Array.from(rows, (_, s) => Math.sin(s + 1));
      const dense = Matrix.eye(rows.length);
      rows.forEach(({ targets, probabilities }, s) =>
        targets.forEach((t, j) => dense.set(s, t, dense.get(s, t) - gamma * probabilities[j])),
      );
      const exact = solve(dense, Matrix.columnVector([...rhs])).to1DArray();
      expect(supDistance(resolvent.solve(rows, rhs), exact)).toBeLessThan(1e-13 / (1 - gamma) ** 2);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
