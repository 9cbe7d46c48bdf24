import { describe, expect, it } from 'vitest';
import { InputError, UnresolvedError } from '../../base/errors.js';
import { CLAIMS } from '../../claims/index.js';
import { Solver } from '../../engine/solver.js';
import { solversOf } from '../wrong-solvers/wrong-solver.js';
import { ALGORITHM_PLAN, findKills } from './kills.js';

describe('findKills', () => {
  it.each([UnresolvedError, InputError])('does not count a solver that throws %o as killed', (Failure) => {
    class Broken extends Solver {
      override initialPolicy(): never {
        throw new Failure('no answer');
      }
    }
    const solver = solversOf({ id: 'broken', title: '', Solver: Broken });
    const { kills, cases } = findKills(CLAIMS, solver, ALGORITHM_PLAN, { seed: 1, effort: 0.1 });
    expect(cases).toBeGreaterThan(0);
    expect(kills).toEqual([]);
  });
});
