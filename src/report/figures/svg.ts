import type { FileKind } from '../../base/write.js';
import { SUPERSCRIPTS } from '../html/axes.js';
import { markup } from '../html/markup.js';
import { FONT_SIZE, seriesPlot } from '../html/plot.js';
import { visible } from '../text.js';
import type { Figure } from './figures.js';

const OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Written by wpg. -->\n<svg xmlns=';

export const FIGURE_FILE: FileKind = { name: 'a figure', isOurs: (text) => text.startsWith(OPENING) };

/** One column of a two-column paper. The labels are then about 7.5 points. */
const MILLIMETRES = 88;
const EXPONENT = new RegExp(`([${SUPERSCRIPTS}]+)([^<${SUPERSCRIPTS}]*)`, 'g');

/** Few fonts have all the superscript digits, so an exponent is set in small ordinary ones. */
function withExponents(text: string): string {
  return text.replace(EXPONENT, (_, exponent: string, rest: string) => {
    const digits = [...exponent].map((digit) => '0123456789−'[SUPERSCRIPTS.indexOf(digit)]).join('');
    return `<tspan dy="-5" font-size="${0.75 * FONT_SIZE}">${digits}</tspan>${rest && `<tspan dy="5">${rest}</tspan>`}`;
  });
}

/** A file of its own: black on white, with no style sheet. */
export function figureSvg({ title, series, ...axes }: Figure): string {
  const { source } = seriesPlot('', series, axes);
  const [, width, height] = (/viewBox="0 0 (\S+) (\S+)"/.exec(source) ?? []).map(Number);
  const size = `width="${MILLIMETRES}mm" height="${((MILLIMETRES * height) / width).toFixed(1)}mm" viewBox="0 0 ${width} ${height}"`;
  const type = `font-family="Helvetica, Arial, sans-serif" font-size="${FONT_SIZE}" text-anchor="middle"`;
  const body = source
    .slice(source.indexOf('</style>') + '</style>'.length)
    .replaceAll('="currentColor"', '="black"')
    .replace(/(?<=>)[^<]+/g, withExponents);
  return visible(
    `${OPENING}"http://www.w3.org/2000/svg" ${size} ${type} role="img">${markup`<title>${title}</title>`.source}` +
      `<rect width="${width}" height="${height}" fill="white"/>${body}\n`,
  );
}
