import { stringify } from 'csv-stringify/sync';
import type { WideJson } from '../base/wide.js';

/** A run's trace: the gap and each state's value at each sampled step. A name is never read as a spreadsheet formula. */
export function traceCsv(
  states: readonly string[],
  trace: readonly { k: WideJson | null; time: WideJson; gap: number | null; value: readonly number[] }[],
): string {
  const rows = trace.map(({ k, time, gap, value }) => [k, time, gap, ...value]);
  return stringify([['k', 'time', 'gap', ...states.map((name) => `V(${name})`)], ...rows]);
}
