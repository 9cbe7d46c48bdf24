import { describe, expect, it } from 'vitest';
import { InputError, UnresolvedError } from '../../base/errors.js';
import { Solver } from '../../engine/solver.js';
import { solversOf } from '../wrong-solvers/algorithm.js';
import { sweep } from './sweep.js';

describe('a sweep', () => {
  it.each([UnresolvedError, InputError])('does not count a solver that throws %o as killed', (Failure) => {
    class Broken extends Solver {
      override initialPolicy(): never {
        throw new Failure('no answer');
      }
    }
    const { kills, cases } = sweep(solversOf({ id: 'broken', title: '', Solver: Broken }), 1, 0.1);
    expect(cases).toBeGreaterThan(0);
    expect(kills).toEqual([]);
  });
});
