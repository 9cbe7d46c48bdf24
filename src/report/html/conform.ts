import type { ConformResult } from '../../conform/result.js';
import { markup, table, type Content } from './markup.js';

function listOf(title: string, items: readonly string[]): Content {
  return (
    items.length > 0 && markup`<h3>${title}</h3><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`
  );
}

export function conformHtml({ findings, tested, notTested }: ConformResult): Content {
  const rows = findings.map(({ test, message }) => [
    markup`<code>${test}</code>`,
    markup`<span class="prose">${message}</span>`,
  ]);
  return [
    table(['test', 'finding'], rows),
    tested.length > 0 && markup`<p>Tests that ran to their end: ${tested.join(', ')}.</p>`,
    listOf('Not tested', notTested),
  ];
}
