import * as fc from 'fast-check';
import { all, create } from 'mathjs';
import { describe, expect, it } from 'vitest';
import * as wide from './wide.js';

const { bignumber } = create(all, { precision: 40 });
const decimals = fc
  .tuple(
    fc.integer({ min: -9999, max: 9999 }).filter(Boolean),
    fc.oneof(fc.integer({ min: -2000, max: 2000 }), fc.integer({ min: -310, max: -290 })),
  )
  .map(([digits, exponent]) => `${digits}e${exponent}`);

function expectClose(actual, exact, scale = exact) {
  expect(bignumber(wide.format(actual, 17)).minus(exact).div(scale).abs().toNumber()).toBeLessThan(1e-11);
}

describe('wide numbers', () => {
  it('agree with arbitrary-precision decimals, inside and outside the range of a double', () => {
    const property = fc.property(decimals, decimals, (first, second) => {
      const [x, y, a, b] = [wide.parse(first), wide.parse(second), bignumber(first), bignumber(second)];
      expectClose(wide.mul(x, y), a.times(b));
      expectClose(wide.div(x, y), a.div(b));
      expectClose(wide.sub(x, y), a.minus(b), a.abs().plus(b.abs()));
      expectClose(wide.pow(x, 3), a.pow(3));
      expect(wide.compare(x, y)).toBe(a.comparedTo(b));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('keeps exponentials that a double would lose', () => {
    expectClose(wide.exp(-3141), bignumber(-3141).exp());
    expect(wide.toJson(wide.expm1(wide.parse('-7e-1365')))).toBe('-7e-1365');
  });

  it('carries a rounded mantissa into the exponent, and refuses other text', () => {
    expect(wide.format(wide.parse('9.9999e-400'), 2)).toBe('1e-399');
    expect(['', '1,5', '0x10', 'Infinity'].map(wide.parse)).toEqual([NaN, NaN, NaN, NaN]);
  });
});
