import { expect, it } from 'vitest';
import { Band } from './band.js';

it('keeps the relative accuracy of a rate far below round-off', () => {
  // Two pairs of nodes mix at rate 1 within themselves, and at rate 1e-30 with each other.
  const band = new Band(4, 1);
  [1, 1e-30, 1].forEach((rate, i) => {
    band.rates[band.row(i) + i + 1] = band.rates[band.row(i + 1) + i] = rate;
  });
  const mass = Float64Array.of(1, 0, 0, 0);
  band.resolvent(1e30)(mass);
  // The difference between the pairs decays at rate 1e-30, so one implicit step halves it.
  [3 / 8, 3 / 8, 1 / 8, 1 / 8].forEach((expected, i) => expect(mass[i]).toBeCloseTo(expected, 14));
});
