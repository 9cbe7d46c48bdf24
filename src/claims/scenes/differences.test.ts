import { describe, expect, it } from 'vitest';
import { problemFromData } from '../../problem/read.js';
import { caseAt } from '../../verify/sample.js';
import { checkCase, contextOf } from '../../verify/trial.js';
import { findClaims } from '../index.js';

function caseOf(id, data, index = 0) {
  const [claim] = findClaims([id]);
  const problem = problemFromData({ states: 1, gamma: 0.1, tau: 1, beta: 1, ...data });
  return [claim, caseAt(claim.scene, 1, index, { problem })];
}

describe('the error of a numerical derivative refutes nothing', () => {
  it('where the parts of a mixture lie far apart, and the reward turns within one of them', () => {
    const init = [0, 20000].map((mean) => ({ weight: 0.5, mean }));
    const [claim, drawn] = caseOf('transport-variation', { gamma: 0.5, reward: 'tanh(0.5*a)', init });
    const extras = { frequency: 1, phase: 0, spread: 1 };
    expect(checkCase(claim, { ...drawn, extras }).verdict).not.toBe('refuted');
  });

  it.each([
    ['flow-forms', '1e6*(1 - cos(sin(a)/1e3))'],
    ['additive-noise-grad', 'sin(a + 1e6)'],
  ])('in %s, where the reward %s cancels', (id, reward) => {
    for (let index = 0; index < 60; index++)
      expect(checkCase(...caseOf(id, { reward, init: { mean: 0.5 } }, index)).verdict).not.toBe('refuted');
  });
});

it('the density after a step is read at the same point on every grid', () => {
  const [{ scene, names }, drawn] = caseOf('update-density', { reward: 'tanh(a)', init: { mean: 1 } });
  const [coarse, fine] = [0, 1].map(
    (level) => scene.open(drawn, contextOf(drawn, names, {}, level))[0].read('q')[0].value,
  );
  expect(coarse).toBeCloseTo(fine, 8);
});
