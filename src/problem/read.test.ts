import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compile } from './compile.js';
import { parseProblem, problemFromData } from './read.js';
import { problemToData } from './write.js';

const BASE = { states: '[good, worn]', gamma: '0.9', tau: '0.5', beta: '2', reward: 'tanh(a)' };

/** The five lines of BASE; any other key starts on line 6. */
const file = (changes: object) =>
  Object.entries({ ...BASE, ...changes })
    .map(([key, value]) => `${key}: ${value}`)
    .join('\n');
const mdp = (changes: object) => compile(parseProblem(file(changes)));
const constants = (...values: number[]) => values.map((value) => ({ kind: 'constant', value }));

describe('a problem file', () => {
  it('has defaults', () => {
    const { actions, start, states } = mdp({});
    expect([actions, start]).toEqual([['a'], [0.5, 0.5]]);
    expect(states[1].init).toEqual([{ weight: 1, mean: [0], std: [0.5] }]);
    expect(states[1].row).toEqual({ kind: 'probabilities', targets: [1], terms: constants(1) });
  });

  it('adds probabilities with one target, and drops those that fold to 0', () => {
    const row = '{"max(s - 1, 0)": 0.25, 0: 0.5, s + 1: 0.1*sigmoid(a)*(s < 2), s: rest}';
    const { states } = mdp({ states: 3, transitions: row });
    expect(states[0].row).toMatchObject({ targets: [1], rest: 0 });
    expect(states[1].row).toMatchObject({ targets: [0, 2], terms: [{ value: 0.75 }, {}], rest: 1 });
    expect(states[2].row).toMatchObject({ targets: [0, 1], terms: constants(0.5, 0.25), rest: 2 });
  });

  it('lets rest or a cancelled probability point out of range', () => {
    const stray = mdp({ transitions: '{s: 0.5 + 0.5*s, s + 1: rest}' });
    const cancelled = mdp({ transitions: '{s + 1: sigmoid(a) - s*sigmoid(a), s: rest}' });
    expect(stray.states[1].row).toMatchObject({ kind: 'probabilities', targets: [1], terms: constants(1) });
    expect(stray.states[1].row).not.toHaveProperty('rest');
    expect(cancelled.states[1].row).toMatchObject({ targets: [], rest: 1 });
  });

  it('keeps repeated logits and drops those out of range', () => {
    const { row } = mdp({ logits: '{s - 1: log(s), s: 2, good: 3}' }).states[0];
    expect(row).toMatchObject({ kind: 'logits', targets: [0, 0], terms: constants(2, 3) });
  });

  it('bins dynamics at the midpoints', () => {
    const { row } = mdp({ states: '{from: -1, to: 3, count: 3}', dynamics: '{mean: x, std: 1 + s}' })
      .states[2];
    expect(row).toMatchObject({ kind: 'binned', mean: constants(3)[0], std: 3, edges: [0, 2] });
  });

  it('prefers a name to a formula as a target, and takes x from numeric names', () => {
    expect(mdp({ states: '[s, t]', transitions: '{s: 1}' }).states[1].row).toMatchObject({ targets: [0] });
    const [first] = mdp({ states: '[1, 0]', reward: 'x', transitions: '{0: 1}' }).states;
    expect(first).toMatchObject({ reward: { value: 1 }, row: { targets: [1] } });
  });

  it('tells an init by state from {mean, std} by its values', () => {
    const { states } = mdp({ states: '[mean, std]', init: '{mean: {mean: 3}, std: optimal}' });
    expect(states.map(({ init }) => init)).toEqual([[{ weight: 1, mean: [3], std: [0.5] }], 'optimal']);
    expect(mdp({ states: '[mean, std]', init: '{mean: 3, std: 1}' }).states[1].init).toMatchObject([
      { std: [1] },
    ]);
  });

  it('opens a counterexample', () => {
    expect(mdp({ format: 1, case: '{claim: "max(V, 0) <= 1", eta: 1e-400}' })).toEqual(mdp({}));
  });
});

describe('other spellings of a file', () => {
  const clean = readFileSync('fixtures/problems/machine.yaml', 'utf8');
  const data = problemToData(parseProblem(clean));

  it.each([
    ['a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['CR', clean.replaceAll('\n', '\r')],
    ['no-break spaces', clean.replace(/(?<=^ *|:) /gm, '\u00a0')],
    ['no-break spaces after commas', clean.replaceAll(', ', ',\u00a0')],
    ['lets in another order', clean.replace('effort: sigmoid(a)', 'effort: sigmoid(z)\n  z: a')],
    ['document markers', `---\n${clean}---\n`],
    ['JSON with tabs and a null', JSON.stringify({ ...data, init: null }, null, '\t')],
    ['capitals', clean.replace(/^\w+:|good:/gm, (key) => key.toUpperCase())],
    ['numbers as text or fractions', clean.replace('tau: 0.2', 'tau: "2e-1"').replace('0.9', '9/10')],
    ['the logistic function written out', clean.replace('sigmoid(a)', '1/(1 + np.exp(−a))')],
    ['a list by state', clean.replace(/start:.*/, 'start: [0.7, 0.2, 0.1]')],
  ])('%s', (_, text) => expect(compile(parseProblem(text))).toEqual(compile(problemFromData(data))));

  it('a matrix, aliases and merge keys', () => {
    const expected = mdp({ transitions: '{good: 0.25, worn: 0.75}' });
    expect(mdp({ transitions: '[&row [0.25, 0.75], *row]' })).toEqual(expected);
    expect(mdp({ transitions: '{good: &row {good: 0.25, worn: 0.75}, worn: {<<: *row}}' })).toEqual(expected);
  });

  it('state names stay as typed', () => {
    const names = ['no', 'on', 'null', '__proto__', '007', '1.0', '壊れた'];
    const { states } = mdp({ states: `[${names}]`, reward: `{${names.map((name, s) => `${name}: ${s}`)}}` });
    expect(states.map(({ name }) => name)).toEqual(names);
    expect(states.map(({ reward }) => reward)).toMatchObject(constants(0, 1, 2, 3, 4, 5, 6));
  });
});

const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => `\n  ${line(i)}`).join('');

describe('a mistake gets its line, cause and cure', () => {
  it.each([
    [{ gamma: 1 }, /:2: gamma: .*between 0 and 1/],
    [{ gamma: '0,9' }, /:2: gamma: .*as in 0\.9/],
    [{ tau: 0 }, /:3: tau: 0 is not positive/],
    [{ tau: 1e-200, beta: 1e200 }, /:4: beta: .*other units/],
    [{ discount: 0.9 }, /:6: discount: .*"gamma"/],
    [{ trnasitions: '{}' }, /:6: .*"transitions"/],
    [{ reward: '1\nreward: 2' }, /:6: reward: duplicate key.*line 5/],
    [{ Gamma: 0.5 }, /:6: Gamma: duplicate key/],
    [{ reward: '\n  good: 1\n  wron: 2' }, /:7: .*not a state.*"worn"/],
    [{ reward: '{good: 1}' }, /:5: .*"worn" is missing/],
    [{ reward: '{good: max(s, 1), worn: 1}' }, /:5: .*comma.*quotes/],
    [{ reward: 'x' }, /:5: .*no value x/],
    [{ let: '{effort: a}', reward: 'efort' }, /:5: .*unknown name.*"effort"/],
    [{ let: '\n  p: 1\n  q: q + 1' }, /:8: let.q: "q" uses itself/],
    [{ let: '{p: q, q: 2*p}' }, /:6: .*uses itself \(p -> q -> p\)/],
    [{ reward: '- a' }, /:5: .*in quotes/],
    [{ tau: 'null' }, /:3: tau: the value is null/],
    [{ let: '{exp: 1}' }, /:6: .*another name/],
    [{ actions: '[u, rest]' }, /:6: .*another name/],
    [{ init: '{std: 0}' }, /:6: init\.std: 0 is not positive/],
    [{ init: '{mean: 0,5}' }, /:6: .*as in 0\.5/],
    [{ init: '{mean:0}' }, /:6: .*space after the colon/],
    [{ init: '{mean: [1, 2]}' }, /:6: init\.mean: .*2 entries/],
    [{ init: '[{weight: 0.5}, {weight: 0.4}]' }, /:6: .*weights sum to 0\.9/],
    [{ start: '{good: 1.5, worn: -0.5}' }, /:6: start\.worn: -0\.5 is negative/],
    [{ transitions: '' }, /:6: .*value is missing/],
    [{ transitions: '\n\tgood: 1' }, /:7: .*Indent with spaces/],
    [
      { transitions: '\n  good: {good: 1}\n  worn: {good: 0.333, worn: 0.666}' },
      /:8: .*"worn".*sum to 0\.999,/,
    ],
    [{ transitions: '{good: -0.1, worn: rest}' }, /:6: .*negative/],
    [{ transitions: '{good: rest, worn: rest}' }, /:6: .*rest stands twice/],
    [{ transitions: '\n  s: rest\n  s + 1: 0.5' }, /:8: .*"worn".*out of range.*\(s != 1\)/],
    [{ transitions: '{s: 0.5, s + 1: rest}' }, /:6: .*out of range/],
    [{ transitions: '{s/2: 1}' }, /:6: .*whole number/],
    [{ transitions: '{a: 1}' }, /:6: .*depends on the action/],
    [{ states: '[1, 2]', transitions: '{s: 1}' }, /:6: .*ambiguous/],
    [{ logits: '{s: rest}' }, /:6: .*no rest/],
    [{ logits: '{s + 1: 0}' }, /:6: .*no target is in range/],
    [{ transitions: '{s: 1}', logits: '{s: 0}' }, /:7: .*Keep one/],
    [{ dynamics: '{mean: a, std: 1}' }, /:6: .*\{from, to, count\}/],
    [{ states: '{from: 0, to: 1, count: 2}', dynamics: '{mean: x, std: exp(a)}' }, /:6: .*the action/],
    [{ format: 2, novelty: 1 }, /:6: .*Upgrade/],
    [{ reward: '1\n---\nreward: 2' }, /:7: .*second YAML document/],
    [{ transitions: '{good: sigmoid(a), worn: 0.5}' }, /:6: .*sum to .* at a = /],
    [{ transitions: '{good: 0.5 + 0.5*sigmoid(a - 40), worn: 0.5}' }, /:6: .*sum to .* at a = \d\d/],
    [{ transitions: '{good: tanh(a), worn: rest}' }, /:6: .*negative, .* at a = -/],
    [{ transitions: '{good: 2*sigmoid(a), worn: rest}' }, /:6: .*leaves rest negative/],
    [{ transitions: '{s: sigmoid(a), s + 1: rest}' }, /:6: .*"worn".*out of range/],
    [{ reward: 'sqrt(9 - a)', init: '{mean: 10}' }, /:5: .*undefined at a = 10/],
    [{ reward: '0*log(a)' }, /:5: .*undefined at a = 0/],
    [{ reward: '(s > 0)*log(s)' }, /:5: .*"good".*log\(0\)/],
    [{ reward: 'a/s' }, /:5: .*divides by zero/],
    [{ reward: '1/(a - 0.3)^2' }, /:5: .*divides by zero at a = 0\.3\./],
    [{ reward: 'sqrt((a + 1)^2)' }, /:5: .*root of zero at a = -1\./],
    [{ reward: 'p', let: '\n  p: abs(a - s - 7)' }, /:7: let p, .*"good".*kink at a = 7\..*smoothness.*sqrt/],
    [{ reward: 'a > 2' }, /:5: .*jump at a = 2\..*sigmoid/],
    [{ states: 100_001 }, /:1: .*limit of 100000/],
    [{ states: 100_000, reward: `${'a + '.repeat(30)}a` }, /:5: .*limit of 5000000 terms/],
    [{ let: `\n  f0: a${lines(30, (i) => `f${i + 1}: f${i}*f${i}`)}` }, /:26: .*written out.*limit/],
    [{ case: `\n  k: &l0 [1]${lines(30, (i) => `k${i}: &l${i + 1} [*l${i}, *l${i}]`)}` }, /each alias/],
    [{ reward: '['.repeat(100_000) }, /:5: .*limit of 32 levels/],
  ])('case %#: $1', (changes, message) => {
    expect(() => parseProblem(file(changes), 'mine.yaml')).toThrow(message);
    expect(() => parseProblem(file(changes), 'mine.yaml')).toThrow(/^mine\.yaml:\d+: /);
  });

  it('but what is sound wherever a policy has mass is accepted', () => {
    const { states } = mdp({ reward: '-a^2 + log(60 - a)', transitions: '{good: 0.5 + 0.01*a, worn: rest}' });
    expect(states[0].row).toMatchObject({ targets: [0], rest: 1 });
  });
});
