// What the properties take on trust from their generator.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { supDistance, supNorm } from '../src/base/arrays.js';
import { MEASURES } from '../src/reference/measures.js';
import { step, value } from '../src/reference/paper.js';
import { resolve } from '../src/verify/second-opinion/resolve.js';
import { between, boundsOf, LEAST_STEP, mdpOf, problems, setUp, TOLERANCE } from './problems.js';

const RUNS = { seed: 1, numRuns: 60 };

describe('a drawn problem', () => {
  it('has values within TOLERANCE of those that the reference resolves, with their error', () => {
    const isAccurate = fc.property(problems, between(LEAST_STEP, 1), (problem, h) => {
      const eta = h / problem.beta;
      const { model, pi_0, V_star } = setUp(problem);
      const V = value(model, pi_0);
      const [first, second] = resolve(mdpOf(problem), {
        eta,
        steps: [0, 1],
        names: ['V', 'V_star'],
        budget: 1e9,
      });
      const pairs = [
        [V, first.V],
        [V_star, first.V_star],
        [value(model, step(model, pi_0, V, eta)), second.V],
      ];
      for (const [found, { values, error }] of pairs)
        expect(supDistance(found, values) + error).toBeLessThan(TOLERANCE / 2);
    });
    fc.assert(isAccurate, RUNS);
  });

  it('keeps to its bounds at the nodes', () => {
    const isBounded = fc.property(problems, (problem) => {
      const { model, pi_0: pi } = setUp(problem);
      const secants = (f) => f.subarray(1).map((x, i) => (x - f[i]) / model.grid.spacing);
      const most = (of) => Math.max(...model.states.map(of));
      const total = (successors, of) =>
        successors.reduce((sum, { p }) => sum + supNorm(of(p.gradient[0])), 0);
      const seen = {
        R_max: most(({ r }) => supNorm(r.value)),
        G_r: most(({ r }) => supNorm(r.gradient[0])),
        L_r: most(({ r }) => supNorm(secants(r.gradient[0]))),
        G_p: most(({ successors }) => total(successors, (slope) => slope)),
        L_p: most(({ successors }) => total(successors, secants)),
        K_0: Math.max(...MEASURES.KL_ref({ model, now: { pi } })),
        M_0: Math.max(...MEASURES.moment({ now: { pi } })),
      };
      for (const [name, bound] of Object.entries(boundsOf(problem)))
        expect(seen[name], name).toBeLessThanOrEqual(bound + TOLERANCE);
    });
    fc.assert(isBounded, RUNS);
  });
});
