import { InputError } from '../base/errors.js';
import { nearest, quoted, suggestion } from '../base/suggest.js';
import { CLAIM_FUNCTIONS, KINKED_FUNCTIONS, SMOOTH_FUNCTIONS, type Operator } from './tree.js';

export const FUNCTIONS: readonly Operator[] = [...SMOOTH_FUNCTIONS, 'logaddexp', ...KINKED_FUNCTIONS];

const FULL_WIDTH = /[\uff01-\uff5e]/g;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻';
const MODULE = String.raw`(?<![\p{L}\p{N}_.])(?:np|numpy|jnp|[mM]ath|(?:torch\.)?nn\.functional|(?:jax\.)?nn|F|torch|(?:scipy\.|sp\.)?special)\.`;

/** What Python, word processors and PDFs write, and what it means here. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/[\u00ad\u200b\u2060\ufeff]/g, ''],
  [/\s+/g, ' '],
  [/[\u2010-\u2014\u2212]/g, '-'],
  [/\*\*/g, '^'],
  [/[×·⋅∙∗]/g, '*'],
  [/[÷∕⁄]/g, '/'],
  [/[≤⩽]/g, '<='],
  [/[≥⩾]/g, '>='],
  [/≠/g, '!='],
  [/&&/g, ' and '],
  [new RegExp(`${MODULE}[eE](?![\\p{L}\\p{N}_])`, 'gu'), 'exp(1)'],
  [new RegExp(`${MODULE}PI\\b|(?<![\\p{L}_])π(?![\\p{L}\\p{M}\\p{N}_])`, 'gu'), 'pi'],
  [new RegExp(`${MODULE}(?=\\p{L})`, 'gu'), ''],
];

const FUNCTION_ALIASES = new Map<string, Operator>([
  ['ln', 'log'],
  ['arctan', 'atan'],
  ['arcsinh', 'asinh'],
  ['expit', 'sigmoid'],
  ['logistic', 'sigmoid'],
  ['fabs', 'abs'],
  ['minimum', 'min'],
  ['maximum', 'max'],
  ['pow', '^'],
  ['power', '^'],
]);

/** A formula's text in the plain spelling that the parser reads. */
export function respell(text: string): string {
  const powers = text
    .normalize('NFC')
    .replace(FULL_WIDTH, (sign) => sign.normalize('NFKC'))
    .replace(
      new RegExp(`[${SUPERSCRIPTS}]+`, 'g'),
      (run) => `^(${[...run].map((digit) => '0123456789-'[SUPERSCRIPTS.indexOf(digit)]).join('')})`,
    );
  return SPELLINGS.reduce((result, [from, to]) => result.replace(from, to), powers).trim();
}

/** The operator that a call names, in any letter case. */
export function functionNamed(word: string): Operator {
  const lower = word.toLowerCase();
  const op =
    FUNCTION_ALIASES.get(lower) ?? [...FUNCTIONS, ...CLAIM_FUNCTIONS].find((known) => known === lower);
  if (op) return op;
  const product = nearest(word, FUNCTIONS) ? '' : ` For a product, write ${word}*(...).`;
  throw new InputError(`${quoted(word)} is not a function. ${suggestion(word, FUNCTIONS)}${product}`);
}
