import { expect, it } from 'vitest';
import { supNorm } from '../../base/arrays.js';
import { Bdf } from './bdf.js';

/** Independent components, each multiplied by 1 - eta rate in a step. */
function decayed(rates, eta, time) {
  const system = {
    eta,
    rate: (_, y) => y.map((value, i) => -rates[i] * value),
    solve: (_, weight, rhs) => rhs.map((value, i) => value / (1 + weight * rates[i])),
    norm: (error) => supNorm(error) / 1e-12,
  };
  const bdf = new Bdf(system, new Float64Array(rates.length).fill(1), 1e-3);
  let steps = 0;
  for (; bdf.time < time - eta / 2; steps++) bdf.advance();
  return { y: bdf.before(bdf.time - time), steps };
}

it('follows rates twelve decades apart in few steps', () => {
  const { y, steps } = decayed([1, 1e-12], 0, 1e12);
  expect(y[0]).toBeCloseTo(0, 10);
  expect(y[1]).toBeCloseTo(Math.exp(-1), 10);
  expect(steps).toBeLessThan(1000);
});

it('gives the iteration at a finite eta, not the flow', () => {
  const { y, steps } = decayed([0.001], 1, 2000);
  expect(y[0]).toBeCloseTo(0.999 ** 2000, 10);
  expect(steps).toBeLessThan(200);
});

it('does not step over a swing from one step to the next', () => {
  expect(decayed([1.999], 1, 1001).y[0]).toBeCloseTo(-(0.999 ** 1001), 10);
});
