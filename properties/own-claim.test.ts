import * as fc from 'fast-check';
import { test } from 'vitest';
import { cases, checkCase, defineClaim, stepScene } from 'wpg-verify';

const claim = defineClaim({ id: 'mine', scene: stepScene, statement: 'residual <= E' });

test('the Bellman residual never exceeds the largest gap', async () => {
  const holds = fc.property(cases(stepScene), (drawn) => checkCase(claim, drawn).verdict !== 'refuted');
  await fc.assert(holds, { seed: 1, numRuns: 50 });
});
