import { stringify } from 'csv-stringify/sync';
import type { WideJson } from '../base/wide.js';
import type { FileKind } from '../base/write.js';

/** A run's trace: the gap and each state's value at each sampled step. A name is never read as a spreadsheet formula. */
export function traceCsv(
  states: readonly string[],
  trace: readonly { k: WideJson | null; time: WideJson; gap: number | null; value: readonly number[] }[],
): string {
  const rows = trace.map(({ k, time, gap, value }) => [k, time, gap, ...value]);
  return stringify([['k', 'time', 'gap', ...states.map((name) => `V(${name})`)], ...rows]);
}

/** The exact header, with a name in quotes where it needs them, and then only numbers. */
const TRACE = /^k,time,gap(?:,V\([^,"\n]*\)|,"V\((?:[^"]|"")*\)")+\n[\d.,e+\n-]+$/;

export const TRACE_FILE: FileKind = { name: 'a trace', isOurs: (text) => TRACE.test(text) };
