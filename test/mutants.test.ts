import { describe, expect, it } from 'vitest';
import { mutants } from '../src/api/mutants.js';
import { replay } from '../src/api/replay.js';
import { CLAIMS, HEADLINES } from '../src/claims/index.js';
import { CONTROLS, MUTANTS } from '../src/verify/mutants/catalogue.js';
import { scratchFolder } from './support.js';

const out = scratchFolder();

describe('every mutant is killed', () => {
  const refutedByAlgorithms = new Set();
  const results = new Map();

  it.for(MUTANTS)('$id: $title', async ({ id }) => {
    const [result] = (await mutants({ only: [id], out })).mutants;
    const { kind, killedBy, counterexample } = result;
    results.set(id, result);
    expect(killedBy).not.toEqual([]);
    const [replayed] = replay(counterexample!.file!).files;
    expect(replayed).toMatchObject({ verdict: 'refuted', asRecorded: true });
    if (kind === 'bound') return;
    expect(replayed.mutant!.id).toBe(id);
    expect(replayed.mutant!.reference).not.toBe('refuted');
    for (const claim of killedBy) refutedByAlgorithms.add(claim);
  });

  it('a wrong entropy fails the identities that compare it with a KL, on plain random cases', () => {
    const { killedBy, neededExtremal } = results.get('entropy-primitive');
    expect(killedBy.filter((id) => !neededExtremal.includes(id))).toEqual(
      expect.arrayContaining(['rbar-identity', 'residual-is-kl', 'gain-is-kl-drop', 'gap-resolvent']),
    );
  });

  it('an identity in the entropy is marked as algebraic if a wrong entropy does not fail it', () => {
    const { killedBy } = results.get('entropy-primitive');
    const inEntropy = /^(V|J|V_next|entropy|rbar|KL.*|Tpi_.*|Tgibbs_.*)$/;
    const identities = CLAIMS.filter(
      ({ statement, names }) =>
        statement.some(({ op }) => op === '==') && [...names].some((name) => inEntropy.test(name)),
    );
    expect(identities.length).toBeGreaterThan(10);
    for (const { id, algebraic = false } of identities) expect(killedBy.includes(id), id).toBe(!algebraic);
  });

  it.for([
    ['u-without-log-z', 'random'],
    ['sharp-rate-2.2', 'extremal'],
    ['main-bias-100th', 'search'],
  ])('%s is found by the source "%s"', ([id, source]) => {
    expect(results.get(id).foundBy).toBe(source);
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
