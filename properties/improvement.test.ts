import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineClaim } from '../src/claims/claim.js';
import { STEP_CLAIMS } from '../src/claims/paper/step.js';
import { stepScene } from '../src/claims/scenes/index.js';
import { cases } from '../src/generate/arbitrary.js';
import { problemToData } from '../src/problem/write.js';
import { checkCase } from '../src/verify/trial.js';
import { itHolds } from './suite.js';

describe('one step improves the value, up to its discretisation error', () => {
  itHolds(STEP_CLAIMS);

  it('but not exactly: V_next >= V fails, and shrinks to one state with no reward', () => {
    const exact = defineClaim({ id: 'exact', scene: stepScene, statement: 'V_next >= V' });
    const property = fc.property(cases(stepScene), (drawn) => checkCase(exact, drawn).verdict !== 'refuted');
    const [{ problem }] = fc.check(property, { seed: 1 }).counterexample!;
    expect(problemToData(problem)).toMatchObject({ states: 1, reward: 0, tau: 1, beta: 1 });
  });
});
