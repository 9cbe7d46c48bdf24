import { createRequire } from 'node:module';
import type * as math from 'mathjs';
import { digitsOf } from '../base/digits.js';
import { InputError } from '../base/errors.js';
import { quoted } from '../base/suggest.js';
import { printFormula } from './print.js';
import { functionNamed, respell } from './spelling.js';
import { COMPARISONS, apply, name, num, type Formula, type Operator } from './tree.js';

export const FORMULA_LIMITS = { characters: 50_000, brackets: 100, depth: 1000 } as const;

const NUMBER = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;
const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
const PLAIN_NUMBER = new RegExp(`^[+-]?${NUMBER}$`);
const PLAIN_NAME = new RegExp(`^${NAME}$`, 'u');
const TOKEN = new RegExp(`${NUMBER}|${NAME}|[<>=!]=|\\S`, 'gu');
const SIGNS = new Set<string>(['+', '-', '*', '/', '^', '(', ')', ',', 'and', ...COMPARISONS]);
const RELATIONS: Record<string, Operator> = {
  smaller: '<',
  smallerEq: '<=',
  larger: '>',
  largerEq: '>=',
  equal: '==',
  unequal: '!=',
};
const CURES = new Map([
  ['=', 'To compare, write ==, <= or >=.'],
  ['%', 'Write a fraction, such as 0.9 for 90%.'],
  ['|', 'Write abs(...) for an absolute value.'],
  ['[', 'Group with round brackets, and call action coordinates by name, as in a1.'],
  ['?', 'Multiply by a comparison, which is 1 or 0, as in (s > 0)*2.'],
  ['if', 'Multiply by a comparison, which is 1 or 0, as in (s > 0)*2.'],
  ['or', 'Write max(p, q) for "p or q"; as a claim or an assumption, max(p, q) == 1.'],
]);

let mathjs: typeof math | undefined;

/** The prebuilt bundle loads five times faster than the package's entry point. */
function parser(): typeof math.parse {
  mathjs ??= createRequire(import.meta.url)('mathjs/lib/browser/math.js') as typeof math;
  return mathjs.parse;
}

/** The value of a decimal such as -1.5e3; undefined for any other text. */
export function plainNumber(text: string): number | undefined {
  return PLAIN_NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) + 0 : undefined;
}

/** The text of a finite decimal, as a formula. */
function literal(text: string): Formula {
  const value = Number(text) + 0;
  const digits = text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '') || '0';
  return digits === digitsOf(value)
    ? num(value)
    : { kind: 'number', value, written: text.replace(/^\+/, '') };
}

/** Whether a formula can refer to something by this word. */
export function isName(word: string): boolean {
  return PLAIN_NAME.test(word) && word !== 'and' && respell(word) === word;
}

const isOperand = (token: string): boolean =>
  token !== 'and' && (PLAIN_NUMBER.test(token) || PLAIN_NAME.test(token));

function missingOperator(before: string, token: string, after: string): InputError {
  if (PLAIN_NUMBER.test(before) && /^_?[\d.]/.test(token)) {
    return new InputError(
      `${before} and ${token} stand side by side. Write one number, or put an operator between.`,
    );
  }
  const factor = token === '(' ? '(...)' : after === '(' ? `${token}(...)` : token;
  return new InputError(
    `an operator is missing. Multiplication is never implicit: write ${before}*${factor}.`,
  );
}

/** Refuses what mathjs would give a meaning that formulas do not have, or explain in its own terms. */
function checkTokens(tokens: readonly string[]): void {
  const open: ('call' | 'group')[] = [];
  tokens.forEach((token, i) => {
    const [before = '', after = ''] = [tokens[i - 1], tokens[i + 1]];
    const afterName = isOperand(before) && !PLAIN_NUMBER.test(before);
    const afterValue = isOperand(before) || before === ')';
    const startsValue = isOperand(token) || token === '(';
    if (!SIGNS.has(token) && (!startsValue || (afterValue && CURES.has(token)))) {
      const cure = CURES.get(token) ?? 'Use numbers, names, functions, + - * / ^ and round brackets.';
      throw new InputError(`${quoted(token)} has no meaning in a formula. ${cure}`);
    }
    if (startsValue && afterValue && !(afterName && token === '(')) {
      throw missingOperator(before, token, after);
    }
    if (!startsValue && !afterValue && token !== '-' && token !== '+') {
      throw new InputError(`a value is missing before ${quoted(token)}. Add it.`);
    }
    if (token === ',' && open.at(-1) !== 'call') {
      const isDecimal = /^\d+$/.test(before) && /^\d/.test(after);
      throw new InputError(
        isDecimal
          ? `a comma cannot stand in a number. Write a decimal point, as in ${before}.${after}, and no thousands separator.`
          : 'a comma only separates the arguments of a function. Remove it.',
      );
    }
    if (token === '(' && open.push(afterName ? 'call' : 'group') > FORMULA_LIMITS.brackets) {
      throw new InputError(`brackets nest beyond the limit of ${FORMULA_LIMITS.brackets}. Simplify it.`);
    }
    if (token === ')' && !open.pop()) throw new InputError('a ")" closes nothing. Remove it, or add "(".');
  });
  const last = tokens.at(-1);
  if (last === undefined) throw new InputError('it is empty. Write a number or a formula.');
  if (!isOperand(last) && last !== ')') throw new InputError(`a value is missing after "${last}". Add it.`);
  if (open.length > 0) throw new InputError('a "(" is never closed. Add ")".');
}

function tooDeep(): InputError {
  return new InputError(`it is over the limit of ${FORMULA_LIMITS.depth} operations deep. Simplify it.`);
}

function call(word: string, args: Formula[]): Formula {
  const op = functionNamed(word);
  const count = op === '^' || op === 'logaddexp' ? 2 : 1;
  if (op === 'min' || op === 'max' || args.length === count) return { kind: 'apply', op, args };
  const cure = `${word}(${args.slice(0, 1).map(printFormula).join('')}${count === 2 ? ', 2' : ''})`;
  throw new InputError(`${word} takes ${count === 2 ? 'two arguments' : 'one argument'}, as in ${cure}.`);
}

/** Copies the allowed kinds of mathjs node. The symbol `t7` stands for token 7. */
function convert(node: math.MathNode, tokens: readonly string[], depth: number): Formula {
  if (depth > FORMULA_LIMITS.depth) throw tooDeep();
  const inner = (child: math.MathNode): Formula => convert(child, tokens, depth + 1);
  const tokenOf = (symbol: math.MathNode): string =>
    tokens[Number((symbol as math.SymbolNode).name.slice(1))];
  switch (node.type) {
    case 'SymbolNode': {
      const token = tokenOf(node);
      if (!PLAIN_NUMBER.test(token)) return name(token);
      if (Number.isFinite(Number(token))) return literal(token);
      throw new InputError(`${quoted(token)} is too large. Keep numbers below 1e308.`);
    }
    case 'ParenthesisNode':
      return convert((node as math.ParenthesisNode).content, tokens, depth);
    case 'FunctionNode':
      return call(tokenOf((node as math.FunctionNode).fn), (node as math.FunctionNode).args.map(inner));
    case 'RelationalNode': {
      const { conditionals, params } = node as math.RelationalNode;
      // A middle side is used twice, so chains within chains would double the formula at each level.
      if (node.filter((part) => part.type === 'RelationalNode').length > 1) {
        throw new InputError(
          'one chain of comparisons stands within another. Join the comparisons with "and".',
        );
      }
      const sides = params.map((side) => convert(side, tokens, depth + params.length));
      return conditionals
        .map((relation, i) => apply(RELATIONS[relation], sides[i], sides[i + 1]))
        .reduce((left, right) => apply('and', left, right));
    }
    case 'OperatorNode': {
      const { op, args } = node as math.OperatorNode;
      const [left, right] = args.map(inner);
      if (args.length === 2) return apply(op as Operator, left, right);
      if (op === '+') return left;
      return left.kind === 'number' && args[0].type === 'SymbolNode'
        ? literal(`-${tokenOf(args[0])}`)
        : apply('neg', left);
    }
    default:
      throw new InputError('it is not arithmetic. Use numbers, names, functions and + - * / ^.');
  }
}

function parseTokens(tokens: readonly string[]): Formula {
  checkTokens(tokens);
  // Behind placeholders, names may be in any script and mathjs's own words (in, to, mod, true) are plain names.
  const masked = tokens.map((token, i) => (SIGNS.has(token) ? token : `t${i}`)).join(' ');
  try {
    return convert(parser()(masked), tokens, 1);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

/** Reads a formula, a comparison, or several joined by `and`. Names are not looked up, and nothing is run. */
export function parseFormula(text: string): Formula {
  if (plainNumber(text) !== undefined) return literal(text);
  try {
    if (text.length > FORMULA_LIMITS.characters) {
      throw new InputError(`it is over the limit of ${FORMULA_LIMITS.characters} characters. Shorten it.`);
    }
    const tokens = respell(text).match(TOKEN) ?? [];
    return tokens.length === 1 && isName(tokens[0]) ? name(tokens[0]) : parseTokens(tokens);
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`cannot read ${quoted(text)}: ${error.message}`)
      : error;
  }
}
