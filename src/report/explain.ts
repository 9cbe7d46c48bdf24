import type { ClaimDescription, ExplainResult, NameDescription } from '../claims/describe.js';
import { columns } from './columns.js';
import { ALGEBRAIC } from './text.js';

const WIDTH = 100;

function wrapped(text: string, width: number): string {
  return text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, 'g'), '$1\n');
}

const meaningOf = ({ meaning, formula }: NameDescription): string =>
  formula ? `${meaning}: ${formula}` : meaning;

function sectionsOf(claims: readonly ClaimDescription[]): [string, ClaimDescription[]][] {
  const titles = new Set(claims.map(({ section }) => section));
  return [...titles].map((title) => [title, claims.filter(({ section }) => section === title)]);
}

/** A claim's entries under their labels. `code` marks a formula. */
function entriesOf(claim: ClaimDescription, code: (formula: string) => string): [string, string[]][] {
  const allowances = claim.statement.map(({ allowance }) =>
    allowance.startsWith('the ') ? allowance : code(allowance),
  );
  const entries = {
    Statement: claim.statement.map(({ holds }) => code(holds)),
    Hypotheses: claim.hypotheses,
    'Checked first': claim.assume.map(code),
    'Decisive if': claim.decisiveIf.map(code),
    Method: claim.method,
    Evidence: claim.algebraic && `None. ${ALGEBRAIC}`,
    Allowance: new Set(allowances).size === 1 ? allowances[0] : allowances,
    Tightness: claim.tightness,
    'Our reading': claim.reading,
  };
  return Object.entries(entries)
    .map(([label, texts]): [string, string[]] => [label, [texts ?? []].flat()])
    .filter(([, texts]) => texts.length > 0);
}

function claimText(claim: ClaimDescription): string {
  const entries = [...entriesOf(claim, String), ['Tested on', [claim.scene.about]] as const];
  const rows = entries.map(([label, texts]) => [
    `  ${label}`,
    texts.map((text) => wrapped(text, WIDTH - 17)).join('\n'),
  ]);
  const names = claim.names.map((name) => [`  ${name.name}`, wrapped(meaningOf(name), WIDTH - 17)]);
  return [`${claim.id} (${claim.equation}): ${claim.title}`, columns(rows), `where\n${columns(names)}`].join(
    '\n\n',
  );
}

export function claimsText({ claims = [] }: ExplainResult): string {
  return claims.map(claimText).join('\n\n\n');
}

export function listText({ claims = [] }: ExplainResult): string {
  const lists = sectionsOf(claims).map(
    ([title, members]) =>
      `${title}\n${columns(members.map(({ id, equation = '', title = '', algebraic }) => [`  ${id}`, equation, algebraic ? `${title} (algebraic consistency)` : title]))}`,
  );
  return [...lists, '`wpg explain ID` or `wpg explain EQUATION` shows one in full.'].join('\n\n');
}

export function namesText({ names = [] }: ExplainResult): string {
  const headings = { both: 'Along a run or the flow', run: 'Along a run', flow: 'Along the flow' };
  const lists = Object.entries(headings).map(([where, heading]) => {
    const rows = names
      .filter(({ along }) => along === where)
      .map((name) => [`  ${name.name}`, wrapped(meaningOf(name), WIDTH - 18)]);
    return `${heading}\n${columns(rows)}`;
  });
  return [
    ...lists,
    'min(X), max(X), sum(X) and mean(X) run over the states. first(X) is X at the start.\nAlong a run, next(X) is X one step later, and sum_k(X) its sum over the steps 0 to k.',
  ].join('\n\n');
}

/** The page docs/claims.md. */
export function claimsMarkdown({ claims = [] }: ExplainResult): string {
  const code = (formula: string): string => `\`${formula}\``;
  const plain = (text: string): string =>
    text.replace(/`[^`]*`|[*_<[]/g, (found) => (found.length > 1 ? found : `\\${found}`));
  const scenes = new Map(claims.map(({ scene }) => [scene.id, scene.about]));
  const entry = (claim: ClaimDescription): string[] => [
    `### ${claim.id}`,
    plain(`${claim.title} (${claim.equation}). Scene: ${claim.scene.id}.`),
    entriesOf(claim, code)
      .map(([label, texts]) => `- ${label}: ${plain(texts.join('; '))}`)
      .join('\n'),
  ];
  return `${[
    '# The claims',
    'This page is generated from the code by `npm run docs`. The formulas are the ones that `wpg check` evaluates, and `wpg explain ID` adds the meaning of every name in them. [Verdicts](verdicts.md) explains decisive cases and allowances.',
    ...sectionsOf(claims).flatMap(([title, members]) => [`## ${title}`, ...members.flatMap(entry)]),
    '## Scenes',
    [...scenes].map(([id, about]) => `- ${id}: ${plain(about)}`).join('\n'),
  ].join('\n\n')}\n`;
}
