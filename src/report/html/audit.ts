import { roundedUp } from '../../base/digits.js';
import * as wide from '../../base/wide.js';
import type { AuditResult, Slack, TheoremAudit } from '../../theory/audit/result.js';
import { alphaTable, guarantees, scheduleRows, TITLES } from '../audit.js';
import { shown } from '../text.js';
import { logAxis } from './axes.js';
import { abreast, figure, markup, numeral, paragraphs, table, type Content } from './markup.js';
import { COLOURS, logBars, seriesPlot, type Bar, type Series } from './plot.js';
import { typeset, typesetOpening } from './typeset.js';

const orderOf = (steps: wide.WideJson): number => wide.log10(wide.max(1, wide.fromJson(steps)));

/** The envelope is a staircase. Step k is drawn at k + 1, so that the logarithmic axis has room for k = 0. */
function envelopeFigure({ instance: { certificate }, eps }: AuditResult): Content {
  if (!certificate || certificate.steps === 0) return undefined;
  const { eta, steps, envelope, run } = certificate;
  const at = (k: number, gap: number): [number, number] => [
    Math.log10(k + 1),
    Math.log10(Math.max(gap, eps / 1e4)),
  ];
  const stairs = envelope.flatMap(({ k, gap }, i) => [
    at(k, gap),
    at(envelope.at(i + 1)?.k ?? 3 * steps, gap),
  ]);
  const series: Series[] = [
    { name: 'certified envelope', colour: COLOURS.instance, line: 'dashed', points: stairs },
    {
      name: 'real run',
      colour: COLOURS.measured,
      line: 'solid',
      points: run.map(({ k, gap }) => at(k, gap)),
    },
  ];
  const points = series.flatMap((own) => own.points);
  return figure(
    seriesPlot('The certified envelope over the gap of the real run, on logarithmic scales', series, {
      x: logAxis(
        'step k + 1',
        points.map(([x]) => x),
      ),
      y: logAxis(
        'gap Eₖ',
        points.map(([, y]) => y),
      ),
    }),
    markup`The instance certificate's envelope, and the real run at the same η = ${numeral(eta)}.
      Gaps below ${numeral(eps / 1e4)} are drawn at that level.`,
  );
}

function alphaSection(audit: AuditResult): Content {
  const { rows, note } = alphaTable(audit);
  if (rows.length === 0) return undefined;
  const cells = rows.map(([state, lower, upper]) => [state, numeral(lower), numeral(upper)]);
  return markup`<h3>${TITLES.alpha}</h3>${table(['state', 'at least', 'at most'], cells)}<p class="note">${note}</p>`;
}

function stepsFigure(audit: AuditResult): Content {
  const bars = scheduleRows(audit).flatMap(({ name, source, steps }): Bar[] =>
    steps === null
      ? []
      : [{ name, colour: COLOURS[source], from: 0, to: orderOf(steps), text: shown(steps, 3) }],
  );
  return figure(
    logBars('The steps that each theorem needs, and those that a run takes', 'steps', bars),
    markup`Steps to bring the gap from ${numeral(audit.initialGap)} down to ${numeral(audit.eps)}, each at its best η.`,
  );
}

function slackFigure({ measured }: AuditResult, slack: Slack | null, bound: string, colour: string): Content {
  if (!slack) return undefined;
  let left = orderOf(measured.steps ?? 1) + slack.total;
  const bars = slack.parts.map(({ cause, orders }): Bar => {
    const from = left;
    left -= orders;
    return { name: cause, from, to: left, colour, text: orders.toFixed(1) };
  });
  return figure(
    logBars(`Where the slack of ${bound} goes`, 'certified steps', bars),
    markup`Where the ${slack.total.toFixed(1)} orders of magnitude between ${bound} and the run go. In turn:
      ${slack.parts.map(({ change }) => change).join('; ')}.`,
  );
}

function biasFigure({ measured: { bias }, paper }: AuditResult): Content {
  const floors = bias?.floors.filter(({ eta, gap }) => eta > 0 && gap > 0) ?? [];
  if (!bias || !(bias.coefficient > 0) || floors.length === 0) return undefined;
  const points = floors.map(({ eta, gap }) => [Math.log10(eta), Math.log10(gap)] as const);
  const xs = points.map(([x]) => x);
  const ends = [Math.min(...xs) - 0.4, Math.max(...xs) + 0.1];
  const [x0, y0] = points[0];
  const series: Series[] = [
    { name: 'measured', colour: COLOURS.measured, line: 'dots', points },
    {
      name: `${shown(bias.coefficient, 3)} η²`,
      colour: COLOURS.measured,
      line: 'solid',
      points: ends.map((x) => [x, Math.log10(bias.coefficient) + 2 * x]),
    },
    { name: 'slope 1', colour: COLOURS.paper, line: 'dashed', points: ends.map((x) => [x, y0 + x - x0]) },
  ];
  const ys = series.flatMap((own) => own.points.map(([, y]) => y));
  const slope = paper.constants.find(({ name }) => name === 'bias/eta')?.value;
  return figure(
    seriesPlot('The bias against the step size, on logarithmic scales', series, {
      x: { label: 'η', ticks: xs, tickFormat: (x: number) => shown(10 ** x, 2), grid: true },
      y: logAxis('gap as k → ∞', ys),
    }),
    markup`The bias against η. ${bias.order !== null && `The last measured slope is ${bias.order.toFixed(2)}.`}
      Bound (46) has slope 1: its bias is ${numeral(slope, 3)} η, for η ≤ η₀.`,
  );
}

function constantsTable(title: string, { constants, binding }: TheoremAudit): Content {
  const rows = constants.map(({ name, value, measured, quantity, formula }) => [
    typeset(name),
    numeral(value),
    quantity !== null && [numeral(measured), markup` <span class="note">${quantity}</span>`],
    typesetOpening(formula),
  ]);
  const binds = Object.entries(binding).map(
    ([name, term]) => markup`In ${typeset(name)}, the term that binds is ${typesetOpening(term)}. `,
  );
  return markup`<h3>${title}</h3>${table(['', 'value', 'along the best run', 'formula'], rows)}<p class="note">${binds}</p>`;
}

export function auditHtml(audit: AuditResult): Content {
  const { problem, inputs, measured, notes } = audit;
  const { states, d, gamma, tau, beta } = problem;
  const schedules = scheduleRows(audit).map(({ name, basis, eta, steps }) => [
    name,
    basis,
    numeral(eta, 3),
    numeral(steps, 3),
  ]);
  const inputRows = Object.entries(inputs).map(([name, { value, source }]) => [
    typeset(name),
    numeral(roundedUp(value, 4)),
    source,
  ]);
  const best =
    measured.bestGap !== null &&
    markup`The best run ends at a gap of ${numeral(measured.bestGap)} ± ${numeral(measured.error, 1)}.`;
  const setting = markup`States: ${states}; d = ${d}, γ = ${gamma}, τ = ${tau}, β = ${beta}. ${best}`;
  return [
    paragraphs(guarantees(audit)),
    table(['', '', 'η', 'steps'], schedules),
    paragraphs([setting, ...notes]),
    abreast(
      envelopeFigure(audit),
      stepsFigure(audit),
      slackFigure(audit, audit.instance.slack, 'the instance certificate', COLOURS.instance),
      slackFigure(audit, audit.slack, 'bound (46)', COLOURS.paper),
      biasFigure(audit),
    ),
    alphaSection(audit),
    markup`<h3>${TITLES.inputs}</h3>`,
    table(['', 'value', 'source'], inputRows),
    constantsTable(TITLES.paper, audit.paper),
    constantsTable(TITLES.sharpened, audit.sharpened),
  ];
}
