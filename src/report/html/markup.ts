import { escapeUTF8 } from 'entities/escape';
import type { WideJson } from '../../base/wide.js';
import type { ReportedFinding } from '../../verify/result.js';
import type { Overview } from '../overview.js';
import { shown } from '../text.js';

/** Text that is already HTML. */
export class Markup {
  constructor(readonly source: string) {}
}

/** `false`, `null` and `undefined` leave nothing, so that a part can be conditional. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return content === false ? '' : escapeUTF8(String(content ?? ''));
}

/** A template that escapes every value but Markup. Its own line breaks and indents become one space. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, i) => part.replace(/\s*\n\s*/g, ' ') + sourceOf(values[i])).join(''));
}

export const joined = (items: readonly Content[], separator: Content): Content =>
  items.map((item, i) => (i === 0 ? item : [separator, item]));

/** A number with a true minus sign and a raised exponent. */
export function numeral(x: WideJson | null | undefined, digits = 4): Content {
  if (x === null || x === undefined) return '–';
  const [mantissa, exponent] = shown(x, digits).replaceAll('-', '−').split('e');
  if (exponent === undefined) return mantissa;
  return markup`<span class="numeral">${mantissa !== '1' && `${mantissa}×`}10<sup>${exponent}</sup></span>`;
}

/** Carries its verdict in a word as well as a colour, for print and for colour-blind readers. */
export function badge({ verdict, word }: Partial<Overview>): Markup {
  return markup`<span class="badge ${verdict ?? 'measured'}">${word ?? verdict}</span>`;
}

export const command = (line: string | undefined): Content =>
  line && markup`<pre class="command">${line}</pre>`;

export const paragraphs = (lines: readonly Content[]): Content =>
  lines.map((line) => line && markup`<p>${line}</p>`);

/** A table that scrolls sideways where the screen is too narrow. */
export function table(head: readonly Content[], rows: readonly (readonly Content[])[]): Content {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return (
    rows.length > 0 &&
    markup`<div class="scroll"><table>
      <thead><tr>${head.map((cell) => markup`<th>${cell}</th>`)}</tr></thead><tbody>${body}</tbody>
    </table></div>`
  );
}

export const figure = (picture: Markup, caption: Content): Markup =>
  markup`<figure>${picture}<figcaption>${caption}</figcaption></figure>`;

/** Two abreast where there is room. */
export const abreast = (...items: Content[]): Markup => markup`<div class="abreast">${items}</div>`;

/** A bar for a share of an allowance. Its full length is 1, a tight bound. */
export function meter(ratio: number): Markup {
  const percent = Math.round(100 * Math.min(1, Math.max(0, ratio)));
  return markup`<span class="meter"><span style="width:${percent}%"></span></span>`;
}

/** The entries of a description list for the two sides of a relation at one point. */
export const sidesOf = ({ lhs, rhs, error }: ReportedFinding): Markup =>
  markup`<dt>sides</dt><dd>${numeral(lhs, 6)} and ${numeral(rhs, 6)}</dd><dt>error</dt><dd>${numeral(error, 2)}</dd>`;
