import { CST, Lexer } from 'yaml';
import { Field } from './field.js';
import { LIMITS } from './limits.js';

/** A shorter text is parsed in a moment, and its reader says more exactly what is wrong. */
const WORTH_SCREENING = 300_000;
const MOST = new Map<string, number>([
  ['states', LIMITS.states],
  ['actions', LIMITS.actions],
]);
const RANGE_KEYS = ['from', 'to', 'count'];
const BEFORE_AN_ITEM = ['flow-seq-start', 'comma', 'seq-item-ind'];
const SPACING = ['space', 'newline', 'comment', 'scalar', 'doc-mode', 'byte-order-mark'];

/** A scalar, as its lower-case text, or a piece of punctuation. */
interface Token {
  readonly type: string;
  readonly text: string;
  readonly line: number;
  /** How many { and [ are open, and, if none is, the indentation of the line. */
  readonly depth: number;
  readonly indent: number;
}

/**
 * Refuses too many states or actions from the lexemes alone, since a full parse of a large file takes seconds.
 * A layout that it does not recognise is left to that parse.
 */
export function screenCounts(text: string, file: string): void {
  if (text.length < WORTH_SCREENING) return;
  let firstKey: Token | undefined;
  let entry: { key: Token; most: number; names: number } | undefined;
  let [previous, key]: (Token | undefined)[] = [];
  for (const token of tokensOf(text)) {
    if (token.type === 'map-value-ind' && (key = previous)) {
      firstKey ??= key;
      const isTop = key.depth === firstKey.depth && key.indent === firstKey.indent;
      const most = isTop ? MOST.get(key.text) : undefined;
      if (most) entry = { key, most, names: 0 };
      else if (isTop || !RANGE_KEYS.includes(key.text)) entry = undefined;
    } else if (entry && token.type === 'text' && previous) {
      const isCount = previous.type === 'map-value-ind' && (key === entry.key || key?.text === 'count');
      const isNextKey = token.depth > 0 && token.depth === entry.key.depth;
      if (BEFORE_AN_ITEM.includes(previous.type) && !isNextKey) entry.names++;
      if ((isCount ? Number(token.text) : entry.names) > entry.most) {
        const field = new Field('', { file, line: entry.key.line, path: entry.key.text });
        field.fail(`their number is over the limit of ${entry.most}. Use fewer.`);
      }
    }
    previous = token;
  }
}

function* tokensOf(source: string): Generator<Token> {
  let [line, depth, indent, last] = [1, 0, 0, 'newline'];
  for (const lexeme of new Lexer().lex(source)) {
    const type: string = last === 'scalar' ? 'text' : (CST.tokenType(lexeme) ?? '');
    if (type === 'flow-map-end' || type === 'flow-seq-end') depth--;
    if (type === 'flow-map-start' || type === 'flow-seq-start') depth++;
    if (lexeme.endsWith('\n')) indent = 0;
    if (type === 'space' && last === 'newline') indent = lexeme.length;
    if (!SPACING.includes(type)) {
      const isQuoted = type.endsWith('quoted-scalar');
      const text = (isQuoted ? lexeme.slice(1, -1) : lexeme).toLowerCase();
      yield { type: isQuoted ? 'text' : type, text, line, depth, indent: depth === 0 ? indent : 0 };
    }
    for (let at = lexeme.indexOf('\n'); at >= 0; at = lexeme.indexOf('\n', at + 1)) line++;
    if (type !== 'doc-mode' && type !== 'byte-order-mark') last = lexeme.endsWith('\n') ? 'newline' : type;
  }
}
