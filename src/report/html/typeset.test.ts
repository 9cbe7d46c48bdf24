import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { CLAIMS } from '../../claims/index.js';
import { markup } from './markup.js';
import { typeset, typesetOpening } from './typeset.js';

/** The symbols in reading order, with each fraction and power marked. */
function spoken(content) {
  const read = (node) => {
    const parts = [...node.childNodes].map(read);
    if (node.localName === 'mfrac') return `[${parts.join(' over ')}]`;
    if (node.localName === 'msup') return `${parts[0]}^[${parts[1]}]`;
    return parts.length > 0 ? parts.join('') : node.textContent.replace(/\u2009|\u200a/g, '');
  };
  return read(parseHTML(markup`<div>${content}</div>`.source).document.querySelector('div'));
}

describe('typesetting', () => {
  it('covers every statement and assumption of every claim', () => {
    const texts = CLAIMS.flatMap(({ statement, assume }) => [...statement, ...assume]).map(
      ({ text }) => text,
    );
    expect(texts.filter((text) => !typeset(text).source.includes('<math>'))).toEqual([]);
  });

  it.each([
    ['a - (b - c)', 'a−(b−c)'],
    ['a - b - c', 'a−b−c'],
    ['log1p(softplus(a)) + logaddexp(a, b)', 'log1p(softplus(a))+logaddexp(a,b)'],
    ['-(a + b)*c', '−(a+b)c'],
    ['a*(-b) + 2*3', 'a(−b)+2⋅3'],
    ['(a + b)/(c*d)*x', '[a+b over cd]x'],
    ['(a*b)^2 <= a*b^2', '(ab)^[2]≤ab^[2]'],
    ['(-2)^k', '(−2)^[k]'],
    ['B2^2', '(B^[2])^[2]'],
    ['eta <= 1e-30', 'η≤1⋅10^[−30]'],
    ['(s < 5)*gamma', '(s<5)γ'],
  ])('keeps the meaning of %s', (text, expected) => {
    expect(spoken(typeset(text))).toBe(expected);
  });

  it('typesets the formula that opens a description, and leaves words alone', () => {
    expect(spoken(typesetOpening('2 tau/(1 - gamma), from (5)'))).toBe('[2τ over 1−γ], from (5)');
    for (const text of ['the least of the four terms of (61)', 'T* V1'])
      expect(typesetOpening(text)).toBe(text);
  });
});
