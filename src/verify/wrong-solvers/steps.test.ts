import { describe, expect, it } from 'vitest';
import { dot } from '../../base/arrays.js';
import { compile } from '../../problem/compile.js';
import { problemFromData } from '../../problem/read.js';
import { marginals } from '../../engine/moments.js';
import { solversOf } from './wrong-solver.js';
import { STEP_MUTANTS } from './steps.js';

const [tau, beta, eta, mean, std] = [0.7, 1.5, 0.1, 0.4, 0.8];
const [kept, noise] = [1 - beta * eta, 2 * tau * eta];

/** One step from a Gaussian with no reward, where each fault has a closed form. */
function stepped(id, actions = 1) {
  const problem = problemFromData({
    states: 1,
    actions,
    gamma: 0.5,
    tau,
    beta,
    reward: 0,
    init: { mean, std },
  });
  const solver = solversOf(STEP_MUTANTS.find((mutant) => mutant.id === id)!)(compile(problem), { level: 0 });
  const policy = solver.initialPolicy();
  return solver.step(policy, solver.evaluate(policy), eta)[0];
}

describe('a step mutant has the fault that it names', () => {
  it.each([
    ['noise-variance-as-std', kept, noise ** 2],
    ['noise-linear-in-eta', kept, noise * eta],
    ['noise-lost-factor', kept, noise / 2],
    ['noise-no-temperature', kept, noise / tau],
    ['drift-after-noise', kept, kept ** 2 * noise],
    ['drift-flipped', 1 + beta * eta, noise],
    ['drift-no-penalty', 1, noise],
  ])('%s', (id, factor, added) => {
    const after = marginals(stepped(id));
    expect(after.mean[0]).toBeCloseTo(factor * mean, 7);
    expect(after.std[0] ** 2).toBeCloseTo((factor * std) ** 2 + added, 7);
  });

  it('noise-shared has the right marginals, and the whole noise as its covariance', () => {
    const law = stepped('noise-shared', 2);
    const [first, second] = law.grid.points;
    const products = first.map((a, i) => a * second[i]);
    for (const spread of marginals(law).std) expect(spread ** 2).toBeCloseTo((kept * std) ** 2 + noise, 7);
    expect(dot(law.mass, products) - (kept * mean) ** 2).toBeCloseTo(noise, 7);
  });
});
