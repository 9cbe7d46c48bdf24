import { CST, Lexer } from 'yaml';
import { Field } from './field.js';
import { LIMITS } from './limits.js';

/** A shorter text is parsed in a moment, and its reader says more exactly what is wrong. */
const WORTH_SCREENING = 300_000;
const MOST = new Map<string, number>([
  ['states', LIMITS.states],
  ['actions', LIMITS.actions],
]);

interface Scalar {
  readonly text: string;
  readonly line: number;
  readonly column: number;
  /** How many { and [ are open. */
  readonly depth: number;
  readonly isKey: boolean;
  /** The key that stands directly before it, if one does. */
  readonly after: string | undefined;
}

/** Refuses too many states or actions from the lexemes alone. A full parse of a large file takes seconds. */
export function screenCounts(text: string, file: string): void {
  if (text.length < WORTH_SCREENING) return;
  let first: Scalar | undefined;
  let entry = { path: '', line: 0, most: Infinity, names: 0 };
  forEachScalar(text, (scalar) => {
    first ??= scalar;
    if (
      scalar.isKey &&
      scalar.depth === first.depth &&
      (scalar.depth > 0 || scalar.column === first.column)
    ) {
      const path = scalar.text.toLowerCase();
      entry = { path, line: scalar.line, most: MOST.get(path) ?? Infinity, names: 0 };
    } else if (entry.most < Infinity) {
      const isCount = [entry.path, 'count'].includes(scalar.after?.toLowerCase() ?? '');
      if ((isCount ? Number(scalar.text) : ++entry.names) > entry.most)
        new Field('', { file, ...entry }).fail(`their number is over the limit of ${entry.most}. Use fewer.`);
    }
  });
}

function forEachScalar(text: string, visit: (scalar: Scalar) => void): void {
  let [line, column, depth, isPlain] = [1, 0, 0, false];
  let pending: { -readonly [Key in keyof Scalar]: Scalar[Key] } | undefined;
  let key: string | undefined;
  for (const lexeme of new Lexer().lex(text)) {
    const type: string | null = isPlain ? 'plain' : CST.tokenType(lexeme);
    isPlain = type === 'scalar';
    if (isPlain || type === 'doc-mode') continue;
    if (pending && type !== 'space') {
      pending.isKey = type === 'map-value-ind';
      visit(pending);
      [key, pending] = [pending.isKey ? pending.text : undefined, undefined];
    }
    if (type === 'plain' || type?.endsWith('quoted-scalar')) {
      const bare = type === 'plain' ? lexeme : lexeme.slice(1, -1);
      pending = { text: bare, line, column, depth, isKey: false, after: key };
    } else if (type === 'flow-map-end' || type === 'flow-seq-end') depth--;
    else if (type === 'flow-map-start' || type === 'flow-seq-start') [depth, key] = [depth + 1, undefined];
    else if (type === 'seq-item-ind') key = undefined;
    column = lexeme.endsWith('\n') ? 0 : column + lexeme.length;
    for (let at = lexeme.indexOf('\n'); at >= 0; at = lexeme.indexOf('\n', at + 1)) line++;
  }
  if (pending) visit(pending);
}
