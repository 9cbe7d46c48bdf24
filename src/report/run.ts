import * as wide from '../base/wide.js';
import type { AnyRunResult, Instant, RunResult, Shown } from '../engine/result.js';
import { algorithmText } from './algorithm.js';
import { columns } from './columns.js';
import { capitalised, shown } from './text.js';

const SHOWN = { intervals: 10, states: 12, values: 4, coordinates: 4, barWidth: 30 };

export function runText(result: RunResult): string {
  const { gap, gapError, objective, plainReturn, error, outsideTheorem } = result;
  const totals = columns([
    [result.mode === 'limit' ? 'gap E_limit' : 'gap', `${shown(gap, 8)} ± ${shown(gapError, 1)}`],
    ['objective J', `${shown(objective, 10)} ± ${shown(error, 1)}`],
    ['return without entropy and penalty', shown(plainReturn, 6)],
  ]);
  return [
    runTitle(result),
    traceTable(result.trace),
    shownTable(result),
    policyTable(result),
    totals,
    outsideTheorem,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function runTitle({ engine, mode, eta, algorithm, steps, time }: AnyRunResult): string {
  const by = engine === 'reference' ? ', by the reference' : '';
  if (mode === 'flow') return `The WPG flow to time ${shown(time ?? 0)}${by}`;
  const horizon =
    mode === 'limit' ? 'as k tends to infinity' : `${shown(steps ?? 0, 7)} steps (time ${shown(time ?? 0)})`;
  const method = algorithm ? capitalised(algorithmText(algorithm)) : 'WPG';
  return `${method}${algorithm?.eta === undefined ? ` at eta = ${shown(eta ?? 0)}` : ''}, ${horizon}${by}`;
}

/** Evenly spaced entries of a trace, with both its ends, and at most so many intervals between them. */
export function thinned<Entry>(trace: readonly Entry[], intervals: number): Entry[] {
  const stride = Math.ceil((trace.length - 1) / intervals);
  return trace.filter((_, i) => i === trace.length - 1 || i % stride === 0);
}

/** The gap over time, with bars on a logarithmic scale. */
export function traceTable(trace: readonly (Instant & { gap: number })[]): string {
  if (trace.length === 0) return '';
  const sampled = thinned(trace, SHOWN.intervals);
  const logs = sampled.filter(({ gap }) => gap > 0).map(({ gap }) => Math.log10(gap));
  const [low, high] = [Math.min(...logs) - 0.3, Math.max(...logs)];
  const bar = (gap: number): string =>
    gap > 0 ? '#'.repeat(Math.ceil((SHOWN.barWidth * (Math.log10(gap) - low)) / (high - low))) : '';
  const rows = sampled.map(({ k, time, gap }) => [shown(k, 7), shown(time), shown(gap), bar(gap)]);
  return columns([['k', 'time', 'gap', '(log scale)'], ...rows], [0, 1]);
}

/** A formula's value, or its values in a few states, or their range over many; and its error. */
export function shownCell({ shown: values, shownError }: Shown, formula: string): string {
  const all = [values?.[formula] ?? null].flat();
  const known = all.flatMap((x) => (x === null ? [] : wide.fromJson(x)));
  if (known.length === 0) return '-';
  const text =
    all.length <= SHOWN.values
      ? all.map((x) => shown(x, 6)).join(', ')
      : [wide.min, wide.max].map((end) => wide.format(end(...known), 6)).join(' to ');
  const error = shownError?.[formula];
  return error ? `${text} ± ${shown(error, 1)}` : text;
}

export function shownHead(samples: readonly Shown[], formula: string): string {
  return samples.some(({ shown }) => Array.isArray(shown?.[formula])) ? `${formula}, by state` : formula;
}

/** The head of a table of the shown formulas, and its rows. There are none if no formula is shown. */
export function shownRows(run: AnyRunResult): string[][] {
  const formulas = Object.keys(run.shown ?? {});
  if (formulas.length === 0) return [];
  const trace = thinned<Instant & Shown>(run.trace, SHOWN.intervals);
  const samples = run.mode === 'limit' ? [run] : trace;
  const when = (i: number): string =>
    run.mode === 'limit' ? 'infinity' : shown(trace[i].k ?? trace[i].time, 7);
  return [
    [run.mode === 'flow' ? 'time' : 'k', ...formulas.map((formula) => shownHead(samples, formula))],
    ...samples.map((sample, i) => [when(i), ...formulas.map((formula) => shownCell(sample, formula))]),
  ];
}

const shownTable = (run: RunResult): string => (run.shown ? columns(shownRows(run), [0]) : '');

/** A mean of 1e-13 is round-off. */
const spreadText = (mean: number, std: number): string =>
  `${shown(Math.abs(mean) < 1e-8 * std ? 0 : mean)} ± ${shown(std)}`;

interface StateRows {
  readonly coordinates: readonly string[];
  readonly rows: readonly { name: string; V: number; V_star?: number; spreads: string[] }[];
  /** What the rows cover, if that is not everything. */
  readonly part?: string;
}

/** The values and the policy in evenly spaced states, and in the first few coordinates. */
export function stateRows(run: AnyRunResult, most: { states: number; coordinates: number }): StateRows {
  const { states, actions, value, optimalValue, policy } = run;
  const coordinates = actions.slice(0, most.coordinates);
  const stride = Math.ceil(states.length / most.states);
  const rows = states.flatMap((name, s) => {
    if (s % stride !== 0) return [];
    const spreads = coordinates.map((_, c) => spreadText(policy[s].mean[c], policy[s].std[c]));
    return { name, V: value[s], V_star: optimalValue?.[s], spreads };
  });
  if (stride === 1 && coordinates.length === actions.length) return { coordinates, rows };
  const part = `${rows.length} of ${states.length} states, ${coordinates.length} of ${actions.length} coordinates`;
  return { coordinates, rows, part };
}

export function policyTable(run: AnyRunResult): string {
  const { coordinates, rows, part } = stateRows(run, SHOWN);
  const table = columns([
    ['state', 'V', 'V*', ...coordinates.map((name) => `${name} (mean ± std)`)],
    ...rows.map(({ name, V, V_star = null, spreads }) => [name, shown(V, 8), shown(V_star, 8), ...spreads]),
  ]);
  return part ? `${table}\n(${part}; --json has them all)` : table;
}
