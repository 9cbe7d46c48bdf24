import { stringify } from 'csv-stringify/sync';
import { rounded } from '../base/digits.js';
import type { WideJson } from '../base/wide.js';
import type { FileKind } from '../base/write.js';
import type { MarginalDensities } from '../engine/densities.js';
import type { AnyRunResult, Shown } from '../engine/result.js';
import type { SweepResult } from '../engine/sweep/result.js';
import { UPDATES } from '../problem/algorithm.js';

type Column<Row> = readonly [head: string, cell: (row: Row) => WideJson | null | undefined];

/** A spreadsheet would run a text that opens like a formula, unless an apostrophe comes first. */
const asText = (text: string): string => text.replace(/^(?=\s*[=+\-@])/, "'");

function csvOf<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string {
  const distinct = [...new Map(columns)];
  return stringify([
    distinct.map(([head]) => asText(head)),
    ...rows.map((row) => distinct.map(([, cell]) => cell(row))),
  ]);
}

/** For each formula, a column or one for each state, and then one for its error. */
function shownColumns(states: readonly string[], rows: readonly Shown[]): Column<Shown>[] {
  const example = rows.find(({ shown = {} }) => Object.keys(shown).length > 0)?.shown ?? {};
  return Object.entries(example).flatMap(([formula, value]): Column<Shown>[] => {
    const head = formula.replace(/\s+/g, ' ');
    const heads = Array.isArray(value)
      ? states.map((name) => `${/\W/.test(head) ? `(${head})` : head}(${name})`)
      : [head];
    return [
      ...heads.map((own, s): Column<Shown> => [own, ({ shown }) => [shown?.[formula]].flat()[s]]),
      [`error(${head})`, ({ shownError }) => shownError?.[formula]],
    ];
  });
}

/** A run's trace: the gap, each state's value and the shown formulas at each sample. */
export function traceCsv({ states, trace }: AnyRunResult): string {
  type Sample = (typeof trace)[number];
  const fields = (['k', 'time', 'gap'] as const).map((name): Column<Sample> => [
    name,
    (sample) => sample[name],
  ]);
  const values = states.map((name, s): Column<Sample> => [`V(${name})`, ({ value }) => value[s]]);
  return csvOf<Sample>([...fields, ...values, ...shownColumns(states, trace)], trace);
}

/** A line for each row. One that has no answer has only the values that were varied. */
export function sweepCsv({ states, varied, rows }: SweepResult): string {
  const fields = [...varied, 'steps', 'time', 'gap', 'gapError'].map(
    (name): Column<(typeof rows)[number]> => [name, (row) => row[name]],
  );
  return csvOf([...fields, ...shownColumns(states, rows)], rows);
}

const DENSITY_HEAD = 'k,time,state,coordinate,action,density,optimal\n';

/** A line for each state, coordinate, sample and action. */
export function densityCsv(all: readonly MarginalDensities[]): string {
  const blocks = all.flatMap(({ state, coordinate, samples }) =>
    samples.map(({ k, time, action, density, optimal }) =>
      stringify(
        action.map((a, i) => [
          k,
          time,
          asText(state),
          coordinate,
          a,
          rounded(density[i], 7),
          rounded(optimal[i], 7),
        ]),
      ),
    ),
  );
  return DENSITY_HEAD + blocks.join('');
}

// A file is ours if it has our header, to which no column has been added, and then only numbers.
const SHOWN = String.raw`(?:,(?:[^"\n]|"[^"]*")*?"?error\([^\n]*\)"?)?`;
const NUMBERS = String.raw`\n[\d.,e+\n-]+$`;
const TRACE = new RegExp(String.raw`^k,time,gap(?:,V\([^,"\n]*\)|,"V\((?:[^"]|"")*\)")+${SHOWN}${NUMBERS}`);
const SWEEP = new RegExp(String.raw`^[^"\n]+,steps,time,gap,gapError${SHOWN}${NUMBERS}`);

const UPDATE = new RegExp(`(?<=^|,)(${UPDATES.join('|')})(?=,)`, 'gm');

export const TRACE_FILE: FileKind = { name: 'a trace', isOurs: (text) => TRACE.test(text) };
export const SWEEP_FILE: FileKind = {
  name: "a sweep's table",
  isOurs: (text) => SWEEP.test(text.replace(UPDATE, '')),
};
export const DENSITY_FILE: FileKind = {
  name: 'a table of densities',
  isOurs: (text) => text.startsWith(DENSITY_HEAD),
};
