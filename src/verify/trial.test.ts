import { describe, expect, it } from 'vitest';
import { UnresolvedError } from '../base/errors.js';
import { defineClaim } from '../claims/claim.js';
import { given, measured } from '../claims/evaluate.js';
import { defineScene } from '../claims/scene.js';
import { problemFromData } from '../problem/read.js';
import { checkCase } from './trial.js';

const drawn = {
  problem: problemFromData({ states: 2, gamma: 0.5, tau: 1, beta: 1, reward: 0 }),
  eta: 0,
  horizon: { steps: 0 },
};

/** A scene whose one quantity, x, is whatever `x(k, level)` says at k = 0, 1, 2. */
function outcome(x, spec) {
  const scene = defineScene({
    id: 'toy',
    about: '',
    draw: () => drawn,
    views: (_, { level }) => [0, 1, 2].map((k) => ({ place: { k }, level })),
    quantities: {
      k: { meaning: '', read: ({ place }) => given(place.k) },
      x: { meaning: '', read: ({ place, level }) => measured(x(place.k, level), 1e-12) },
    },
  });
  return checkCase(defineClaim({ id: 'toy', scene, ...spec }), drawn);
}

describe('checkCase', () => {
  it('reports each violation with its step and state', () => {
    const { verdict, violations } = outcome((k) => [0, k], { statement: 'x <= 1.5' });
    expect(verdict).toBe('refuted');
    expect(violations).toMatchObject([{ place: { k: 2 }, state: 1, lhs: 2, rhs: 1.5 }]);
  });

  it('drops a violation on which two grids agree and a finer one does not', () => {
    expect(outcome((_, level) => (level < 2 ? 1.1 : 1), { statement: 'x <= 1.05' }).verdict).toBe(
      'undecided',
    );
  });

  it('is vacuous outside the hypotheses, and says how near it came', () => {
    const { verdict, shortfall } = outcome((k) => k, { statement: 'x <= -1', assume: 'k >= 5' });
    expect(verdict).toBe('vacuous');
    expect(shortfall).toMatchObject({ relation: 'k >= 5', lhs: 2 });
  });

  it('applies statewise hypotheses state by state, and all of them to a claim about all states', () => {
    expect(outcome(() => [1, 3], { statement: 'x <= 2', assume: 'x <= 1.5' }).verdict).toBe('held');
    expect(outcome(() => [1, 3], { statement: 'max(x) <= 2', assume: 'x <= 1.5' }).verdict).toBe('vacuous');
  });

  it('takes a measured hypothesis for met only beyond its error', () => {
    for (const assume of ['x == 1', 'x <= 1', 'x >= 1'])
      expect(outcome(() => 1, { statement: 'x <= 0', assume }).verdict).toBe('vacuous');
  });

  it.each([
    ['0.1*k + 0.1 == 0.3', 'refuted'],
    ['k/3 >= 2/3', 'refuted'],
    ['x - x == 0', 'refuted'],
    ['1 + 1e-20*(k + 1) <= 1', 'vacuous'],
    ['tanh(30 + k) >= 1', 'vacuous'],
    ['1 - exp(-50 - k) == 1', 'vacuous'],
  ])('decides the tie %s in exact arithmetic', (assume, verdict) => {
    expect(outcome(() => 1, { statement: 'x <= 0', assume }).verdict).toBe(verdict);
  });

  it('earns nothing where the claim is not decisive, but can be refuted there', () => {
    expect(outcome(() => 1, { statement: 'x <= 2', decisiveIf: 'x != 1' }).verdict).toBe('vacuous');
    expect(outcome(() => 1, { statement: 'x <= 0', decisiveIf: 'x != 1' }).verdict).toBe('refuted');
  });

  it('is undecided where the solver gives up, unless it had a violation by then', () => {
    const diverging = (k) => {
      if (k === 2) throw new UnresolvedError('diverged');
      return k;
    };
    expect(outcome(diverging, { statement: 'x <= 5' })).toMatchObject({
      verdict: 'undecided',
      unresolved: 'diverged',
    });
    expect(outcome(diverging, { statement: 'x <= 0.5' }).verdict).toBe('refuted');
  });
});

describe('defineClaim', () => {
  it.each([
    ['X <= 1', /Unknown name "X".*Did you mean "x"/],
    ['Tx <= 1', /"Tx <= 1". `wpg explain/],
    ['constructor <= 1', /Unknown name/],
    ['x + 1', /compares nothing/],
    ['x < 1', /cannot settle </],
  ])('refuses %s', (statement, message) => {
    expect(() => outcome(() => 0, { statement })).toThrow(message);
  });
});
