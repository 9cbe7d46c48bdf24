import fc from 'fast-check';
import { expect, it } from 'vitest';
import { estimate, pow } from './estimate.js';

it("gives a power a floor that covers its base's, and not much more", () => {
  const sizes = fc.integer({ min: -200, max: 20 }).map((tenths) => 10 ** (tenths / 10));
  const exponents = fc.constantFrom(-2, -0.5, 0.5, 1, 1.5, 2, 3);
  const property = fc.property(fc.oneof(fc.constant(0), sizes), sizes, exponents, (x, error, y) => {
    const { value, floor } = pow(estimate(x, error), estimate(y));
    fc.pre(Number.isFinite(value));
    const ends = [Math.max(0, x - error), x + error];
    const most = Math.max(...ends.map((end) => Math.abs(end ** y - value)));
    expect(floor).toBeGreaterThanOrEqual(most * (1 - 1e-12));
    expect(floor).toBeLessThanOrEqual(11 * most + 1e-12 * value);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
