import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { screenCounts } from './screen.js';

const numbered = (count, prefix = 's') => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
const filler = { let: Object.fromEntries(numbered(400).map((name) => [name, 'a + '.repeat(200) + 'a'])) };

describe.each([
  ['YAML', (data) => stringify(data, { lineWidth: 0 })],
  ['YAML with unindented lists', (data) => `# a comment\n---\n${stringify(data, { indentSeq: false })}`],
  ['JSON', (data) => JSON.stringify(data, null, 1)],
])('a large file in %s', (_, write) => {
  it.each([
    [{ states: numbered(100_001) }, 'states', 100000],
    [{ States: 100_001 }, 'states', 100000],
    [{ states: { from: 0, to: 1, count: 100_001 } }, 'states', 100000],
    [{ states: 2, actions: numbered(1001) }, 'actions', 1000],
  ])('is refused at the line of what is too many: %#', (data, key, limit) => {
    const text = write({ ...filler, ...data });
    const line = 1 + text.split('\n').findIndex((row) => row.toLowerCase().includes(key));
    expect(() => screenCounts(text, 'big')).toThrow(
      `big:${line}: ${key}: their number is over the limit of ${limit}.`,
    );
  });

  it.each([
    { states: numbered(100_000), actions: 1000, gamma: 2e5 },
    { states: [200_000, 300_000] },
    { states: { from: 2e5, to: 3e5, count: 2 } },
    { states: ['states', 'actions', 'count'], reward: { states: 2e5, actions: 2e5, count: 2e5 } },
  ])('passes where only other numbers are large: %#', (data) => {
    expect(() => screenCounts(write({ ...filler, ...data }), 'big')).not.toThrow();
  });
});

it.each([
  ['a byte order mark', (names, table) => `\ufeffactions: ${names}\nreward: ${table}`],
  ['an anchor on a key', (names, table) => `actions: ${names}\n&k reward: ${table}`],
  ['an explicit key', (names, table) => `actions: ${names}\n? reward\n: ${table}`],
  ['a colon on the next line', (names, table) => `{"actions": ${names}, "reward"\n: ${table}}`],
  [
    'a block scalar',
    (names, table) =>
      `tau: |\n  1\nactions: ${names}\nlet:\n  b: |\n    1\n  actions: 5000\nreward: ${table}`,
  ],
])('counts only the names themselves, in a file with %s', (_, write) => {
  const withActions = (count) => write(JSON.stringify(numbered(count)), JSON.stringify(numbered(50_000)));
  expect(() => screenCounts(withActions(1000), 'big')).not.toThrow();
  expect(() => screenCounts(withActions(1001), 'big')).toThrow(/actions: their number/);
});
