import { describe, expect, it } from 'vitest';
import { coordinatesOf } from '../formula/term.js';
import { summandsOf } from '../formula/intervals/summands.js';
import { checkedProblem } from '../theory/checked-problem.js';
import { compile } from './compile.js';
import { notesOn } from './notes.js';
import { parseProblem } from './read.js';
import { valuesAt } from './sampled-actions.js';
import { problemText } from './write.js';

/** The given lines start at line 5. */
const read = (text, states = '[good, worn, done]') =>
  parseProblem(`states: ${states}\ngamma: 0.9\ntau: 1\nbeta: 1\n${text}`, 'mine.yaml');
const rewardAt = (problem, a, s = 0) =>
  valuesAt([compile(problem).states[s].reward], {
    coordinates: [0],
    points: [Float64Array.of(a)],
    near: 1,
  })[0][0];
const sigmoid = (a) => 1 / (1 + Math.exp(-a));

describe('a reward by next state is its mean under the row', () => {
  const row = 'transitions: {worn: 0.5*sigmoid(a), done: 0.1, good: rest}';
  it.each([
    [`reward: 2*s_next + a\n${row}`, (a) => a + sigmoid(a) + 0.4],
    [`cost: gain\nlet: {gain: rise*a, rise: s_next - s}\n${row}`, (a) => -a * (0.5 * sigmoid(a) + 0.2)],
    [`reward: {good: {done: 10, s: 1}, worn: 0, done: 0}\n${row}`, (a) => 1.9 - 0.5 * sigmoid(a)],
    [`reward: [[1, 3, 1], [0, 0, 0], [0, 0, 0]]\n${row}`, (a) => 1 + sigmoid(a)],
    ['reward: log(s_next)\ntransitions: [0, 0.5, 0.5]', () => Math.LN2 / 2],
    [
      'reward: s_next\nlogits: {good: 0, worn: a, done: -a}',
      (a) => 1 + (1 - Math.exp(a)) / (1 + Math.exp(a) + Math.exp(2 * a)),
    ],
    ['reward: s_next\nlogits: {good: 0, done: 1000*a}', (a) => 2 * sigmoid(1000 * a)],
    ['reward: x_next\nlet: {x_next: 2*a}', (a) => 2 * a],
    ['reward: softplus\nlet: {softplus: softplus(a)}', (a) => Math.log1p(Math.exp(a))],
  ])('%s', (text, mean) => {
    const problem = read(text);
    for (const a of [-3, 0, 0.7]) expect(rewardAt(problem, a)).toBeCloseTo(mean(a), 13);
    expect(parseProblem(problemText(problem))).toEqual(problem);
  });

  it('with dynamics', () => {
    const problem = read('reward: x_next\ndynamics: {mean: a, std: 1}', '{from: -1, to: 1, count: 2}');
    expect(rewardAt(problem, 1)).toBeCloseTo(0.6826894921370859, 13);
  });

  it('without tying a cost of one coordinate to the row', () => {
    const [{ reward }] = compile(read(`actions: [a, b]\nreward: s_next - cos(b)\n${row}`)).states;
    expect(summandsOf(reward).filter(({ term }) => coordinatesOf([term]).length > 1)).toEqual([]);
  });
});

it('needs no entries for a terminal state', () => {
  const ends = 'terminal: [done]\n';
  const full = read(`${ends}reward: [1, 2, 0]\ntransitions: [[0, 1, 0], [0, 0, 1], [0, 0, 1]]`);
  for (const text of [
    'reward: [1, 2]\ntransitions: [[0, 1, 0], [0, 0, 1]]',
    'reward: {good: 1, worn: 2, done: }\ntransitions: {s + 1: 1}\ninit: {good: {mean: 0}, worn: {mean: 0}}',
  ])
    expect(compile(read(ends + text))).toMatchObject(compile(full));
});

it("raises declared bounds to a terminal state's", () => {
  const problem = read('reward: 0.1\nterminal: done\ninit: {std: 0.5}\nconstants: {R_max: 0.1, M_0: 0.25}');
  const { R_max, M_0 } = checkedProblem(problem).constants;
  expect([R_max, M_0]).toEqual([expect.closeTo(Math.log(2 * Math.PI) / 2, 12), expect.closeTo(1, 12)]);
});

it.each([
  ['worn', [0, 1, 0]],
  ['{good: 0.25, done: 0.75}', [0.25, 0, 0.75]],
  ['[0.5, 0.5, 0]', [0.5, 0.5, 0]],
])('reads the start %s', (start, shares) => {
  const problem = read(`reward: 0\nstart: ${start}`);
  expect(compile(parseProblem(problemText(problem))).start).toEqual(shares);
});

it('takes a long row of float32 numbers as a distribution', () => {
  const weights = Float32Array.from({ length: 500 }, (_, i) => 1.1 + Math.sin(i));
  const total = weights.reduce((sum, weight) => Math.fround(sum + weight));
  const row = `[${[...weights.map((weight) => weight / total)]}]`;
  const { states, start } = compile(read(`reward: 0\ntransitions: ${row}\nstart: ${row}`, '500'));
  for (const shares of [start, states[0].row.terms.map(({ value }) => value)])
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 13);
});

it.each([
  ['reward: 0\ntransitions: {"min(s + 1, 2)": 1}', [/"done" looks like an end.*terminal: \[done\]/]],
  ['reward: 1\ntransitions: [[0, 0.5, 0.5], [0, 1, 0], [0, 0, 1]]', [/terminal: \[worn, done\]/]],
  ['reward: [0, 0, 10]\nterminal: done', [/"done" is terminal, so its reward is never counted.*s_next == 2/]],
  ['reward: tanh(a)\ntransitions: {done: 1}', []],
  ['reward: 0', []],
])('has notes on %j', (text, notes) => {
  const problem = read(text);
  expect(notesOn(problem, compile(problem))).toEqual(notes.map((note) => expect.stringMatching(note)));
});

const RECIPE = /:\d: .*discrete action.*continuous[^]*sigmoid\(a\)[^]*docs\/recipes\.md/;

it.each([
  ['reward: 0\ntransitions: [[0.9, 0.5], [0.1, 0.5]]', /:6: .*columns sum to 1.*Transpose/],
  ['reward: 0\ntransitions: [[sigmoid(a), 0.5], [sigmoid(-a), 0.5]]', /:6: .*columns sum to 1/],
  ['reward: 0\ntransitions: [[0.9, 0.5], [0.2, 0.5]]', /:6: .*sum to 1\.4, not 1/],
  ['reward: 0\ntransitions: [0.5, 0.49999]', /:6: .*sum to 0\.99999, not 1/],
  ['reward: 0\ntransitions: [[0.5, 0.5], [0, 0]]', /:6: .*"1".*terminal/],
  ['reward: 0\ntransitions: [[[0.9, 0.1], [0.5, 0.5]], [[1, 0], [1, 0]]]', RECIPE],
  ['reward: 0\ntransitions: [[1, 0], [0, 1], [0.5, 0.5], [1, 0]]', RECIPE],
  ['reward: 0\ntransitions: {0: {0: [[1, 1, 0, false]]}, 1: {0: [[1, 1, 0, true]]}}', RECIPE],
  ['reward: 0\ntransitions: {0: [{0: 1}, {1: 1}], 1: [{0: 1}, {1: 1}]}', RECIPE],
  ['reward: [[1, 2, 3], [4, 5, 6]]', RECIPE],
  ['reward: [[1, 2], [3, 4], [5, 6]]', RECIPE],
  ['reward: {0: {left: 1, right: 0}, 1: 0}', RECIPE],
  ['actions: [left, right]\nreward: {left: 1, right: 0}', RECIPE],
  ['reward: 1\ncost: 1', /:6: cost: .*Keep one/],
  ['start: 0', /"reward" is missing.*"cost"/],
  ['cost: log(s_next)\ntransitions: [0.5, 0.5]', /:5: cost on arrival in "0".*not a finite/],
  ['reward: 0\nlet: {p: s_next}\ntransitions: {0: p, 1: rest}', /:7: .*only .* may depend on the next state/],
  ['reward: {0: {1: rest}, 1: 0}', /:5: .*rest stands only for a probability/],
  ['reward: 0\nterminal: [0, 1]', /:6: .*every state is terminal/],
  ['reward: 0\nterminal: [2]', /:6: .*"2" is not a state/],
  ['reward: 0\nstart: 2', /:6: .*"2" is not a state/],
])('refuses %j', (text, message) => expect(() => read(text, '2')).toThrow(message));

it('refuses a reward that is too large once it is written out for each move', () => {
  const text = 'reward: x_next^2\ndynamics: {mean: x + a, std: 1}';
  expect(() => read(text, '{from: 0, to: 1, count: 2000}')).toThrow(/:5: .*limit/);
});
