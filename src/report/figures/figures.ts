// The figures of `--plot`.
import type { ScaleOptions } from '@observablehq/plot';
import { largest, smallest, spanOf } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import * as wide from '../../base/wide.js';
import type { MarginalDensities } from '../../engine/densities.js';
import type { AnyRunResult, Instant } from '../../engine/result.js';
import {
  abscissaName,
  abscissaOf,
  changingNames,
  clearOf,
  clearValue,
  rowValue,
} from '../../engine/sweep/orders.js';
import type { Outcome, Row, SweepResult } from '../../engine/sweep/result.js';
import type { Update } from '../../problem/algorithm.js';
import { algorithmText } from '../algorithm.js';
import { linearAxis, numberLabel, tightLogAxis } from '../html/axes.js';
import { gapSeries, isCounted } from '../html/gap-plot.js';
import { COLOURS, DASHES, type Series } from '../html/plot.js';
import { thinned } from '../run.js';

export interface Figure {
  readonly title: string;
  readonly series: readonly Series[];
  readonly x: ScaleOptions;
  readonly y: ScaleOptions;
}

/** Series whose points are still in their own units. */
type Curve = Omit<Series, 'points'> & { readonly points: readonly (readonly [wide.Wide, wide.Wide])[] };

const PALETTE = [COLOURS.measured, COLOURS.paper, COLOURS.sharpened, '#a05fc9', COLOURS.neutral];
const LINES = Object.keys(DASHES) as (keyof typeof DASHES)[];
const MOST = { intervals: 400, states: 6 };
const STEP = 'step k';
const GREEK = { eta: 'η', gamma: 'γ', tau: 'τ', beta: 'β' };

const styleOf = (i: number): Pick<Series, 'colour' | 'line'> => ({
  colour: PALETTE[i % PALETTE.length],
  line: LINES[i % LINES.length],
});

const inGreek = (text: string): string =>
  text.replace(/\b(eta|gamma|tau|beta)\b/g, (word) => GREEK[word as keyof typeof GREEK]).replaceAll('-', '−');

const settingOf = (row: Row, names: readonly string[]): string =>
  names
    .map((name) =>
      name === 'update'
        ? algorithmText({ update: row.update as Update })
        : `${inGreek(name).replace('−', ' ')} = ${numberLabel(wide.fromJson(row[name]), 5)}`,
    )
    .join(', ');

const isNumber = (x: wide.Wide): boolean => typeof x !== 'number' || Number.isFinite(x);

/**
 * Leaves out the points that are not numbers. Where its values are all positive, an axis is logarithmic: both axes of a
 * trend against a parameter, and otherwise the y axis if it spans a decade.
 */
function figureOf(curves: readonly Curve[], labels: { x: string; y: string }, isTrend: boolean): Figure {
  const drawn = curves
    .map((curve) => ({ ...curve, points: curve.points.filter((point) => point.every(isNumber)) }))
    .filter(({ points }) => points.length > 0);
  if (drawn.length === 0)
    throw new UnresolvedError(
      'there is nothing to plot: every value is absent, or lost in its numerical error.',
    );
  const [x, y] = [labels.x, labels.y].map((label, c) => {
    const values = drawn.flatMap(({ points }) => points.map((point) => point[c]));
    const logs = values.map(wide.log10);
    const isPositive = values.every((value) => wide.sign(value) > 0);
    if (isPositive && (isTrend || (c === 1 && spanOf(logs) > 1)))
      return { place: wide.log10, axis: tightLogAxis(label, logs) };
    const axis = linearAxis(label, values.map(wide.toNumber), label === STEP);
    return { place: wide.toNumber, axis: { ...axis, grid: c === 1, inset: c === 1 || isTrend ? 8 : 0 } };
  });
  const series = drawn.map((curve) => ({
    ...curve,
    line: curve.points.length === 1 ? 'dots' : curve.line,
    points: curve.points.map(([a, b]) => [x.place(a), y.place(b)] as const),
  }));
  return { title: `WPG: ${labels.y}, against ${labels.x}`, series, x: x.axis, y: y.axis };
}

function clockOf(mode: string, ends: readonly Instant[]): { label: string; of(at: Instant): wide.Wide } {
  if (ends.every(({ k }) => isCounted(k))) return { label: STEP, of: ({ k }) => Number(k) };
  return {
    label: mode === 'flow' ? 'time t' : 'time t, the sum of the steps',
    of: ({ time }) => wide.fromJson(time),
  };
}

const labelOf = (quantity: string): string => (quantity === 'gap' ? 'gap, max(V* − V)' : quantity);

/** The gap beside the theorems' bounds, or a shown formula with a curve for each state. */
export function runFigure(run: AnyRunResult, quantity: string): Figure {
  const { mode, states } = run;
  const trace = thinned<AnyRunResult['trace'][number]>(run.trace, MOST.intervals);
  const clock = clockOf(mode, trace);
  const labels = { x: clock.label, y: labelOf(quantity) };
  if (quantity === 'gap') {
    const points = trace.map(
      (at) => [clock.of(at), clearValue({ gapError: run.gapError, ...at }, 'gap')] as const,
    );
    const bounds = gapSeries(run)
      .slice(1)
      .map((own) => ({
        ...own,
        points: own.points.map(([x, power]) => [x, wide.fromLog10(power)] as const),
      }));
    return figureOf([{ name: 'measured', ...styleOf(0), points }, ...bounds], labels, false);
  }
  const isByState = Array.isArray(trace[0].shown?.[quantity]);
  const drawn = isByState ? thinned([...states.keys()], MOST.states - 1) : [0];
  const curves = drawn.map((s, i): Curve => ({
    name: isByState ? states[s] : quantity,
    ...styleOf(i),
    points: trace.map((at) => [
      clock.of(at),
      clearOf([at.shown?.[quantity]].flat()[s], at.shownError?.[quantity]),
    ]),
  }));
  return figureOf(curves, labels, false);
}

/** The largest size over the states stands for a formula that has a value in each. */
function sweepLabel({ mode, until, rows }: SweepResult, quantity: string): string {
  if (quantity === 'steps' || quantity === 'time')
    return `${quantity} to a gap of ${numberLabel(until ?? NaN)}`;
  if (quantity === 'gap' && mode === 'limit') return 'bias: the gap as k → ∞';
  return rows.some(({ shown }) => Array.isArray(shown?.[quantity]))
    ? `${quantity}, largest state`
    : labelOf(quantity);
}

/** One curve along k for each row. */
function tracesFigure(result: SweepResult, quantity: string): Figure {
  const { mode, rows, varied } = result;
  const clock = clockOf(
    mode,
    rows.flatMap(({ trace }) => trace.slice(-1)),
  );
  const curves = rows.map((row, i): Curve => ({
    name: settingOf(row, varied),
    ...styleOf(i),
    points: thinned<Outcome['trace'][number]>(row.trace, MOST.intervals).map((at) => [
      clock.of(at),
      clearValue(at, quantity),
    ]),
  }));
  const y = sweepLabel(result, quantity);
  return figureOf(curves, { x: clock.label, y }, false);
}

/** Against the first name that changes: the points and their fit, or a curve for each setting of the other names. */
function trendFigure(result: SweepResult, quantity: string): Figure {
  const { rows, varied, fits } = result;
  const changing = changingNames(result);
  const name = [...changing, ...varied].find((own) => own !== 'update') ?? varied[0];
  const others = changing.filter((own) => own !== name);
  const sorted = rows.toSorted((a, b) => wide.compare(abscissaOf(a, name), abscissaOf(b, name)));
  const settings = [...new Set(rows.map((row) => settingOf(row, others)))];
  const curves = settings.map((setting, i): Curve => ({
    ...(others.length > 0
      ? { name: setting, ...styleOf(i), isMarked: true }
      : { name: 'measured', colour: COLOURS.measured, line: 'dots' }),
    points: sorted.flatMap((row) =>
      settingOf(row, others) === setting ? [[abscissaOf(row, name), rowValue(row, quantity)] as const] : [],
    ),
  }));
  const clear = curves[0].points.filter((point) => point.every(isNumber));
  if (Object.hasOwn(fits, quantity) && clear.flat().every((x) => wide.sign(x) > 0)) {
    const { order, intercept } = fits[quantity];
    const points = clear.map(([x]) => [x, wide.fromLog10(intercept + order * wide.log10(x))] as const);
    curves.push({
      name: inGreek(`fit, slope ${order.toFixed(2)}`),
      colour: COLOURS.paper,
      line: 'dashed',
      points,
    });
  }
  const labels = {
    x: name === 'eta' ? 'step size η' : inGreek(abscissaName(name)),
    y: sweepLabel(result, quantity),
  };
  return figureOf(curves, labels, true);
}

export function sweepFigure(result: SweepResult, quantity: string): Figure {
  const isLength = quantity === 'steps' || quantity === 'time';
  if (isLength && result.varied.join() === 'update') return tracesFigure(result, 'gap');
  const isTrend = result.mode === 'limit' || isLength;
  return (isTrend ? trendFigure : tracesFigure)(result, quantity);
}

/** Most of the change comes early, so the samples that are drawn lie closer together there. */
const DENSITY_SHARES = [0, 0.05, 0.15, 0.4, 1];
/** The axis of actions ends where every density is below this share of its peak. */
const VISIBLE = 2e-3;
/** A narrow start is cut off at this many times the next highest peak, so that it does not flatten the rest. */
const TALLEST_START = 2.5;

export function densityFigure({ state, coordinate, samples }: MarginalDensities): Figure {
  const drawn = [...new Set(DENSITY_SHARES.map((share) => samples[Math.ceil(share * (samples.length - 1))]))];
  const isSteps = drawn.every(({ k }) => isCounted(k));
  const last = drawn[drawn.length - 1];
  const curves = [
    { name: 'π*', colour: COLOURS.neutral, line: 'area' as const, ...last, density: last.optimal },
    ...drawn.map((sample, i) => ({
      name: isSteps ? `k = ${sample.k}` : `t = ${numberLabel(wide.fromJson(sample.time), 3)}`,
      ...styleOf(drawn.length - 1 - i),
      ...sample,
    })),
  ];
  const seen = curves.flatMap(({ action, density }) => {
    const least = VISIBLE * largest(density);
    return action.filter((_, i) => density[i] > least);
  });
  const [from, to] = [smallest(seen), largest(seen)];
  const peaks = curves.map(({ density }) => largest(density));
  const top = 1.05 * Math.min(largest(peaks), TALLEST_START * largest(peaks.toSpliced(1, 1)));
  const series = curves.map(({ name, colour, line, action, density }) => ({
    name,
    colour,
    line,
    points: action.flatMap((a, i) => (a >= from && a <= to ? [[a, density[i]] as const] : [])),
  }));
  return {
    title: `The policy's density in state ${state} along a run`,
    series,
    x: linearAxis(`action ${coordinate}`, seen),
    y: { ...linearAxis(`density in state ${state}`, []), domain: [0, top], clamp: true },
  };
}
