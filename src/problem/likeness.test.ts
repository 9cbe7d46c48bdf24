import { expect, it } from 'vitest';
import { compile } from './compile.js';
import { likenessesOf } from './likeness.js';
import { problemFromData } from './read.js';

const BASE = { states: 4, gamma: 0.5, tau: 1, beta: 1, reward: 'tanh(a)' };
const likenessesIn = (data) => likenessesOf(compile(problemFromData({ ...BASE, ...data })).states);
const modelsIn = (data) => likenessesIn(data).map((likeness, s) => likeness?.model ?? s);

it('finds the constant by which like states differ, however deep it lies in a sum', () => {
  const likenesses = likenessesIn({ reward: '2*(0.1*s - tanh(a)) - cos(a)/3 - s^2' });
  expect(likenesses.map((likeness) => likeness?.shift)).toEqual([undefined, -0.8, -3.6, -8.4]);
});

it.each([
  ['the weight of a summand', { reward: '(1 + (s > 1))*tanh(a)' }],
  ['a constant inside a function', { reward: 'tanh(a + (s > 1))' }],
  ['a constant in a probability', { transitions: { 0: '0.1*(s > 1) + 0.5*sigmoid(a)', 1: 'rest' } }],
  ['a constant in a logit', { logits: { 0: 'a + (s > 1)', 1: 0 } }],
  ['which logits share a target', { logits: { 0: 'a', '1*(s > 1)': 'a', 3: 0 } }],
  ['the noise', { states: { from: 0, to: 3, count: 4 }, dynamics: { mean: 'tanh(a)', std: '1 + (s > 1)' } }],
])('tells states apart by %s', (_, data) => {
  expect(modelsIn(data)).toEqual([0, 0, 2, 2]);
});

it('starts afresh after a constant so large that it would round away the reward', () => {
  expect(modelsIn({ reward: 'tanh(a) + s - 1e12*(s == 0)' })).toEqual([0, 1, 1, 1]);
});

it('tells states apart by their starts', () => {
  const init = Object.fromEntries([0, 1, 2, 3].map((s) => [s, { mean: s }]));
  expect(modelsIn({ init })).toEqual([0, 1, 2, 3]);
});

it.each([
  [{ reward: 'log(3 - s + a^2)' }, /in state "3"/],
  [{ reward: '1e308*tanh(a) + 0.3e308*s' }, /in state "3"/],
  [{ reward: 'tanh(a) + 0*log(3 - s + a^2)' }, /in state "3"/],
  [{ transitions: { 0: '0.2*s + 0.5*sigmoid(a)', 1: 'rest' } }, /in state "3"/],
  [{ transitions: { 0: '0.5*sigmoid(a)', 1: '0.2*s', 2: 'rest' } }, /in state "3"/],
])('still finds a fault in the last of some similar states: %j', (data, message) => {
  expect(() => problemFromData({ ...BASE, ...data })).toThrow(message);
});
