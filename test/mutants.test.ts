import { describe, expect, it } from 'vitest';
import { mutants } from '../src/api/mutants.js';
import { replay } from '../src/api/replay.js';
import { HEADLINES } from '../src/claims/index.js';
import { CONTROLS, MUTANTS } from '../src/verify/mutants/catalogue.js';
import { scratchFolder } from './support.js';

const out = scratchFolder();

describe('every mutant is killed', () => {
  const refutedByAlgorithms = new Set();

  it.for(MUTANTS)('$id: $title', async ({ id }) => {
    const [{ kind, killedBy, counterexample }] = (await mutants({ only: [id], out })).mutants;
    expect(killedBy).not.toEqual([]);
    const [replayed] = replay(counterexample!.file!).files;
    expect(replayed).toMatchObject({ verdict: 'refuted', asRecorded: true });
    if (kind === 'bound') return;
    expect(replayed.mutant!.id).toBe(id);
    expect(replayed.mutant!.reference).not.toBe('refuted');
    for (const claim of killedBy) refutedByAlgorithms.add(claim);
  });

  it.for(Object.entries(HEADLINES))('some wrong algorithm above refutes the %s family', ([, ids]) => {
    expect(ids.filter((id) => refutedByAlgorithms.has(id))).not.toEqual([]);
  });
});

// A control uses all of its work, so these get less than `wpg mutants` gives them.
describe('every control survives', () => {
  it.for(CONTROLS)('$id: $title', async ({ id }) => {
    const { verdict, controls } = await mutants({ only: [id], effort: 0.2 });
    expect(controls).toMatchObject([{ survived: true, counterexample: null }]);
    expect(verdict).toBe('held');
  });
});
