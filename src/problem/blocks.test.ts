import { describe, expect, it } from 'vitest';
import { tabulate } from '../formula/tabulate.js';
import { partitionOf } from './blocks.js';
import { compile } from './compile.js';
import { problemFromData } from './read.js';

const mdpWith = (parts) =>
  compile(problemFromData({ states: 1, actions: 5, gamma: 0.5, tau: 1, beta: 1, reward: 0, ...parts }));
const layoutOf = (parts) => partitionOf(mdpWith(parts)).byState[0].map(({ copies }) => copies);

describe('the blocks of a state', () => {
  it.each([
    ['one summand', { reward: 'cos(a2)*tanh(a4)' }, [[[0, 1, 2, 3, 4]]]],
    ['copies', { reward: 'cos(a1) + cos(a2) + cos(a4)' }, [[[0, 2, 4]], [[1], [3]]]],
    [
      'a chain of links',
      { reward: 'tanh(a1) + sin(a2 + a3) + sin(a5) + cos(a3*tanh(a5))' },
      [[[0, 3]], [[1, 2, 4]]],
    ],
    [
      'other starts',
      { reward: 'cos(a1) + cos(a2) + cos(a3)', init: { mean: [0, 0, 1, 0, 0] } },
      [[[0, 3, 4]], [[1]], [[2]]],
    ],
    [
      'constants that differ beyond a double',
      { reward: 'cos(a1) + cos(a2/3) + cos(a3/(3 + 1e-20))' },
      [[[0, 3, 4]], [[1]], [[2]]],
    ],
    [
      'a row',
      { states: 2, reward: 'cos(a1) + cos(a2)', logits: { 0: 'tanh(a2)', 1: 'tanh(a5)' } },
      [[[1, 2, 3, 4]], [[0]]],
    ],
    [
      'a mixture',
      {
        reward: 'cos(a1) + cos(a2) + cos(a3)',
        init: [1, -1].map((m) => ({ weight: 0.5, mean: [0, m, m, 0, 0] })),
      },
      [[[0, 3, 4]], [[1, 2]]],
    ],
  ])('follow from %s', (_, parts, layout) => expect(layoutOf(parts)).toEqual(layout));

  it.each([
    '1 - (cos(a1) - 2*(tanh(a2) + 3))/4 - sin(a3)',
    '-(tanh(a1) + sin(a2)*cos(a3) - 1)*3 + tanh(a1)',
    '2 - cos(a2) - (5 - sin(a1) - tanh(a2))',
  ])('add up to %s', (reward) => {
    const mdp = mdpWith({ reward });
    const { blocks } = partitionOf(mdp);
    const action = [0.3, -1.1, 0.7].map((a) => Float64Array.of(a));
    const at = (state) => tabulate([state.reward], [0, 1, 2], action)[0].value[0];
    expect(blocks.length).toBeGreaterThan(1);
    expect(blocks.reduce((total, { state }) => total + at(state), 0)).toBeCloseTo(at(mdp.states[0]), 14);
  });

  it('are shared with other states', () => {
    expect(
      partitionOf(mdpWith({ states: 30, reward: 's*tanh(a1) + cos(a2) + cos(a3)' })).blocks,
    ).toHaveLength(31);
  });
});
