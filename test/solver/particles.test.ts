import { describe, expect, test } from 'vitest';
import { incompleteBeta } from '../../src/base/special.js';
import { dot } from '../../src/base/arrays.js';
import { compile } from '../../src/problem/compile.js';
import { loadProblem, problemFromData } from '../../src/problem/read.js';
import { upperBoundsByState } from '../../src/theory/suprema/by-state.js';
import { pool, REPLICAS, startReplicas } from '../../src/engine/particles/replicas.js';
import { Swarm } from '../../src/engine/particles/swarm.js';
import { Solver } from '../../src/engine/solver.js';

/** The chance that correct code fails this file on a fresh seed. */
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
  const observe = () => [...solver.evaluate(policy), ...policy.map((law) => solver.secondMoment(law))];
  const first = observe();
  for (let k = 0; k < steps; k++) policy = solver.step(policy, solver.evaluate(policy), eta);
  return [...first, ...observe()];
}

function replicasOf(problem, count, Engine = Swarm) {
  const mdp = compile(problem);
  return startReplicas(mdp, count, 1, upperBoundsByState(mdp), Engine);
}

/** As [estimate, bias]. */
const observeSwarm = ({ evaluation: { value, bias }, clouds }) => [
  ...Array.from(value, (v, s) => [v, bias[s]]),
  ...clouds.map((cloud) => [cloud.reduce((total, a) => total + dot(a, a) / a.length, 0), 0]),
];

function byParticles({ problem, eta, steps, count }, Engine = Swarm) {
  return replicasOf(problem, count, Engine).swarms.map((swarm) => {
    const first = observeSwarm(swarm);
    for (let k = 0; k < steps; k++) swarm.step(eta);
    return [...first, ...observeSwarm(swarm)];
  });
}

/** Student's t on each end of each entry's bias, under Bonferroni's rule. */
function agree(exact, replicas) {
  const degrees = REPLICAS - 1;
  return [-1, 1].every((side) => {
    const { mean, standardError } = pool(replicas.map((row) => row.map(([x, bias]) => x + side * bias)));
    return exact.every((value, i) => {
      const t = Math.max(0, side * (value - mean[i])) / standardError[i];
      return (
        incompleteBeta(degrees / 2, 0.5, degrees / (degrees + t * t)) >
        FALSE_ALARM_RATE / ((CASES.length + 1) * exact.length)
      );
    });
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
  const solver = new Solver(compile(ridge('a1', 'optimal')), { level: 0 });
  const exact = [...solver.optimalValue(), ...solver.initialPolicy().map((law) => solver.secondMoment(law))];
  const { swarms, optima } = replicasOf(ridge(OBLIQUE, 'optimal'), 500);
  expect(optima[0].source).toBe('sampled');
  expect(agree(exact, swarms.map(observeSwarm))).toBe(true);
});
