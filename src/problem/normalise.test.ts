import { expect, it } from 'vitest';
import { check } from '../api/check.js';
import { compile } from './compile.js';
import { problemFromData } from './read.js';
import { valuesAt } from './sampled-actions.js';

const THIRD = 0.3333333333;
const mdpWith = (parts) =>
  compile(problemFromData({ states: 3, gamma: 0.9, tau: 1, beta: 1, reward: 0, ...parts }));
const total = (shares) => shares.reduce((x, y) => x + y, 0);

it('makes the start and the weights of a mixture sum to 1', () => {
  const { start, states } = mdpWith({
    start: [THIRD, THIRD, THIRD],
    init: [-1, 0, 1].map((mean) => ({ weight: THIRD, mean })),
  });
  const weights = (states[0].init as { weight: number }[]).map(({ weight }) => weight);
  for (const share of [...start, ...weights]) expect(share).toBeCloseTo(1 / 3, 15);
});

it('leaves alone what sums to 1 but for round-off', () => {
  expect(mdpWith({ start: [0.6, 0.3, 0.1] }).start).toEqual([0.6, 0.3, 0.1]);
});

it.each([
  [THIRD, THIRD, THIRD],
  [1e-12, 0.5, 0.5000000005],
  [0.5, 0.5000000005, 'rest'],
  [THIRD, `${2 * THIRD}*sigmoid(a)`, `${2 * THIRD}*sigmoid(-a)`],
  ['sigmoid(a)', '0.6666666667*sigmoid(-a)', '0.3333333337*sigmoid(-a)'],
  ['sigmoid(a)', '1.0000000005 - sigmoid(a)', 'rest'],
])('makes the row %s, %s, %s a distribution at every action', (...written) => {
  const { row } = mdpWith({ transitions: { ...written } }).states[0];
  if (row.kind !== 'probabilities') return expect.unreachable();
  for (const a of [-40, -3, 0, 0.7, 40]) {
    const sampled = { coordinates: [0], points: [Float64Array.of(a)], near: 1 };
    const listed = valuesAt(row.terms, sampled).map(([p]) => p);
    const shares = row.rest === undefined ? listed : [...listed, 1 - total(listed)];
    expect(Math.abs(total(shares) - 1)).toBeLessThan(1e-15);
    expect(Math.min(...shares)).toBeGreaterThan(-1e-15);
  }
});

it('refutes no claim through a rounded start', async () => {
  const { claims } = await check({ problem: 'fixtures/faults/rounded-start.yaml', runs: 1, workers: 1 });
  expect(claims.filter(({ verdict }) => verdict === 'refuted')).toEqual([]);
});
