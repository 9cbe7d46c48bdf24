/** Numbers, counts and places in words, as every report writes them. */
import { format, fromJson, type WideJson } from '../base/wide.js';
import type { ReportedFinding } from '../verify/result.js';

/** A dash stands for a number that is absent. */
export const shown = (x: WideJson | null, digits = 4): string =>
  x === null ? '-' : format(fromJson(x), digits);

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

export function whereText({ index, eta, k, t, label, state }: ReportedFinding & { index?: number }): string {
  const numbers = Object.entries({ eta, k, t: k === undefined ? t : undefined });
  const parts = numbers.flatMap(([name, value]) => (value === undefined ? [] : `${name} = ${shown(value)}`));
  return [
    index === undefined ? [] : `case ${index}`,
    ...parts,
    label ?? [],
    state === undefined ? [] : `state ${JSON.stringify(state)}`,
  ]
    .flat()
    .join(', ');
}

export function markdownTable(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const ALGEBRAIC =
  'It checks algebraic consistency: its sides share their integrals, and would agree if those were wrong.';

/** XML cannot hold most control characters, even as entities, so they are spelled out. */
export function visible(text: string): string {
  return text.replace(
    /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
