import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  cases,
  checkCase,
  defineClaim,
  loadProblem,
  problemToData,
  replay,
  stepScene,
} from '../src/index.js';

const GALLERY = 'fixtures/counterexamples';
const manual = readFileSync('docs/conjectures.md', 'utf8');

describe('the gallery of false statements', () => {
  it.each(readdirSync(GALLERY))('%s still fails as recorded, and is in the manual', (name) => {
    const [replayed] = replay(`${GALLERY}/${name}`).files;
    expect(replayed).toMatchObject({ verdict: 'refuted', asRecorded: true });
    const unconfirmed = replayed.confirmations.filter(({ verdict }) => verdict !== 'refuted');
    expect(unconfirmed.map(({ method }) => method)).toEqual(
      name === 'flow-rate.yaml' ? ['the reference'] : [],
    );
    expect(loadProblem(`${GALLERY}/${name}`).states.length).toBeLessThanOrEqual(2);
    expect(manual).toContain(name);
  });

  it('refutes V_{k+1} >= V_k with the values that the Gaussian closed form gives', () => {
    // From N(0, 1), a step of 1 leads to N(0, 2). V = (log(2 pi)/2 - KL)/(1 - gamma), KL = (2 - 1 - log 2)/2.
    const { point } = replay(`${GALLERY}/value-rises.yaml`).files[0];
    expect(point.rhs).toBeCloseTo(Math.log(2 * Math.PI), 12);
    expect(point.lhs).toBeCloseTo(Math.log(2 * Math.PI) - (1 - Math.LN2), 12);
  });
});

describe("a user's own property", () => {
  it('is shown in the manual as it is run', () => {
    expect(manual).toContain(readFileSync('properties/own-claim.test.ts', 'utf8'));
  });

  it('is shrunk by fast-check to one state if it is false', () => {
    const claim = defineClaim({ id: 'false', scene: stepScene, statement: 'E <= residual' });
    const holds = fc.property(cases(stepScene), (drawn) => checkCase(claim, drawn).verdict !== 'refuted');
    const { counterexample } = fc.check(holds, { seed: 1 });
    expect(problemToData(counterexample[0].problem)).toMatchObject({ states: 1, tau: 1, beta: 1, reward: 0 });
  });
});
