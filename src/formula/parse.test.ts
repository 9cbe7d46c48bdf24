import { describe, expect, it } from 'vitest';
import { parseFormula } from './parse.js';
import { printFormula } from './print.js';
import { apply, name, num } from './tree.js';

describe('parseFormula', () => {
  it('gives a tree, with negative numbers as numbers', () => {
    expect(parseFormula('-2*a^-1')).toEqual(apply('*', num(-2), apply('^', name('a'), num(-1))));
  });

  it.each([
    ['-a^2', '-(a^2)'],
    ['-2^2', '-(2^2)'],
    ['a^b^c', 'a^(b^c)'],
    ['a - b - c', '(a - b) - c'],
    ['1/2*a', '(1/2)*a'],
    ['a + 1 <= b and c > 0', '((a + 1) <= b) and (c > 0)'],
    ['0 < s <= 4', '(0 < s) and (s <= 4)'],
    ['a**2', 'a^2'],
    ['ｅｘｐ（－ａ）', 'exp(-a)'],
    ['a² + b⁻¹', 'a^2 + b^-1'],
    ['np.exp(a) + numpy.arctan(a) + math.pi + Math.PI + π', 'exp(a) + atan(a) + pi + pi + pi'],
    ['scipy.special.expit(a)*np.e', 'sigmoid(a)*exp(1)'],
    ['Tanh(ln(pow(a, 2)))', 'tanh(log(a^2))'],
    ['−2 × a·b ÷ 1e−3 – 1', '-2*a*b/0.001 - 1'],
    ['E_next ≤ E && k ≥ 1', 'E_next <= E and k >= 1'],
    ['a\u00a0+\r\n b\u200b', 'a + b'],
  ])('reads %j as %j', (text, meaning) => {
    expect(parseFormula(text)).toEqual(parseFormula(meaning));
  });

  it.each(['温度', 'усилие', 'प्रयास', '__proto__', 'in', 'to', 'mod', 'true', 'NaN', 'E', 'e1', 'π_0'])(
    'takes %s for a plain name',
    (word) => expect(parseFormula(`2*${word}`)).toEqual(apply('*', num(2), name(word))),
  );

  it.each([
    ['2a', 'write 2*a'],
    ['2 sin(a)', 'write 2*sin(...)'],
    ['(a + 1)(a - 1)', 'write )*(...)'],
    ['a(1 + a)', 'write a*(...)'],
    ['1 000', 'Write one number'],
    ['0,9', 'decimal point, as in 0.9'],
    ['tahn(a)', 'Did you mean "tanh"?'],
    ['exp(a, 2)', 'takes one argument'],
    ['s = 1', 'write =='],
    ['50%', 'Write a fraction'],
    ['a.constructor', 'no meaning'],
    ['import(1)', 'not a function'],
    ['(a', 'never closed'],
    ['a)', 'closes nothing'],
    ['a*', 'value is missing'],
    [' ', 'empty'],
    ['1e999', 'too large'],
    ['0 < (0 < s < 2) < 2', 'chain of comparisons'],
  ])('refuses %j', (text, message) => expect(() => parseFormula(text)).toThrow(message));

  it.each([
    ['length', `a${' '.repeat(50_000)}`],
    ['brackets', `${'('.repeat(101)}a${')'.repeat(101)}`],
    ['depth of a sum', `${'a+'.repeat(1001)}a`],
    ['depth of signs', `${'-'.repeat(40_000)}a`],
  ])('has a limit on %s', (_, text) => expect(() => parseFormula(text)).toThrow('the limit of'));
});

describe('printFormula', () => {
  it.each(['0.5*tanh(a - 1) + (s < 4)', 'a - (b - c)', '(-2)^a', '-(a*b)/(c/d)', 'max(a, 1e-7, 1e21)'])(
    'writes %s as people do',
    (text) => expect(printFormula(parseFormula(text))).toBe(text),
  );
});
