import { expect, it } from 'vitest';
import { InputError, problemFromData, runDensities } from '../index.js';

const normal = (a, mean, variance) =>
  Math.exp(-((a - mean) ** 2) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);

/** A linear reward keeps the policy Gaussian. The first two coordinates are on a grid, and the third is not. */
const SLOPES = [0.5, -1, 0];
const linear = (std) =>
  problemFromData({
    states: 1,
    actions: 3,
    gamma: 0.5,
    tau: 1,
    beta: 1,
    reward: '0.5*a1 - a2',
    init: { mean: 2, std },
  });

it.each([1, 0.01])('gives the marginals of a Gaussian run that starts with std %d, to six digits', (std) => {
  const eta = 0.3;
  const marginals = runDensities(linear(std), { eta, steps: 3 });
  expect(marginals.map(({ coordinate }) => coordinate)).toEqual(['a1', 'a2', 'a3']);
  marginals.forEach(({ samples }, c) => {
    let [mean, variance] = [2, std ** 2];
    expect(samples).toHaveLength(4);
    for (const { action, density, optimal } of samples) {
      const worst = (values, ...law) =>
        Math.max(...action.map((a, i) => Math.abs(values[i] - normal(a, ...law)))) / normal(law[0], ...law);
      expect(worst(density, mean, variance)).toBeLessThan(1e-6);
      expect(worst(optimal, SLOPES[c], 1)).toBeLessThan(1e-6);
      // The points are close enough to draw the curve with straight lines.
      const area = action
        .slice(1)
        .reduce((total, a, i) => total + ((a - action[i]) * (density[i] + density[i + 1])) / 2, 0);
      expect(area).toBeCloseTo(1, 2);
      [mean, variance] = [(1 - eta) * mean + eta * SLOPES[c], (1 - eta) ** 2 * variance + 2 * eta];
    }
  });
});

it.each([{ limit: true }, { steps: 1, state: 'none' }, { steps: 1e5, samples: 1e5 }])(
  'refuses %j',
  (options) => {
    expect(() => runDensities(linear(1), { eta: 0.1, ...options })).toThrow(InputError);
  },
);
