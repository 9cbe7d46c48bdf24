import type { PlotOptions, ScaleOptions } from '@observablehq/plot';
import { rounded } from '../../base/digits.js';
import { lazy } from '../../base/lazy.js';
import { loadLinkedom, loadPlot } from './libraries.js';
import { Markup } from './markup.js';

/** Each has a contrast of 3 to 1 or more against white, and against the usual dark backgrounds. */
export const COLOURS = { measured: '#2f81d6', paper: '#cf6a17', sharpened: '#1a9a80', neutral: '#7a828c' };

/** A phone's width, so that labels are legible there without scaling. */
const WIDTH = 400;
const FONT_SIZE = 12;

const page = lazy(() => loadLinkedom().parseHTML('<html></html>'));

/** A static SVG element. `description` is for screen readers. */
export function plot(description: string, { style, ...options }: PlotOptions & { style?: object }): Markup {
  const svg = loadPlot().plot({
    document: page().document,
    width: WIDTH,
    height: 260,
    marginBottom: 38,
    ariaLabel: description,
    style: { fontSize: `${FONT_SIZE}px`, ...style },
    ...options,
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('role', 'img');
  for (const element of svg.querySelectorAll('rect, circle, line, text')) {
    for (const { name, value } of [...element.attributes])
      element.setAttribute(name, value.replace(/(\.\d\d)\d+/g, '$1'));
  }
  return new Markup(svg.outerHTML);
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function powerOfTen(exponent: number): string {
  if (Math.abs(exponent) <= 2) return String(rounded(10 ** exponent, 2));
  const digits = [...String(Math.round(exponent))].map((digit) => SUPERSCRIPTS[Number(digit)] ?? '⁻');
  return `10${digits.join('')}`;
}

/** An axis for values that are given by their logarithms, which reach far beyond the range of a double. */
export function logAxis(label: string, logarithms: readonly number[]): ScaleOptions {
  const low = Math.floor(Math.min(...logarithms));
  const high = Math.max(low + 1, Math.ceil(Math.max(...logarithms)));
  return { label, domain: [low, high], ticks: Math.min(5, high - low), tickFormat: powerOfTen, grid: true };
}

export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly line: keyof typeof LINES;
  readonly points: readonly (readonly [x: number, y: number])[];
}

const LINES = {
  solid: { dashes: undefined, key: '━' },
  dashed: { dashes: '7 4', key: '‒ ‒' },
  dotted: { dashes: '1 4', key: '···' },
  dots: { dashes: undefined, key: '●' },
};

/** Some series, with their names in a row above the frame. Lines differ in their dashes too, for print. */
export function seriesPlot(description: string, all: readonly Series[], options: PlotOptions): Markup {
  const Plot = loadPlot();
  const keys = all.map(({ name, line }) => `${LINES[line].key} ${name}`);
  const marks = all.flatMap(({ colour, line, points }, i) => [
    line === 'dots'
      ? Plot.dot(points, { fill: colour, r: 4 })
      : Plot.line(points, { stroke: colour, strokeWidth: 2, strokeDasharray: LINES[line].dashes }),
    Plot.text([keys[i]], {
      frameAnchor: 'top-left',
      dx: keys.slice(0, i).reduce((total, key) => total + 0.53 * FONT_SIZE * key.length + 22, 0),
      dy: -22,
      fill: colour,
    }),
  ]);
  return plot(description, {
    marginTop: 44,
    marginLeft: 46,
    ...options,
    style: options.style as object,
    marks,
  });
}

export interface Bar {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly colour: string;
  readonly text: string;
}

/** Horizontal bars on a scale of powers of ten, each with its name and figure above it. */
export function logBars(description: string, label: string, bars: readonly Bar[]): Markup {
  const Plot = loadPlot();
  const y = (_: Bar, i: number): number => i;
  const ends = bars.flatMap(({ from, to }) => [from, to]);
  return plot(description, {
    height: 50 + 42 * bars.length,
    marginTop: 10,
    marginLeft: 12,
    marginRight: 24,
    x: logAxis(label, ends),
    y: { type: 'band', axis: null, paddingInner: 0.66, paddingOuter: 0.4, align: 0.8 },
    marks: [
      Plot.barX(bars, { y, x1: 'from', x2: 'to', fill: 'colour', stroke: 'colour' }),
      Plot.text(bars, {
        y,
        text: ({ name, text }: Bar) => `${name}: ${text}`,
        frameAnchor: 'left',
        dx: 3,
        dy: -17,
      }),
    ],
  });
}
