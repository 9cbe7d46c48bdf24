/** Formulas as MathML, which browsers draw with no script or web font. */
import { InputError } from '../../base/errors.js';
import { parseFormula } from '../../formula/parse.js';
import { KINKED_FUNCTIONS, SMOOTH_FUNCTIONS, type Formula, type Operator } from '../../formula/tree.js';
import { loadKatex } from './libraries.js';
import { joined, Markup, markup, type Content } from './markup.js';
import { GREEK, symbolOf } from './symbols.js';

const RELATIONS: Partial<Record<Operator, string>> = {
  '<': '<',
  '<=': '\\le',
  '>': '>',
  '>=': '\\ge',
  '==': '=',
  '!=': '\\ne',
  and: '\\quad\\text{and}\\quad',
};

const opOf = (formula: Formula): Operator | undefined => (formula.kind === 'apply' ? formula.op : undefined);
const isRelation = (formula: Formula): boolean => (opOf(formula) ?? '') in RELATIONS;
const isSum = (formula: Formula): boolean => opOf(formula) === '+' || opOf(formula) === '-';
const isSigned = (formula: Formula): boolean =>
  opOf(formula) === 'neg' || (formula.kind === 'number' && formula.value < 0);

/** Stretched only around something tall, as many fonts space stretched brackets badly. */
function fenced(inside: string, open = '(', close = ')'): string {
  return /\\(frac|sqrt)/.test(inside)
    ? `\\left${open}${inside}\\right${close}`
    : `{${open}${inside}${close}}`;
}

const tex = (formula: Formula): string => piecesOf(formula).join(' ');

const texWithin = (formula: Formula, ...needsFence: ((formula: Formula) => boolean)[]): string =>
  [isRelation, ...needsFence].some((test) => test(formula)) ? fenced(tex(formula)) : tex(formula);

function productOf([left, right]: readonly Formula[]): string {
  const second = texWithin(right, isSum, isSigned);
  return `${texWithin(left, isSum)}${/^\d/.test(second) ? '\\cdot ' : '\\,'}${second}`;
}

function powerOf([base, exponent]: readonly Formula[]): string {
  const isBare = base.kind === 'name' ? !/[\^ |]/.test(tex(base)) : /^[\d.]+$/.test(tex(base));
  return `{${isBare ? tex(base) : fenced(tex(base))}}^{${tex(exponent)}}`;
}

function termOf(formula: Formula): string {
  if (formula.kind === 'name') return symbolOf(formula.name);
  if (formula.kind === 'number')
    return String(formula.value)
      .replace(/e\+?(.*)/, '\\cdot 10^{$1}')
      .replace(/^-.*/, '{$&}');
  const { op, args } = formula;
  switch (op) {
    case '*':
      return productOf(args);
    case '/':
      return `\\frac{${tex(args[0])}}{${tex(args[1])}}`;
    case '^':
      return powerOf(args);
    case 'neg':
      return `{-${texWithin(args[0], isSum, isSigned)}}`;
    case 'sqrt':
      return `\\sqrt{${tex(args[0])}}`;
    case 'abs':
      return fenced(tex(args[0]), '|', '|');
    default: {
      const inside = args.map(tex).join(', ');
      if (op === 'exp' && inside === '1') return 'e';
      const isOverStates = args.length === 1 && (op === 'max' || op === 'min');
      return `\\text{${op}}${isOverStates ? '_s' : ''}${fenced(inside)}`;
    }
  }
}

/** The TeX of a formula, cut before each outermost relation, plus and minus. */
function piecesOf(formula: Formula): string[] {
  if (formula.kind !== 'apply' || !(isRelation(formula) || isSum(formula))) return [termOf(formula)];
  const { op, args } = formula;
  return args.flatMap((arg, i) => {
    const isFenced = isRelation(arg)
      ? op !== 'and'
      : i > 0 && isSum(formula) && (isSum(arg) || isSigned(arg));
    const [first, ...rest] = isFenced ? [fenced(tex(arg))] : piecesOf(arg);
    return [i === 0 ? first : `{}${RELATIONS[op] ?? op} ${first}`, ...rest];
  });
}

function mathOf(source: string): Markup {
  const rendered = loadKatex().renderToString(source, { output: 'mathml', strict: 'ignore' });
  // Drop the wrappers and the copy of the TeX, which are half of the size.
  const math = rendered.replace(/^.*?<semantics>(.*)<annotation .*$/s, '<math>$1</math>');
  // MathML takes text for white space, and would set a sign beside it without its margins.
  return new Markup(math.replace(/<mtext>([A-Za-z]{2}[A-Za-z\d]*)<\/mtext>/g, '<mi>$1</mi>'));
}

function formulaOf(text: string): Markup | undefined {
  try {
    return markup`<span class="formula">${joined(piecesOf(parseFormula(text)).map(mathOf), markup`<wbr>`)}</span>`;
  } catch (error) {
    if (error instanceof InputError || error instanceof loadKatex().ParseError) return undefined;
    throw error;
  }
}

/** A formula's text, typeset in pieces between which a line may break. Text that is no formula is shown as it is. */
export const typeset = (text: string): Markup => formulaOf(text) ?? markup`<code>${text}</code>`;

const MATH_WORDS: readonly string[] = [...GREEK, ...SMOOTH_FUNCTIONS, ...KINKED_FUNCTIONS];

/** A description. If it opens with a formula, written with spaces for products, that part is typeset. */
export function typesetOpening(text: string): Content {
  const [opening] = text.split(/, (?=(?:the|its|from|for) )/);
  const words = opening.match(/\b[A-Za-z]{2,}\b/g) ?? [];
  if (opening.includes('*') || !words.every((word) => MATH_WORDS.includes(word))) return text;
  const formula = formulaOf(opening.replace(/(?<=[\w)]) (?=[\w(])|(?<=\d)(?=e )/g, '*'));
  return formula ? [formula, text.slice(opening.length)] : text;
}

/** Each formula on a line of its own. */
export const displayed = (texts: readonly string[]): Content =>
  texts.map((text) => markup`<div class="display">${typeset(text)}</div>`);
