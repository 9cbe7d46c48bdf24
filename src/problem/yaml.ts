import { Composer, Document, Lexer, LineCounter, Parser, isAlias, isMap, isScalar, isSeq, visit } from 'yaml';
import type { CST, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { readText } from '../base/files.js';
import { quoted } from '../base/suggest.js';
import { Field, childPath, tooLarge, type Content } from './field.js';
import { LIMITS } from './limits.js';
import { screenCounts } from './screen.js';

/** Cures for a syntax error, by what its line looks like. */
const SYNTAX_CURES: readonly (readonly [RegExp, string])[] = [
  [/^ *\t/, 'Indent with spaces.'],
  [/^```/, 'Remove the ``` lines around the text.'],
  [/^\s*\/[/*]/, 'Start a comment with #.'],
  [/: +(- |[|>@`%])/, 'Put the value in quotes.'],
];
const LAYOUT_CURE = 'Check the indentation and the brackets, and put a space after each colon.';

/** Text pasted from a web page has no-break spaces where YAML needs plain ones. */
function tidy(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0]+|:\u00a0/gm, (gap) => gap.replaceAll('\u00a0', ' '));
}

const unclosedBrackets = (text: string): number => text.split('(').length - text.split(')').length;

/** The text of a scalar without quotes, or else ''. */
const plainText = (node: unknown): string =>
  isScalar(node) && node.type === 'PLAIN' ? String(node.value) : '';

/** Turns the nodes of one document into Fields. */
class Converter {
  private readonly anchors = new Map<string, { content: Content; size: number }>();
  private size = 0;

  constructor(
    private readonly file: string,
    private readonly lines: LineCounter,
  ) {}

  at(offset: number, path = '', content: Content = ''): Field {
    return new Field(content, { file: this.file, line: this.lines.linePos(offset).line, path });
  }

  contentOf(node: ParsedNode | null, path: string, depth: number): Content {
    if (node === null) return '';
    const sizeBefore = this.size;
    const target = isAlias(node) ? this.anchors.get(node.source) : undefined;
    this.size += target?.size ?? 1 + (isScalar(node) ? String(node.value).length : 0);
    if (depth > LIMITS.nesting || this.size > LIMITS.characters) throw tooLarge(this.at(node.range[0]).place);
    if (isAlias(node)) {
      const cure = `Mark an earlier value with &${node.source}, or remove the *.`;
      return (
        target?.content ?? this.at(node.range[0], path).fail(`this YAML alias refers to nothing. ${cure}`)
      );
    }
    if (!isScalar(node) && node.flow) this.checkCommas(node, path);
    const content = isMap(node)
      ? this.table(node, path, depth)
      : isSeq(node)
        ? node.items.map((item, i) => this.field(item, item, childPath(path, i), depth))
        : plainText(node).trim() || String(node.value ?? '');
    if (node.anchor) this.anchors.set(node.anchor, { content, size: this.size - sizeBefore });
    return content;
  }

  private field(start: ParsedNode, value: ParsedNode | null, path: string, depth: number): Field {
    return this.at(start.range[0], path, this.contentOf(value, path, depth + 1));
  }

  private table(node: YAMLMap.Parsed, path: string, depth: number): Map<string, Field> {
    const table = new Map<string, Field>();
    const merged: Field[] = [];
    for (const { key, value } of node.items) {
      const word = this.field(key, key, path, depth).text('a name before the colon');
      const field = this.field(key, value, childPath(path, word), depth);
      const first = table.get(word);
      if (first) field.fail(`duplicate key: it is also on line ${first.place.line}. Keep one.`);
      if (plainText(key) !== '<<') table.set(word, field);
      else merged.push(...(field.kind === 'list' ? field.list() : [field]));
    }
    for (const source of merged) {
      for (const [word, field] of source.table()) if (!table.has(word)) table.set(word, field);
    }
    return table;
  }

  /** Inside {...} and [...], YAML ends a value at any comma, even that of max(s, 1) or 0,9. */
  private checkCommas(node: YAMLMap.Parsed | YAMLSeq.Parsed, path: string): void {
    const parts = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
    parts.forEach((part, i) => {
      const text = plainText(part);
      if (!part || !text) return;
      if (text.includes('(') && unclosedBrackets(text) > 0) {
        this.at(part.range[0], path).fail(
          `${quoted(text)} has an open bracket. Inside {...} and [...], YAML splits a formula at each comma: ` +
            'put it in quotes, as in "max(s, 1)".',
        );
      }
      if (parts[i + 1] !== null) return;
      const before = plainText(parts[i - 1]);
      const cure =
        /\d$/.test(before) && /^\d[^:]*$/.test(text)
          ? `YAML splits ${before},${text} at the comma: write a decimal point, as in ${before}.${text}.`
          : 'Write key: value, with a space after the colon.';
      this.at(part.range[0], path).fail(`${quoted(text)} has no value. ${cure}`);
    });
  }
}

/** The library's tokens, a lexeme at a time, so that endless nesting is refused before it is built. */
function* tokensOf(text: string, lines: LineCounter, file: string): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting + 3)
      throw tooLarge({ file, line: lines.lineStarts.length, path: '' });
  }
  yield* parser.end();
}

/** YAML or JSON text, with the line of every value. */
export function parseDocuments(written: string, file: string): Field[] {
  if (written.length > LIMITS.characters) throw tooLarge({ file, path: '' });
  const text = tidy(written);
  screenCounts(text, file);
  const lines = new LineCounter();
  const converter = new Converter(file, lines);
  // The library's own check for duplicate keys takes quadratic time. Tags such as !!omap are ignored.
  const composer = new Composer({ schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false });
  const documents = [...composer.compose(tokensOf(text, lines, file), true, text.length)];
  for (const { message, pos } of documents.flatMap(({ errors }) => errors)) {
    const line = text.split('\n')[lines.linePos(pos[0]).line - 1];
    const cure = SYNTAX_CURES.find(([pattern]) => pattern.test(line))?.[1] ?? LAYOUT_CURE;
    converter.at(pos[0]).fail(`not valid YAML or JSON (${message}). ${cure}`);
  }
  const roots = documents
    .map(({ contents }) => converter.at(contents?.range[0] ?? 0, '', converter.contentOf(contents, '', 0)))
    .filter(({ content }) => content !== '');
  return roots.length > 0 ? roots : converter.at(0).fail('the file is empty. Check that it was saved.');
}

function onlyOne([root, second]: readonly Field[]): Field {
  second?.fail('a second YAML document starts here. Keep one to a file.');
  return root;
}

export const parseYaml = (written: string, file: string): Field => onlyOne(parseDocuments(written, file));

export const readDocuments = (path: string): Field[] =>
  parseDocuments(readText(path, LIMITS.characters / 1e6), path);

export const readYaml = (path: string): Field => onlyOne(readDocuments(path));

const INLINE_WIDTH = 80;

/** Plain data as YAML for people: short lists and inner tables on one line, and no formula folded. */
export function toYaml(data: object, comment?: string): string {
  const document = new Document(data, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  if (comment) document.commentBefore = comment.replace(/^/gm, ' ');
  visit(document, {
    Collection(_, node) {
      const values = isMap(node) ? node.items.map(({ value }) => value) : node.items;
      const isFlat = values.every(
        (value) => isScalar(value) || (isSeq(value) && value.items.every(isScalar)),
      );
      const isShort = (): boolean => isSeq(node) || JSON.stringify(node).length <= INLINE_WIDTH;
      node.flow = node !== document.contents && isFlat && isShort();
    },
    Scalar(_, node) {
      const { value } = node;
      if (typeof value !== 'string') return;
      if (value === '<<' || unclosedBrackets(value) > 0 || /[\p{C}\u00a0\u2028\u2029]/u.test(value))
        node.type = 'QUOTE_DOUBLE';
    },
  });
  const text = document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
  return text.replaceAll('\u00a0', '\\u00a0');
}
