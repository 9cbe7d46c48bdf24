import { describe, expect, it } from 'vitest';
import { loadProblem, problemFromData, runDensities, runReference, runWpg, sweep } from '../../src/index.js';
import { comparablePair, compareWithReference } from '../../src/verify/second-opinion/agreement.js';

const MACHINE = loadProblem('fixtures/problems/machine.yaml');
const [GAMMA, TAU, BETA] = [0.8, 0.5, 1.5];

/** Q = slope a - rate a^2/2 in one state, so every iterate is Gaussian. */
function quadratic(slope, curvature, init = { mean: -2, std: 0.3 }) {
  const reward = `${slope}*a - ${curvature}*a^2/2`;
  const rate = BETA + curvature;
  return {
    problem: problemFromData({ states: 1, gamma: GAMMA, tau: TAU, beta: BETA, reward, init }),
    rate,
    valueOf: (mean, variance) =>
      (slope * mean -
        (rate * (mean ** 2 + variance)) / 2 +
        (TAU / 2) * Math.log(2 * Math.PI * Math.E * variance)) /
      (1 - GAMMA),
    chiSquareOf(mean, variance) {
      const [shift, ratio] = [((mean - slope / rate) ** 2 * rate) / TAU, (variance * rate) / TAU];
      return Math.exp(shift / (2 - ratio)) / Math.sqrt(ratio * (2 - ratio)) - 1;
    },
  };
}

function expectValue(result, value) {
  expect(Math.abs(result.value[0] - value)).toBeLessThanOrEqual(result.error);
  expect(result.error).toBeLessThan(1e-6);
}

describe.each([
  ['in closed form', 0, 0],
  ['on a grid', 0.7, 0.9],
])('Gaussians %s', (_, slope, curvature) => {
  const { problem, rate, valueOf, chiSquareOf } = quadratic(slope, curvature);

  // The first steps of the second schedule overshoot, and would diverge if they were kept up.
  it.each([0.3, 1.5])('follow their recursion under the schedule %d/(1 + k)', (first) => {
    let [mean, variance, time] = [-2, 0.09, 0];
    for (let k = 0; k < 25; k++) {
      const eta = first / (1 + k);
      [mean, variance] = [
        mean + eta * (slope - rate * mean),
        (1 - eta * rate) ** 2 * variance + 2 * TAU * eta,
      ];
      time += eta;
    }
    const options = { eta: `${first}/(1 + k)`, steps: 25 };
    const result = runWpg(problem, { ...options, show: 'chi2_star' });
    expectValue(result, valueOf(mean, variance));
    expect(result.time).toBeCloseTo(time, 13);
    expect(Math.abs(result.shown.chi2_star - chiSquareOf(mean, variance))).toBeLessThanOrEqual(
      result.shownError.chi2_star,
    );
    expectValue(runReference(problem, options), valueOf(mean, variance));
  });

  it.each([0.001, 0.3, 1 / TAU])('mix their precisions under mirror descent at eta = %d', (eta) => {
    const kept = (1 - eta * TAU) ** 12;
    const precision = kept / 0.09 + ((1 - kept) * rate) / TAU;
    const mean = ((kept * -2) / 0.09 + ((1 - kept) * slope) / TAU) / precision;
    for (const run of [runWpg, runReference])
      expectValue(run(problem, { eta, update: 'mirror', steps: 12 }), valueOf(mean, 1 / precision));
  });

  it("are pushed by the critic's error, and valued by the true reward", () => {
    let [mean, variance] = [-2, 0.09];
    for (let k = 0; k < 10; k++)
      [mean, variance] = [
        mean + 0.2 * (slope + 0.4 - rate * mean),
        (1 - 0.2 * rate) ** 2 * variance + 0.4 * TAU,
      ];
    for (const run of [runWpg, runReference]) {
      const result = run(problem, { eta: 0.2, steps: 10, criticError: '0.4*a', show: 'drift_error' });
      expectValue(result, valueOf(mean, variance));
      expect(result.shown.drift_error).toBeCloseTo(0.16, 10);
    }
  });
});

describe('a critic', () => {
  it('that is refreshed at every step gives (16)', () => {
    const paper = runWpg(MACHINE, { eta: 0.5, steps: 12 });
    expect(runWpg(MACHINE, { eta: 0.5, steps: 12, criticEvery: 1 })).toEqual(paper);
    // A formula in k takes the same steps one by one.
    const stepped = runWpg(MACHINE, { eta: '0.5 + 0*k', steps: 12 });
    stepped.value.forEach((V, s) => expect(Math.abs(V - paper.value[s])).toBeLessThan(paper.error));
  });

  it('that is stale misses by the change in V since its last refresh', () => {
    const { trace } = runWpg(MACHINE, { eta: 0.5, steps: 7, criticEvery: 3, show: 'critic_error' });
    trace.forEach(({ value, shown }, k) => {
      const refreshed = trace[k - (k % 3)].value;
      expect(shown.critic_error).toBeCloseTo(Math.max(...value.map((V, s) => Math.abs(V - refreshed[s]))), 8);
    });
  });

  it('with backups starts from 0, whatever constant the reward has', () => {
    const problem = problemFromData({
      states: 1,
      gamma: GAMMA,
      tau: TAU,
      beta: BETA,
      reward: '100 + tanh(a)',
    });
    const { trace } = runWpg(problem, { eta: 0.1, steps: 1, criticBackups: 3, show: 'critic_error' });
    expect(trace[0].shown.critic_error).toBeCloseTo(GAMMA ** 3 * trace[0].value[0], 7);
  });

  it('may err in a block of coordinates that the reward does not use', () => {
    const one = { states: 1, gamma: GAMMA, tau: TAU, beta: BETA };
    const valueOf = (data, criticError) =>
      runWpg(problemFromData({ ...one, ...data }), { eta: 0.1, steps: 5, criticError }).value[0];
    expect(valueOf({ actions: 5, reward: 'cos(a1) + cos(a2) + cos(a3)' }, 'sin(a3) + sin(a5)')).toBeCloseTo(
      2 * valueOf({ reward: 'cos(a)' }) +
        valueOf({ reward: 'cos(a)' }, 'sin(a)') +
        valueOf({ reward: 0 }) +
        valueOf({ reward: 0 }, 'sin(a)'),
      7,
    );
  });
});

it('mirror descent finds mass where neither the start nor the Gibbs law has any', () => {
  const reward = '3*exp(-(a - 9)^2) + tanh(a)';
  const problem = problemFromData({
    states: 1,
    gamma: 0.5,
    tau: 0.5,
    beta: 0.5,
    reward,
    init: { mean: 20, std: 1 },
  });
  const options = { eta: 1, update: 'mirror', steps: 1 };
  const [fast, reference] = [runWpg(problem, options), runReference(problem, options)];
  expect(Math.abs(fast.value[0] - reference.value[0])).toBeLessThanOrEqual(fast.error + reference.error);
  const { action, density } = runDensities(problem, options)[0].samples[1];
  expect(Math.abs(action[density.indexOf(Math.max(...density))] - 9.5)).toBeLessThan(1);
});

it('the two solvers agree under random algorithms, within the sum of their errors', () => {
  // Pair 29 has mirror descent from a mixture, whose Fisher information a spectral derivative gets wrong.
  const comparisons = Array.from({ length: 30 }, (_, index) =>
    compareWithReference(comparablePair(1, index)),
  );
  const shares = comparisons.flatMap((comparison) => ('shares' in comparison ? [comparison.shares] : []));
  expect(shares.length).toBeGreaterThanOrEqual(27);
  for (const share of shares.flatMap(Object.values)) expect(share).toBeLessThanOrEqual(1);
});

describe('a run of another algorithm', () => {
  it('says that the theorem does not cover it, and draws no bound', () => {
    const result = runWpg(MACHINE, { eta: '1/tau', update: 'mirror', criticEvery: 2, steps: 2 });
    expect(result).toMatchObject({
      eta: 5,
      algorithm: { update: 'mirror', critic: { every: 2 } },
      bounds: [],
    });
    expect(result.outsideTheorem).toMatch(/assumes the Langevin update \(16\) and an exact critic/);
  });

  it('may have steps of size 0, and end where its schedule would turn negative', () => {
    expect(runWpg(MACHINE, { eta: '0.3 - 0.1*k', steps: 4, show: 'E' }).value).toEqual(
      runWpg(MACHINE, { eta: '0.3 - 0.1*k', steps: 3 }).value,
    );
  });

  it('ends at the step that is nearest to a time', () => {
    expect(runWpg(MACHINE, { eta: '1/(1 + k)', time: 2.1 }).steps).toBe(4);
  });

  it.each([
    [{ eta: '0.1 - 0.01*k' }, /-0.01 at k = 11, and a step cannot be negative/],
    [{ eta: '1/k' }, /at k = 0. Steps count from k = 0/],
    [{ eta: 6, update: 'mirror' }, /eta tau = 1.2, and mirror descent needs eta tau <= 1/],
    [{ eta: '1 + k', update: 'mirror' }, /is 6 at k = 5/],
    [{ criticEvery: 0 }, /--critic-every: 0 is out of range/],
    [{ algorithm: { critic: { backups: 1.5 } } }, /algorithm.critic.backups: 1.5 is out of range/],
    [{ algorithm: { every: 2 } }, /belongs under critic/],
    [{ criticError: 'any' }, /only a conjecture/],
    [{ criticError: '1/a' }, /critic's error, in state "good".*(infinite|divides by zero)/],
    [{ update: 'npg' }, /Did you mean "mirror"/],
    [{ criticEvery: 2, steps: 1e9 }, /one by one, and at most 1000000/],
    [{ eta: '1/(1 + k)^2', steps: undefined, time: 2 }, /at most 1000000/],
    [{ criticEvery: 2, steps: undefined, limit: true }, /fixed point of update \(16\)/],
    [{ eta: undefined, criticEvery: 2, steps: undefined, flow: true, time: 1 }, /flow \(15\) has no steps/],
    [{ eta: '100 + k' }, /the run diverges/],
  ])('refuses %j', (options, message) => {
    expect(() => runWpg(MACHINE, { eta: 0.1, steps: 20, ...options })).toThrow(message);
  });
});

describe('a sweep', () => {
  it('varies the update, and counts the steps to a gap', () => {
    const { rows } = sweep(MACHINE, { vary: { update: ['langevin', 'mirror'] }, eta: 0.5, until: 0.05 });
    expect(rows.map(({ update }) => update)).toEqual(['langevin', 'mirror']);
    const { trace } = runWpg(MACHINE, { eta: 0.5, update: 'mirror', steps: 30 });
    expect(rows[1].steps).toBe(trace.findIndex(({ gap }) => gap <= 0.05));
  });

  it('varies the eta on which a schedule builds', () => {
    const { rows } = sweep(MACHINE, {
      vary: { eta: [0.5], 'critic-every': [2] },
      eta: 'eta/(1 + k)',
      steps: 5,
    });
    expect(rows[0].gap).toBe(runWpg(MACHINE, { eta: '0.5/(1 + k)', criticEvery: 2, steps: 5 }).gap);
  });
});
