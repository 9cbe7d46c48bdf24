import { expect, it } from 'vitest';
import { verdictOf } from './verdict.js';

it.each([
  [100, 400, 0, 'held'],
  [100, 401, 0, 'undecided'],
  [99, 1, 0, 'undecided'],
  [98, 1, 0, 'vacuous'],
  [1, 5000, 1, 'refuted'],
])(
  '%i decisive, %i undecided and %i refuted cases, of 100 needed, make a claim %s',
  (decisive, undecided, refuted, verdict) => {
    expect(verdictOf({ decisive, undecided, refuted }, 100)).toBe(verdict);
  },
);
