// How a sweep's quantities grow with the parameter that it varies.
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Shown } from '../result.js';
import type { Fit, Outcome, Row, SweepResult } from './result.js';

type Point = readonly [x: number, y: number];

/** A value is lost in its numerical error unless it is this many times as large. */
const CLEARANCE = 10;

/** For gamma, bounds are stated as powers of the effective horizon. */
export const abscissaName = (name: string): string => (name === 'gamma' ? '1/(1 - gamma)' : name);

export function abscissaOf(row: Row, name: string): Wide {
  return name === 'gamma' ? 1 / (1 - Number(row.gamma)) : wide.fromJson(row[name]);
}

/** The varied names that take more than one value. */
export const changingNames = ({ rows, varied }: Pick<SweepResult, 'rows' | 'varied'>): string[] =>
  varied.filter((name) => rows.some((row) => row[name] !== rows[0][name]));

/** The value, or NaN if it is absent or lost in its error. Of values by state, it is the one of largest size. */
export function clearOf(
  given: NonNullable<Shown['shown']>[string] | undefined,
  error?: wide.WideJson | null,
): Wide {
  const values = [given].flat().map((x) => wide.fromJson(x ?? NaN));
  const size = wide.max(...values.map(wide.abs));
  if (!(wide.compare(size, wide.mul(CLEARANCE, wide.fromJson(error ?? NaN))) > 0)) return NaN;
  return values.find((x) => wide.compare(wide.abs(x), size) === 0) ?? NaN;
}

/** The same for the gap, or for a shown formula. */
export function clearValue(
  { gap, gapError, shown, shownError }: Shown & Pick<Outcome, 'gap' | 'gapError'>,
  quantity: string,
): Wide {
  return quantity === 'gap' ? clearOf(gap, gapError) : clearOf(shown?.[quantity], shownError?.[quantity]);
}

/** A row also has its steps and its time. One that missed the gap asked for does not compare with the others. */
export function rowValue(row: Row, quantity: string): Wide {
  if (row.unreached) return NaN;
  return quantity === 'steps' || quantity === 'time'
    ? wide.fromJson(row[quantity] ?? NaN)
    : clearValue(row, quantity);
}

/** By least squares, to the rows with a positive abscissa and a clear value, unless those values change sign. */
export function fitOrder(rows: readonly Row[], name: string, quantity: string): Fit | undefined {
  const logsOf = (row: Row): Point => [
    wide.log10(abscissaOf(row, name)),
    wide.log10(wide.abs(rowValue(row, quantity))),
  ];
  const used = rows.filter((row) => logsOf(row).every(Number.isFinite));
  const signs = new Set(used.map((row) => wide.sign(rowValue(row, quantity))));
  const points = used.map(logsOf).sort(([x], [other]) => x - other);
  if (points.length < 2 || signs.size > 1) return undefined;

  const mean = (of: (point: Point) => number): number =>
    points.reduce((total, point) => total + of(point), 0) / points.length;
  const [meanX, meanY] = [mean(([x]) => x), mean(([, y]) => y)];
  const order = mean(([x, y]) => (x - meanX) * (y - meanY)) / mean(([x]) => (x - meanX) ** 2);
  const slopes = points.slice(1).map(([x, y], i) => (y - points[i][1]) / (x - points[i][0]));
  if (!slopes.every(Number.isFinite)) return undefined;
  return {
    order,
    intercept: meanY - order * meanX,
    slopes: [Math.min(...slopes), Math.max(...slopes)],
    points: points.length,
  };
}

/** What a sweep asks of each run. */
export function mainQuantity({ mode, until }: Pick<SweepResult, 'mode' | 'until'>): string {
  return until === null ? 'gap' : mode === 'flow' ? 'time' : 'steps';
}
