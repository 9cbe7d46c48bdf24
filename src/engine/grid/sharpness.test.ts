import { expect, it } from 'vitest';
import { compile } from '../../problem/compile.js';
import { problemFromData } from '../../problem/read.js';
import { sharpnessOver } from './sharpness.js';

function stripOf(reward) {
  const mdp = compile(problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward }));
  return 1 / sharpnessOver({ mdp, state: mdp.states[0], coordinates: [0] }, [{ lo: -7, hi: 7 }])[0];
}

// The distance to the nearest singularity, or to where the formula has grown by e^6.
it.each([
  ['tanh(50*a)', Math.PI / 100],
  ['atan(a - 3)', 1],
  ['1/(1 + a^4)', Math.SQRT1_2],
  ['log(1 + exp(a))', Math.PI],
  ['1/(1.1 + cos(30*a))', Math.acosh(1.1) / 30],
  ['tanh(a) + 1e-9*exp(-1e6*(a - 0.3)^2)', Math.sqrt(6e-6)],
  ['tanh(a) + 1e-9*cos(100*a)', Math.acosh(Math.exp(6)) / 100],
  ['cos(12*a)^4', Math.acosh(Math.exp(6 / 4)) / 12],
])('finds the strip of %s, from below', (reward, exact) => {
  expect(stripOf(reward)).toBeLessThanOrEqual(exact);
  expect(stripOf(reward)).toBeGreaterThan(0.85 * exact);
});

it('says no if the search runs out before any strip has passed', () => {
  expect(() => stripOf('exp(1e9*(sin(a)^2 + cos(a)^2 - 1))')).toThrow(/a grid would miss/);
});
