import * as wide from '../base/wide.js';
import type { WideJson } from '../base/wide.js';
import type { ProblemData } from '../problem/write.js';
import { toYaml } from '../problem/yaml.js';
import type {
  Conclusion,
  Counterexample,
  Dependence,
  FalsifyResult,
  ReplayResult,
  Replayed,
  ShrinkResult,
} from '../verify/refute/result.js';
import type { Confirmation, ReportedFinding } from '../verify/result.js';
import type { Coverage } from '../verify/search/result.js';
import { algorithmLines } from './algorithm.js';
import { columns } from './columns.js';
import { counted, shown, whereText } from './text.js';

const indented = (text: string): string => text.trimEnd().replace(/^/gm, '  ');

/** Enough digits to tell the sides apart, and three more. */
function digitsFor({ lhs, rhs }: ReportedFinding): number {
  const [left, right] = [lhs, rhs].map(wide.fromJson);
  const lost = wide.log10(
    wide.div(wide.max(wide.abs(left), wide.abs(right)), wide.abs(wide.sub(left, right))),
  );
  return Number.isFinite(lost) ? Math.min(15, Math.max(6, Math.ceil(lost) + 3)) : 6;
}

export function sidesText(point: ReportedFinding): string {
  const [lhs, rhs] = [point.lhs, point.rhs].map((side) =>
    wide.compare(wide.abs(wide.fromJson(side)), wide.fromJson(point.error)) <= 0
      ? '0'
      : shown(side, digitsFor(point)),
  );
  return `left ${lhs}, right ${rhs}, numerical error ${shown(point.error, 2)}`;
}

/** What confirmed a violation, and then a line for each method that did not. */
export function confirmationText(confirmations: readonly Confirmation[]): string[] {
  const methods = confirmations.filter(({ verdict }) => verdict === 'refuted').map(({ method }) => method);
  const others = confirmations.flatMap(({ method, verdict, reason }) =>
    verdict === 'refuted'
      ? []
      : `${verdict === 'held' ? 'NOT confirmed with' : 'No answer from'} ${method}${reason ? `: ${reason}` : ''}.`,
  );
  const list = methods.length === 1 ? `${methods[0]} alone` : new Intl.ListFormat('en').format(methods);
  return methods.length === 0 ? others : [`Confirmed with ${list}.`, ...others];
}

function dependenceText(dependence: readonly Dependence[]): string[] {
  const list = (values: readonly number[]): string => values.map((value) => shown(value, 3)).join(' ') || '-';
  const rows = dependence
    .filter(({ free }) => !free)
    .map(({ name, value, failsAt, notAt }) => [name, shown(value), list(failsAt), list(notAt)]);
  const free = dependence.filter(({ free }) => free).map(({ name }) => name);
  return [
    ...(rows.length > 0 ? [columns([['Matters', 'is', 'also fails at', 'but not at'], ...rows])] : []),
    ...(free.length > 0 ? [`Free (it fails at every other value tried): ${free.join('; ')}.`] : []),
  ];
}

const MOST_STATES_SHOWN = 12;

/** The problem, and the algorithm if that is not the paper's. */
export function settingText({ problem, algorithm }: Counterexample): string {
  return toYaml({ ...problem, ...(algorithm && { algorithm }) } as ProblemData);
}

export function counterexampleText(found: Counterexample): string[] {
  const { relation, quantities, confirmations, dependence } = found;
  const valueText = (value: WideJson | readonly WideJson[]): string =>
    typeof value === 'object'
      ? `[${value.slice(0, MOST_STATES_SHOWN).map(valueText).join(', ')}${value.length > MOST_STATES_SHOWN ? ', ...' : ''}]`
      : shown(value, digitsFor(found));
  const values = Object.entries(quantities).map(([name, value]) => `${name} = ${valueText(value)}`);
  return [
    indented(settingText(found)),
    [
      `At ${whereText({ ...found, eta: found.eta || undefined })}, ${relation} fails:`,
      `  ${sidesText(found)}`,
      `  ${values.join(', ')}`,
      ...confirmationText(confirmations),
    ].join('\n'),
    ...dependenceText(dependence),
  ];
}

export function coverageText(coverage: Coverage, along: Conclusion['along']): string {
  const ranges = Object.entries(coverage)
    .filter(([name]) => name !== 'eta' || along === 'run')
    .map(([name, ends]) => {
      const [low, high] = ends.map((end) => (name === 'gamma' ? String(end) : shown(end)));
      return low === high ? `${name} = ${low}` : `${name} from ${low} to ${high}`;
    });
  return `The decisive cases had ${ranges.join(', ')}.`;
}

function countsText({
  along,
  cases,
  decisive,
  nontrivial,
  undecided,
  coverage,
  reach,
}: Conclusion): string[] {
  const longest =
    along === 'run'
      ? `relaxation times 1/(beta eta), the longest to k = ${shown(reach.steps)}`
      : `relaxation times 1/beta, the longest to beta t = ${reach.relaxations}`;
  return [
    `${decisive} of ${counted(cases, 'case')} met the hypotheses and were decisive, ${nontrivial} of them nontrivial.`,
    ...(coverage ? [coverageText(coverage, along), `${reach.longRuns} ran for two or more ${longest}.`] : []),
    ...(undecided > 0
      ? [`${undecided} were undecided: too close to call, too costly, divergent or undefined.`]
      : []),
  ];
}

function heldText(conclusion: Conclusion): string {
  const { verdict, closest, shortfall, unresolved, doubt } = conclusion;
  const lines = [...(doubt ? [doubt] : []), ...countsText(conclusion)];
  if (closest) {
    const share = closest.relation.includes('==')
      ? ''
      : `a ratio of ${wide.format(closest.ratio, 6)} (1 is tight), `;
    lines.push(`Closest: ${share}at ${whereText(closest)}:`, `  ${sidesText(closest)}`);
  }
  if (shortfall)
    lines.push(`A case counts if ${shortfall.relation}. The nearest miss:`, `  ${sidesText(shortfall)}`);
  if (shortfall?.remark) lines.push(shortfall.remark);
  if (unresolved) lines.push(`For one, ${unresolved}`);
  if (verdict === 'held') lines.push('This is a test, not a proof.');
  return lines.join('\n');
}

/** A line each for the assumptions, the named formulas and the algorithm, if there are any. */
export function premisesText({
  assume,
  let: definitions = {},
  algorithm,
}: Pick<Conclusion, 'assume' | 'let' | 'algorithm'>): string[] {
  const named = Object.entries(definitions).map(([name, formula]) => `${name} = ${formula}`);
  return [
    ...(assume.length > 0 ? [`assuming ${assume.join(' and ')}`] : []),
    ...(named.length > 0 ? [`where ${named.join('; ')}`] : []),
    ...algorithmLines({ algorithm }),
  ];
}

function conclusionText(conclusion: Conclusion, footer: string): string {
  const { verdict, claim, along, counterexample, file } = conclusion;
  const heading = [
    `${verdict === 'held' ? 'Held' : verdict.toUpperCase()}${along === 'flow' ? ' along the flow' : ''}: ${claim.join(' and ')}`,
    ...premisesText(conclusion),
  ];
  const body = counterexample ? counterexampleText(counterexample) : [heldText(conclusion)];
  return [heading.join('\n'), ...body, [footer, ...(file ? [`Saved as ${file}`] : [])].join('\n')].join(
    '\n\n',
  );
}

const ORIGINS = {
  stored: 'A stored failure',
  enumerated: 'Found among the simplest problems',
  random: 'Found at random',
  search: 'Found by targeted search',
};

export function falsifyText(result: FalsifyResult): string {
  const remark = result.verdict === 'refuted' ? 'That is as expected.' : 'It was expected to be refuted.';
  return result.expect === 'refuted' ? `${searchText(result)}\n${remark}` : searchText(result);
}

function searchText(result: FalsifyResult): string {
  const { origin, cases, screened, seed, timedOut, interrupted } = result;
  if (origin)
    return conclusionText(
      result,
      `${ORIGINS[origin]}, after ${counted(cases + screened, 'case')}. Seed ${seed}.`,
    );
  const ending = interrupted ? 'It was interrupted' : timedOut ? 'The time ran out' : 'The search ended';
  return conclusionText(
    result,
    `${ending} after screening ${screened} more. Seed ${seed}; --seconds searches longer.`,
  );
}

export function shrinkText(result: ShrinkResult): string {
  const { states, d } = result.original;
  const size = `${counted(states, 'state')} and ${counted(d, 'action coordinate')}`;
  return conclusionText(
    result,
    result.counterexample ? `Shrunk from ${size}.` : 'No failure, so there is nothing to shrink.',
  );
}

const REPLAYED = {
  refuted: 'STILL FAILS',
  held: 'holds',
  vacuous: 'MISSES ITS HYPOTHESES',
  undecided: 'UNDECIDED',
};

function replayedText({
  file,
  claim,
  algorithm,
  verdict,
  point,
  asRecorded,
  mutant,
  confirmations,
  unresolved,
}: Replayed): string {
  const missed = verdict === 'vacuous' && point ? ` (${point.relation})` : '';
  return [
    `${file}: ${REPLAYED[verdict]}: ${claim}`,
    ...algorithmLines({ algorithm }),
    ...(point ? [`At ${whereText(point)}${missed}: ${sidesText(point)}`] : []),
    ...(mutant
      ? [`That is under the mutant ${mutant.id}. Under the unmutated solver it is ${mutant.reference}.`]
      : []),
    ...(asRecorded === false && !missed ? ['The sides differ from those in the file.'] : []),
    ...confirmationText(confirmations),
    ...(unresolved ? [unresolved] : []),
  ].join('\n  ');
}

export function replayText({ files }: ReplayResult): string {
  return files.map(replayedText).join('\n');
}
