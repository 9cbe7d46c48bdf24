// Axes, and the numbers on them.
import type { ScaleOptions } from '@observablehq/plot';
import { largest, smallest } from '../../base/arrays.js';
import * as wide from '../../base/wide.js';

export const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻';

const raised = (exponent: string): string =>
  [...exponent].map((digit) => SUPERSCRIPTS['0123456789-'.indexOf(digit)]).join('');

/** With a true minus sign, and a power of ten in place of an e. */
export function numberLabel(x: wide.Wide, digits = 6): string {
  const [mantissa, exponent] = wide.format(x, digits).split('e');
  const factor = mantissa.replace('-', '−');
  return exponent === undefined ? factor : `${factor === '1' ? '' : `${factor}×`}10${raised(exponent)}`;
}

const powerOfTen = (exponent: number): string => `10${raised(String(Math.round(exponent)))}`;

/** An axis of whole decades, for values that are given by their logarithms: they reach far beyond the range of a double. */
export function logAxis(label: string, logarithms: readonly number[]): ScaleOptions {
  const low = Math.floor(smallest(logarithms));
  const high = Math.max(low + 1, Math.ceil(largest(logarithms)));
  return { label, domain: [low, high], ticks: Math.min(5, high - low), tickFormat: powerOfTen, grid: true };
}

/** The same, but only as long as the values need. A short one has ticks between the powers of ten. */
export function tightLogAxis(label: string, logarithms: readonly number[]): ScaleOptions {
  const [least, most] = [smallest(logarithms), largest(logarithms)];
  const margin = Math.max(0.05 * (most - least), (0.4 - (most - least)) / 2);
  const domain = [least - margin, most + margin];
  if (most - least > 2) return { ...logAxis(label, logarithms), domain };
  const ticksAt = (mantissas: number[]): number[] =>
    [0, 1, 2, 3]
      .flatMap((decade) => mantissas.map((m) => Math.floor(domain[0]) + decade + Math.log10(m)))
      .filter((tick) => tick >= domain[0] && tick <= domain[1]);
  const sparse = ticksAt([1, 2, 5]);
  const ticks = sparse.length < 3 ? ticksAt([1, 1.5, 2, 3, 5, 7]) : sparse;
  return { label, domain, ticks, tickFormat: (x: number) => numberLabel(wide.fromLog10(x), 2), grid: true };
}

/** `isWhole` keeps ticks from falling between whole numbers. */
export function linearAxis(label: string, values: readonly number[], isWhole = false): ScaleOptions {
  const ticks = isWhole ? Math.min(5, largest(values)) : 5;
  return { label, ticks, tickFormat: (x: number) => numberLabel(x) };
}
