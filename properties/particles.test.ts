import { describe, expect, test } from 'vitest';
import { incompleteBeta } from '../src/base/special.js';
import { dot } from '../src/base/arrays.js';
import { compile } from '../src/problem/compile.js';
import { loadProblem, problemFromData } from '../src/problem/read.js';
import { secondMoment } from '../src/wpg/moments.js';
import { Random } from '../src/wpg/particles/random.js';
import { pool, REPLICAS, startReplicas } from '../src/wpg/particles/replicas.js';
import { Swarm } from '../src/wpg/particles/swarm.js';
import { Solver } from '../src/wpg/solver.js';

/** The chance that correct code fails this file on a fresh seed, leaving aside the bias of the entropy estimate. */
const FALSE_ALARM_RATE = 1e-3;

const fixture = (name) => loadProblem(`fixtures/problems/${name}.yaml`);

/** Five coordinates that act through u. With an isotropic start, any unit vector u gives the same values. */
const ridge = (u, init = { std: 0.5 }) =>
  problemFromData({
    states: ['x', 'y'],
    actions: 5,
    gamma: 0.7,
    tau: 0.5,
    beta: 1,
    let: { u },
    reward: { x: '0.7*sin(2*u)', y: 'cos(u) - 1' },
    transitions: { x: { y: 'sigmoid(2*u)', x: 'rest' }, y: { x: 0.3, y: 'rest' } },
    init,
  });
const OBLIQUE = '0.4*(a1 - a2 + a3 + a4) + 0.6*a5';

const CASES = [
  { name: 'four states, a mixture', problem: fixture('four-state'), eta: 0.1, steps: 10, count: 1000 },
  { name: 'two coupled coordinates', problem: fixture('steering-2d'), eta: 0.2, steps: 6, count: 1000 },
  { name: 'd = 100', problem: fixture('wide-100d'), eta: 0.3, steps: 3, count: 200 },
  {
    name: 'five coupled coordinates',
    problem: ridge(OBLIQUE),
    onGrid: ridge('a1'),
    eta: 0.2,
    steps: 4,
    count: 1000,
  },
  { name: 'from the optimal policy', problem: ridge('a1', 'optimal'), eta: 0.3, steps: 2, count: 500 },
];

const halvedNoise = (Engine) =>
  class extends Engine {
    noiseVariance(eta) {
      return super.noiseVariance(eta) / 2;
    }
  };

/** V_k and E|A_k|^2 in each state, at the first step and the last. */
function byDensities({ problem, onGrid = problem, eta, steps }, Engine = Solver) {
  const solver = new Engine(compile(onGrid), { level: 0 });
  let policy = solver.initialPolicy();
  const observe = () => [...solver.evaluate(policy), ...policy.map(secondMoment)];
  const first = observe();
  for (let k = 0; k < steps; k++) policy = solver.step(policy, solver.evaluate(policy), eta);
  return [...first, ...observe()];
}

function byParticles({ problem, eta, steps, count }, Engine = Swarm) {
  const replicas = startReplicas(compile(problem), count, 1).swarms.map(({ mdp, clouds }, replica) => {
    const swarm = new Engine(mdp, clouds, new Random('steps', replica));
    const moments = () => clouds.map((cloud) => cloud.reduce((total, a) => total + dot(a, a) / count, 0));
    const observe = () => [...swarm.evaluation.value, ...moments()];
    const first = observe();
    for (let k = 0; k < steps; k++) swarm.step(eta);
    return [...first, ...observe()];
  });
  return pool(replicas);
}

/** Student's t on each entry, under Bonferroni's rule. */
function agree(exact, { mean, standardError }) {
  const degrees = REPLICAS - 1;
  return exact.every((value, i) => {
    const t = (mean[i] - value) / standardError[i];
    return (
      incompleteBeta(degrees / 2, 0.5, degrees / (degrees + t * t)) >
      FALSE_ALARM_RATE / ((CASES.length + 1) * exact.length)
    );
  });
}

describe.each(CASES)('$name', (run) => {
  test('particles and densities agree, but not if either has half the noise variance', () => {
    const [densities, particles] = [byDensities(run), byParticles(run)];
    expect(agree(densities, particles)).toBe(true);
    expect(agree(byDensities(run, halvedNoise(Solver)), particles)).toBe(false);
    expect(agree(densities, byParticles(run, halvedNoise(Swarm)))).toBe(false);
  });
});

test('without a grid, the sampled V* and pi* agree with those of the same problem rotated onto one', () => {
  const exact = new Solver(compile(ridge('a1')), { level: 0 }).optimalValue();
  const { swarms, optima } = startReplicas(compile(ridge(OBLIQUE, 'optimal')), 500, 1);
  expect(optima[0].source).toBe('sampled');
  const found = swarms.map((swarm, replica) => [...optima[replica].value, ...swarm.evaluation.value]);
  expect(agree([...exact, ...exact], pool(found))).toBe(true);
});
