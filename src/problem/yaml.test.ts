import { expect, test } from 'vitest';
import { parseProblem } from './read.js';

const withLet = (text) => () =>
  parseProblem(`states: 1\ngamma: 0.5\ntau: 1\nbeta: 1\nreward: c\nlet: ${text}`, 'p');

test.each(['!!omap [c: 1]', '!!pairs [c: 1]', '!!omap\n  - c: 1', '!!set {c}', '{c: !!binary aGk=}'])(
  'a tag does not change what is read: %j',
  (text) => expect(withLet(text)).toThrow(/^p:6: let/),
);
