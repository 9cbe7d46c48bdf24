import * as wide from '../../base/wide.js';
import type { AnyRunResult } from '../../engine/result.js';
import { thinned } from '../run.js';
import { logAxis } from './axes.js';
import type { Markup } from './markup.js';
import { COLOURS, seriesPlot, type Series } from './plot.js';

const MOST_INTERVALS = 200;
const MOST_COUNTED = 1e5;

export function boundName({ mode }: AnyRunResult, theorem: 'paper' | 'sharpened'): string {
  if (theorem === 'sharpened') return 'sharpened';
  return mode === 'flow' ? "the paper's bound" : 'bound (46)';
}

/** Steps while they can be counted; for the flow, or a tiny eta, time. */
export const isCounted = (steps: wide.WideJson | null): boolean =>
  typeof steps === 'number' && steps < MOST_COUNTED;

/** The measured gap, and then each bound that applies. */
export function gapSeries(run: AnyRunResult): Series[] {
  const { trace, bounds, gapError } = run;
  const moments = thinned<(typeof trace)[number]>(trace, MOST_INTERVALS);
  const along = (value: (moment: (typeof trace)[number]) => wide.Wide): Series['points'] =>
    moments
      .map(
        (moment) =>
          [Number(isCounted(run.steps) ? moment.k : moment.time), wide.log10(value(moment))] as const,
      )
      .filter((point) => point.every(Number.isFinite));
  const error = wide.fromJson(gapError ?? 0);
  const E_0 = trace[0]?.gap ?? NaN;

  const gaps = along((moment) =>
    wide.max(moment.gap ?? NaN, ('gapError' in moment ? moment.gapError : null) ?? error),
  );
  if (gaps.length < 2) return [];
  const boundSeries = bounds.flatMap(({ theorem, rate, bias }): Series[] => {
    if (bias === null) return [];
    const points = along(({ time }) => {
      const decay = wide.exp(wide.neg(wide.mul(wide.fromJson(rate), wide.fromJson(time))));
      return wide.max(wide.add(wide.mul(decay, E_0), wide.fromJson(bias)), error);
    });
    const line = theorem === 'paper' ? 'dashed' : 'dotted';
    return [{ name: boundName(run, theorem), colour: COLOURS[theorem], line, points }];
  });
  return [{ name: 'measured', colour: COLOURS.measured, line: 'solid', points: gaps }, ...boundSeries];
}

/** The gap against the theorems' bounds on it. Nothing is drawn below the numerical error. */
export function gapPlot(
  run: AnyRunResult,
  options: { width?: number; style?: object } = {},
): Markup | undefined {
  const series = gapSeries(run);
  if (series.length === 0) return undefined;
  const logarithms = series.flatMap(({ points }) => points.map(([, y]) => y));
  return seriesPlot('The gap to the optimal value over time, on a logarithmic scale', series, {
    x: {
      label: isCounted(run.steps) ? 'step k' : run.mode === 'flow' ? 'time t' : 'time ηk',
      ticks: Math.min(6, run.trace.length - 1),
      tickFormat: (x: number) => wide.format(x),
    },
    y: logAxis(run.mode === 'flow' ? 'gap E(t)' : 'gap Eₖ', logarithms),
    ...options,
  });
}

/** The same plot as a file of its own, for a light or a dark page. */
export function gapSvg(run: AnyRunResult): string | undefined {
  return gapPlot(run, { width: 560, style: { color: COLOURS.neutral } })?.source;
}
