import { expect, it } from 'vitest';
import { supDistance } from '../../base/arrays.js';
import { loadProblem, problemFromData } from '../../index.js';
import { compile } from '../../problem/compile.js';
import { Budget } from '../budget.js';
import { coverBox } from '../grid/grid.js';
import { sampleLaw } from '../law.js';
import { marginals } from '../moments.js';
import { Solver } from '../solver.js';
import { limitGaps } from './limit.js';
import { towardStationary } from './stationary.js';
import { survey } from './survey.js';

// At eta = 0.1 the step is unstable in a narrow well, so the best well need not be where the mass ends.
it.each([
  ['many wells', '3*cos(2.8*a + 0.3)'],
  ['a far well that is worse, but stable', '4*exp(-(2.4*a)^2) + 3.5*exp(-(a - 7)^2)'],
])('leaves out of the stationary law only what does not matter: %s', (_, reward) => {
  const solver = new Solver(
    compile(problemFromData({ states: 1, gamma: 0.5, tau: 0.05, beta: 0.05, reward })),
    { level: 0 },
  );
  const V = solver.optimalValue();
  const gridOver = (box) => coverBox(solver.sites[0], box, [0.02], solver.accuracy);
  const wide = gridOver([{ lo: -20, hi: 20 }]);
  const { box, barrier } = survey(solver, wide, [{ lo: 0, hi: 0 }], V, 0.1);
  expect(box[0].hi - box[0].lo).toBeLessThan(30);

  const [whole, part] = [[wide], [gridOver(box), barrier]].map(([grid, highest]) => {
    const start = sampleLaw(grid, (on) => solver.gibbsLogDensity(on, V), []);
    const { mean, std } = marginals(towardStationary(solver, start, V, 0.1, highest).law);
    return [...mean, ...std];
  });
  expect(supDistance(whole, part)).toBeLessThan(1e-9);
});

it('finds a limit in deep, steered wells with little work', () => {
  const mdp = compile(loadProblem('fixtures/faults/slow-limit.yaml'));
  const solver = new Solver(mdp, { level: -0.5, budget: new Budget(2000) });
  expect(Math.max(...limitGaps(solver, 0.1))).toBeCloseTo(8.36642, 5);
});
