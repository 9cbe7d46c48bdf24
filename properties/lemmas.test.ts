import { expect, test } from 'vitest';
import { scratchFolder, wpgIn } from '../test/support.js';

const store = scratchFolder();

test('each lemma on other algorithms gets the verdict that it expects', { timeout: 600_000 }, () => {
  const { conjectures } = JSON.parse(
    wpgIn('.', 'falsify', 'properties/lemmas', '--store', store, '--json').stdout,
  );
  expect(conjectures.length).toBeGreaterThan(0);
  expect(conjectures.map(({ name, verdict }) => [name, verdict])).toEqual(
    conjectures.map(({ name, expect }) => [name, expect]),
  );
  // The search shrinks what a conjecture leaves free, as far as the claim still fails.
  const stale = conjectures.find(({ name }) => name.includes('stale'));
  expect(stale.counterexample.algorithm).toEqual({ update: 'mirror', critic: { every: 2 } });
});
