// The audit's tables, for \input into a paper. They need no package.
import { roundedUp } from '../base/digits.js';
import type { WideJson } from '../base/wide.js';
import type { FileKind } from '../base/write.js';
import type { AuditResult, Slack, TheoremAudit } from '../theory/audit/result.js';
import { alphaTable, scheduleRows, TITLES } from './audit.js';
import { symbolOf } from './html/symbols.js';
import { counted, shown } from './text.js';

const OPENING = '% Written by wpg audit.\n';

export const LATEX_FILE: FileKind = { name: 'a file of tables', isOurs: (text) => text.startsWith(OPENING) };

const SPECIAL: Record<string, string> = {
  '\\': 'textbackslash',
  '^': 'textasciicircum',
  '~': 'textasciitilde',
  '|': 'textbar',
  '<': 'textless',
  '>': 'textgreater',
};

/** Without packages, pdfLaTeX stops at most characters beyond ASCII, so those are spelled out. */
const escaped = (text: string): string =>
  text
    .replace(/[^ -~]/gu, (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase()}>`)
    .replace(/[\\^~|<>{}$&#_%]/g, (mark) => (mark in SPECIAL ? `\\${SPECIAL[mark]}{}` : `\\${mark}`));

const code = (text: string): string => `\\texttt{${escaped(text)}}`;

const symbol = (name: string): string =>
  `$${name.split('/').map(symbolOf).join('/').replaceAll('\\text{', '\\mathrm{')}$`;

function numeral(x: WideJson | null, digits = 4): string {
  if (x === null) return '--';
  const [mantissa, exponent] = shown(x, digits).split('e');
  return exponent === undefined ? `$${mantissa}$` : `$${mantissa} \\times 10^{${exponent}}$`;
}

function table(
  caption: string,
  alignment: string,
  head: readonly string[],
  rows: readonly string[][],
): string {
  const line = (cells: readonly string[]): string => `    ${cells.join(' & ')} \\\\`;
  const rule = '    \\hline';
  return [
    '\\begin{table}[htbp]',
    '  \\centering\\small\\renewcommand{\\arraystretch}{1.2}\\setlength{\\tabcolsep}{5pt}',
    `  \\caption{${caption}.}\\smallskip`,
    `  \\begin{tabular}{${alignment}}`,
    ...[rule, line(head), rule, ...rows.map(line), rule],
    '  \\end{tabular}',
    '\\end{table}',
  ].join('\n');
}

function constantsTable(title: string, { constants }: TheoremAudit): string {
  const rows = constants.map(({ name, value, measured, ratio, quantity }) => [
    symbol(name),
    numeral(value),
    numeral(measured),
    numeral(ratio, 2),
    quantity === null ? '' : code(quantity),
  ]);
  return table(escaped(title), 'lrrrl', ['', 'value', 'measured', 'ratio', 'measured as'], rows);
}

function slackTable(bound: string, { total, parts }: Slack): string {
  const rows = parts.map(({ cause, orders }) => [escaped(cause), `$${orders.toFixed(1)}$`]);
  const caption = `Where the ${total.toFixed(1)} orders of magnitude between ${bound} and the run go`;
  return table(caption, 'lr', ['cause', 'orders'], rows);
}

export function auditLatex(result: AuditResult): string {
  const { problem, eps, initialGap, instance, inputs, paper, sharpened, measured, slack, notes } = result;
  const { states, d, gamma, tau, beta } = problem;
  const setting = Object.entries({ d, gamma, tau, beta }).map(
    ([name, x]) => `${symbol(name)}~=~${numeral(x, 10)}`,
  );
  const alphas = alphaTable(result).rows.map(([state, lower, upper]) => [
    code(state),
    numeral(lower),
    numeral(upper),
  ]);
  const listed = alphas.length < instance.alpha.length ? `: the lowest ${alphas.length}` : '';
  const floors = measured.bias?.floors ?? [];
  const tables = [
    table(
      `Steps to bring the gap from ${numeral(initialGap)} down to ${numeral(eps)}, with ${counted(states, 'state')}, ${setting.join(', ')}`,
      'llrr',
      ['', '', symbol('eta'), 'steps'],
      scheduleRows(result).map(({ name, basis, eta, steps }) => [
        escaped(name),
        basis,
        numeral(eta, 3),
        numeral(steps, Number(steps) < 1e7 ? 7 : 3),
      ]),
    ),
    instance.slack && slackTable('the instance certificate', instance.slack),
    slack && slackTable('(46)', slack),
    alphas.length > 0 && table(TITLES.alpha + listed, 'lrr', ['state', 'at least', 'at most'], alphas),
    table(
      TITLES.inputs,
      'lrl',
      ['', 'value', 'source'],
      Object.entries(inputs).map(([name, { value, source }]) => [
        symbol(name),
        numeral(roundedUp(value, 4)),
        source,
      ]),
    ),
    constantsTable(TITLES.paper, paper),
    constantsTable(TITLES.sharpened, sharpened),
    floors.length > 0 &&
      table(
        'The bias: the gap as $k \\to \\infty$',
        'rrr',
        [symbol('eta'), 'bias', 'order'],
        floors.map(({ eta, gap, order }) => [
          numeral(eta),
          numeral(gap),
          order === null ? '--' : `$${order.toFixed(2)}$`,
        ]),
      ),
  ];
  const comments = notes.map((note) => `% ${note.replace(/\s+/g, ' ')}\n`);
  return `${OPENING}${comments.join('')}\n${tables.filter(Boolean).join('\n\n')}\n`;
}
