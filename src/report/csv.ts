import { stringify } from 'csv-stringify/sync';
import type { FileKind } from '../base/write.js';
import type { AnyRunResult } from '../engine/result.js';

/** A run's trace: the gap and each state's value at each sampled step. A name is never read as a spreadsheet formula. */
export function traceCsv(states: readonly string[], trace: AnyRunResult['trace']): string {
  const rows = trace.map(({ k, time, gap, value }) => [k, time, gap, ...value]);
  return stringify([['k', 'time', 'gap', ...states.map((name) => `V(${name})`)], ...rows]);
}

/** The exact header, with a name in quotes where it needs them, and then only numbers. */
const TRACE = /^k,time,gap(?:,V\([^,"\n]*\)|,"V\((?:[^"]|"")*\)")+\n[\d.,e+\n-]+$/;

export const TRACE_FILE: FileKind = { name: 'a trace', isOurs: (text) => TRACE.test(text) };
