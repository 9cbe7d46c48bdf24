import type { Instant, RunResult } from '../engine/result.js';
import { columns } from './columns.js';
import { shown } from './text.js';

const SHOWN = { moments: 11, states: 12, coordinates: 4, barWidth: 30 };

export function runText(result: RunResult): string {
  const { gap, gapError, objective, plainReturn, error, outsideTheorem } = result;
  const totals = columns([
    [result.mode === 'limit' ? 'gap E_limit' : 'gap', `${shown(gap, 8)} ± ${shown(gapError, 1)}`],
    ['objective J', `${shown(objective, 10)} ± ${shown(error, 1)}`],
    ['return without entropy and penalty', shown(plainReturn, 6)],
  ]);
  return [runTitle(result), traceTable(result.trace), policyTable(result), totals, outsideTheorem]
    .filter(Boolean)
    .join('\n\n');
}

export function runTitle({
  engine,
  mode,
  eta,
  steps,
  time,
}: Pick<RunResult, 'mode' | 'eta' | 'steps' | 'time'> & { engine?: string }): string {
  const by = engine === 'reference' ? ', by the reference' : '';
  if (mode === 'flow') return `The WPG flow to time ${shown(time ?? 0)}${by}`;
  const horizon =
    mode === 'limit' ? 'as k tends to infinity' : `${shown(steps ?? 0, 7)} steps (time ${shown(time ?? 0)})`;
  return `WPG at eta = ${shown(eta ?? 0)}, ${horizon}${by}`;
}

/** The gap over time, with bars on a logarithmic scale. */
export function traceTable(trace: readonly (Instant & { gap: number })[]): string {
  if (trace.length === 0) return '';
  const stride = Math.ceil((trace.length - 1) / (SHOWN.moments - 1));
  const sampled = trace.filter((_, i) => i === trace.length - 1 || i % stride === 0);
  const logs = sampled.filter(({ gap }) => gap > 0).map(({ gap }) => Math.log10(gap));
  const [low, high] = [Math.min(...logs) - 0.3, Math.max(...logs)];
  const bar = (gap: number): string =>
    gap > 0 ? '#'.repeat(Math.ceil((SHOWN.barWidth * (Math.log10(gap) - low)) / (high - low))) : '';
  const rows = sampled.map(({ k, time, gap }) => [shown(k, 7), shown(time), shown(gap), bar(gap)]);
  return columns([['k', 'time', 'gap', '(log scale)'], ...rows], [0, 1]);
}

/** A mean of 1e-13 is round-off. */
export const spreadText = (mean: number, std: number): string =>
  `${shown(Math.abs(mean) < 1e-8 * std ? 0 : mean)} ± ${shown(std)}`;

export function policyTable(
  result: Pick<RunResult, 'states' | 'actions' | 'value' | 'policy'> & { optimalValue: number[] | null },
): string {
  const { states, value, optimalValue, policy } = result;
  const actions = result.actions.slice(0, SHOWN.coordinates);
  const stride = Math.ceil(states.length / SHOWN.states);
  const rows = states.flatMap((name, s) => {
    if (s % stride !== 0) return [];
    const { mean, std } = policy[s];
    const spreads = actions.map((_, c) => spreadText(mean[c], std[c]));
    return [[name, shown(value[s], 8), optimalValue ? shown(optimalValue[s], 8) : '-', ...spreads]];
  });
  const table = columns([['state', 'V', 'V*', ...actions.map((name) => `${name} (mean ± std)`)], ...rows]);
  if (stride === 1 && actions.length === result.actions.length) return table;
  return `${table}\n(${rows.length} of ${states.length} states, ${actions.length} of ${result.actions.length} coordinates; --json has them all)`;
}
