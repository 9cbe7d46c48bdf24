import type { Markish, PlotOptions } from '@observablehq/plot';
import { lazy } from '../../base/lazy.js';
import { visible } from '../text.js';
import { logAxis } from './axes.js';
import { loadLinkedom, loadPlot } from './libraries.js';
import { Markup, markup, type Content } from './markup.js';

/** Each has a contrast of 3 to 1 or more against white, and against the usual dark backgrounds. */
export const COLOURS = {
  measured: '#2f81d6',
  paper: '#cf6a17',
  sharpened: '#1a9a80',
  instance: '#a463d6',
  neutral: '#7a828c',
};

/** A phone's width, so that labels are legible there without scaling. */
const WIDTH = 400;
export const FONT_SIZE = 12;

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

export interface Series {
  readonly name: string;
  readonly colour: string;
  /** A line's dashes, dots alone, or a shaded area. */
  readonly line: keyof typeof DASHES | 'dots' | 'area';
  /** Whether a line also has a dot at each point. */
  readonly isMarked?: boolean;
  readonly points: readonly (readonly [x: number, y: number])[];
}

export const DASHES = {
  solid: 'none',
  dashed: '6 4',
  dotted: '0.5 3.5',
  dashDot: '8 4 0.5 4',
  long: '13 5',
  short: '2.5 4',
};

const STROKE = 1.7;
const SHADE = 0.3;
const DOT = 3.2;
const MARGIN = { left: 64, right: 22 };
/** An entry of the legend: its height, and the length of its sample. */
const KEY = { height: 17, sample: 26 };
const LONGEST_LABEL = 42;

function marksOf({ colour, line, isMarked, points }: Series): Markish[] {
  const Plot = loadPlot();
  if (line === 'area') return [Plot.areaY(points, { x: '0', y: '1', fill: colour, fillOpacity: SHADE })];
  const dots = Plot.dot(points, { fill: colour, r: DOT });
  if (line === 'dots') return [dots];
  return [
    Plot.line(points, { stroke: colour, strokeWidth: STROKE, strokeDasharray: DASHES[line] }),
    isMarked ? dots : null,
  ];
}

function sampleOf({ colour, line, isMarked }: Series): Content {
  if (line === 'area')
    return markup`<rect y="-5" width="${KEY.sample}" height="10" fill="${colour}" fill-opacity="${SHADE}"></rect>`;
  return [
    line !== 'dots' &&
      markup`<line x2="${KEY.sample}" stroke="${colour}" stroke-width="${STROKE}" stroke-linecap="round" stroke-dasharray="${DASHES[line]}"></line>`,
    (line === 'dots' || isMarked) &&
      markup`<circle cx="${KEY.sample / 2}" r="${DOT}" fill="${colour}"></circle>`,
  ];
}

function shortened(text: string): string {
  const letters = [...visible(text)];
  return letters.slice(0, LONGEST_LABEL).join('') + (letters.length > LONGEST_LABEL ? '…' : '');
}

/** An estimate, since no browser measures it: letters and digits are wide, and spaces and signs narrow. */
const widthOf = (text: string): number =>
  Math.ceil(FONT_SIZE * (0.4 * text.length + 0.24 * text.replace(/[^\p{L}\p{N}]/gu, '').length));

/** In rows above the frame, where it hides no data. */
function legendOf(all: readonly Series[], width: number): { legend: Markup; height: number } {
  let [x, y] = [MARGIN.left, KEY.height / 2 + 2];
  const entries = all.map((series) => {
    const name = shortened(series.name);
    const length = KEY.sample + 5 + widthOf(name);
    if (x > MARGIN.left && x + length > width - MARGIN.right / 2) [x, y] = [MARGIN.left, y + KEY.height];
    const entry = markup`<g transform="translate(${x},${y})">${sampleOf(series)}<text x="${KEY.sample + 5}" y="0.32em">${name}</text></g>`;
    x += length + 10;
    return entry;
  });
  return {
    legend: markup`<g aria-label="legend" text-anchor="start">${entries}</g>`,
    height: y + KEY.height,
  };
}

/** Some series and their legend. Lines differ in their dashes as well as their colour, for print. */
export function seriesPlot(
  description: string,
  all: readonly Series[],
  { width = WIDTH, x, y, style }: Pick<PlotOptions, 'width' | 'x' | 'y'> & { style?: object },
): Markup {
  const { legend, height } = legendOf(all, width);
  const centred = { labelAnchor: 'center', labelArrow: 'none' } as const;
  const { source } = plot(description, {
    width,
    height: height + 240,
    marginTop: height,
    marginBottom: 42,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    style,
    x: { ...centred, ...x },
    y: { ...centred, ...y, label: shortened(y?.label ?? '') },
    marks: [loadPlot().frame({ strokeWidth: 0.8 }), ...all.flatMap(marksOf)],
  });
  return new Markup(source.replace(/<\/svg>$/, (end) => legend.source + end));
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
