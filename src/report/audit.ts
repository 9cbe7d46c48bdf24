import { roundedDown, roundedUp } from '../base/digits.js';
import type { WideJson } from '../base/wide.js';
import type { AuditResult, Certified, Measured, Slack, TheoremAudit } from '../theory/audit/result.js';
import { columns } from './columns.js';
import { shown, counted } from './text.js';

const count = (x: WideJson | null): string => (typeof x === 'number' && x < 1e7 ? String(x) : shown(x, 3));

function section(title: string, ...body: string[]): string {
  return [title, ...body.flatMap((part) => part.split('\n')).map((line) => `  ${line}`)].join('\n');
}

const ON_THE_SOLVER = "rests on the solver's error";

/** A step size and the steps that it takes to the gap, by a theorem or in a run. */
export interface ScheduleRow {
  readonly name: string;
  readonly source: 'instance' | 'paper' | 'sharpened' | 'measured';
  readonly basis: 'certified' | 'estimated' | 'measured' | typeof ON_THE_SOLVER;
  readonly eta: WideJson | null;
  readonly steps: WideJson | null;
}

export function scheduleRows({ instance, paper, sharpened, measured }: AuditResult): ScheduleRow[] {
  const row = (
    name: string,
    source: ScheduleRow['source'],
    { certificate, estimate }: Certified,
  ): ScheduleRow => {
    const { eta = null, steps = null } = certificate ?? estimate ?? {};
    return { name, source, basis: certificate ? 'certified' : 'estimated', eta, steps };
  };
  const own = (
    name: string,
    basis: ScheduleRow['basis'],
    found: { eta: number; steps: number } | null,
  ): ScheduleRow[] =>
    found ? [{ name, source: 'instance', basis, eta: found.eta, steps: found.steps }] : [];
  return [
    ...own('the instance certificate', 'certified', instance.certificate),
    ...own('from a checkpoint', ON_THE_SOLVER, instance.checkpoint),
    row("the paper's bound (46)", 'paper', paper),
    row('its recursion (43)', 'paper', paper.recursion),
    row('the sharpened theorem', 'sharpened', sharpened),
    { name: 'the best run', source: 'measured', basis: 'measured', eta: measured.eta, steps: measured.steps },
  ];
}

export const TITLES = {
  alpha: 'Log-Sobolev constants of the optimal policy, enclosed',
  inputs: 'Inputs: upper bounds over all states and actions',
  paper: "The paper's constants (section 8.1)",
  sharpened: "The sharpened theorem's constants (this project's own; not peer reviewed)",
};

/** What the instance and checkpoint certificates promise, in words. */
export function guarantees({ instance: { certificate, checkpoint }, eps }: AuditResult): string[] {
  const promise = ({ eta, steps }: { eta: number; steps: number }): string =>
    `with eta = ${shown(eta)}, the gap is at most ${eps} from step ${steps < 1e7 ? steps : shown(roundedUp(steps, 3))} on, for ever.`;
  return [
    ...(certificate ? [`Certified: ${promise(certificate)}`] : []),
    ...(checkpoint
      ? [
          `If the solver's error is at most its estimate, ${shown(roundedUp(checkpoint.error, 1))}: ${promise(checkpoint)}`,
        ]
      : []),
  ];
}

/** With more states than this, only those with the smallest constants are listed. */
const MOST_LISTED = 8;

/** Each state's bounds, rounded outward, and a sentence that sets the theorems' constants beside them. */
export function alphaTable({ instance: { alpha }, paper, sharpened }: AuditResult): {
  rows: [state: string, lower: number, upper: number][];
  note: string;
} {
  const listed =
    alpha.length > MOST_LISTED ? alpha.toSorted((x, y) => x.lower - y.lower).slice(0, MOST_LISTED) : alpha;
  const valueOf = ({ constants }: TheoremAudit, name: string): string =>
    shown(constants.find((line) => line.name === name)?.value ?? null, 3);
  const omitted =
    listed.length < alpha.length ? `These are the lowest ${MOST_LISTED} of ${alpha.length}. ` : '';
  return {
    rows: listed.map(({ state, lower, upper }) => [state, roundedDown(lower, 3), roundedUp(upper, 3)]),
    note: `${omitted}The paper's alpha_bar is ${valueOf(paper, 'alpha_bar')}, and the sharpened theorem's alpha ${valueOf(sharpened, 'alpha')}.`,
  };
}

function alphaSection(result: AuditResult): string {
  const { rows, note } = alphaTable(result);
  const cells = rows.map(([state, lower, upper]) => [state, shown(lower), shown(upper)]);
  return section(TITLES.alpha, columns([['state', 'at least', 'at most'], ...cells], [1, 2]), note);
}

function outcomeOf({ steps, bestGap, bestEta, bestSteps, error, aPosteriori }: Measured): string[] {
  if (bestGap === null) return [];
  const gap = `${shown(bestGap)} (error ${shown(error, 1)})`;
  const sentence =
    steps === null
      ? `No step size reached the gap within the budget. The best gap was ${gap}, at eta = ${bestEta} after ${count(bestSteps)} steps.`
      : `The gap is then ${gap}.`;
  const bound = `Its a-posteriori bound, max residual/(1 - gamma), is ${shown(aPosteriori)}.`;
  return aPosteriori === null ? [sentence] : [sentence, bound];
}

function schedules(result: AuditResult): string {
  const { eps, initialGap, measured } = result;
  const rows = scheduleRows(result).map(({ name, basis, eta, steps }) => [
    name,
    basis,
    shown(eta, 3),
    count(steps),
  ]);
  return section(
    `To bring the gap from ${shown(initialGap)} down to ${shown(eps)}`,
    columns([['', '', 'eta', 'steps'], ...rows], [2, 3]),
    ...outcomeOf(measured),
  );
}

function slackTable({ total, parts }: Slack, bound: string): string {
  const rows = parts.map(({ cause, orders, change }) => [cause, shown(Number(orders.toFixed(1)), 7), change]);
  return section(
    `Where the ${shown(Number(total.toFixed(1)), 7)} orders of magnitude between ${bound} and the run go`,
    columns(rows, [1]),
  );
}

function constantsTable(title: string, { constants, binding }: TheoremAudit): string {
  const rows = constants.map(({ name, value, measured, ratio, quantity, formula }) =>
    quantity === null
      ? [name, shown(value), '', '', '', formula]
      : [name, shown(value), shown(measured), shown(ratio, 2), quantity, formula],
  );
  const table = columns([['', 'value', 'measured', 'ratio', 'measured as', 'formula'], ...rows], [1, 2, 3]);
  return section(
    title,
    table,
    ...Object.entries(binding).map(([name, term]) => `In ${name}, the term that binds is: ${term}`),
  );
}

function biasTable({ coefficient, floors }: NonNullable<Measured['bias']>): string {
  const title = `The bias floor: as eta shrinks, the gap at k = infinity tends to ${shown(coefficient)} eta^2; (46) gives first order`;
  const rows = floors.map(({ eta, gap, order }) => [
    shown(eta),
    shown(gap),
    shown(coefficient * eta ** 2),
    order?.toFixed(2) ?? '',
  ]);
  return rows.length === 0
    ? title
    : section(title, columns([['eta', 'floor', 'leading term', 'order'], ...rows], [0, 1, 2, 3]));
}

export function auditText(result: AuditResult): string {
  const promises = guarantees(result);
  const { problem, instance, inputs, paper, sharpened, measured, slack, notes } = result;
  const { file, states, d, gamma, tau, beta } = problem;
  const inputRows = Object.entries(inputs).map(([name, { value, source }]) => [
    name,
    shown(roundedUp(value, 4)),
    source,
  ]);
  return [
    `${file ?? 'Problem'}: ${counted(states, 'state')}, d = ${d}, gamma = ${gamma}, tau = ${tau}, beta = ${beta}`,
    ...(promises.length > 0 ? [promises.join('\n')] : []),
    schedules(result),
    ...(notes.length > 0 ? [section('Notes', ...notes)] : []),
    ...(instance.slack ? [slackTable(instance.slack, 'the instance certificate')] : []),
    ...(slack ? [slackTable(slack, '(46)')] : []),
    ...(instance.alpha.length > 0 ? [alphaSection(result)] : []),
    section(TITLES.inputs, columns(inputRows, [1])),
    constantsTable(TITLES.paper, paper),
    constantsTable(TITLES.sharpened, sharpened),
    ...(measured.bias ? [biasTable(measured.bias)] : []),
  ].join('\n\n');
}
