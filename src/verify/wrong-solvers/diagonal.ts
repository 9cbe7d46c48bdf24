import FFT from 'fft.js';
import type { Axis } from '../../engine/grid/axis.js';

/** Rows of complex numbers, each a real part and then an imaginary one. */
type Square = Float64Array[];

/** Room beyond the grid, so that mass which leaves it does not wrap around. */
const PADDING = 1.2;

function squareOf(n: number): Square {
  return Array.from({ length: n }, () => new Float64Array(2 * n));
}

/** Transforms each row into a column. Done twice, that is the transform in two dimensions. */
function rowsToColumns(rows: Square, transform: (out: Float64Array, row: Float64Array) => void): Square {
  const columns = squareOf(rows.length);
  const out = new Float64Array(2 * rows.length);
  rows.forEach((row, i) => {
    transform(out, row);
    for (let j = 0; j < rows.length; j++) {
      columns[j][2 * i] = out[2 * j];
      columns[j][2 * i + 1] = out[2 * j + 1];
    }
  });
  return columns;
}

/**
 * The masses of A + sqrt(variance) (xi, xi) on a grid with two axes. That noise multiplies the spectrum by
 * exp(-variance (w1 + w2)^2/2).
 */
export function withDiagonalNoise(mass: Float64Array, axes: readonly Axis[], variance: number): Float64Array {
  const [first, second] = axes;
  const n = 2 ** Math.ceil(Math.log2(PADDING * Math.max(first.count, second.count)));
  const fft = new FFT(n);
  const [forward, backward] = [fft.transform.bind(fft), fft.inverseTransform.bind(fft)];
  const frequency = (j: number, { spacing }: Axis): number =>
    (2 * Math.PI * (j < n / 2 ? j : j - n)) / (n * spacing);

  const padded = squareOf(n);
  mass.forEach((m, node) => (padded[Math.floor(node / first.stride)][2 * (node % first.stride)] = m));
  const spectrum = rowsToColumns(rowsToColumns(padded, forward), forward);
  spectrum.forEach((row, i) => {
    for (let j = 0; j < n; j++) {
      const gain = Math.exp((-variance * (frequency(i, first) + frequency(j, second)) ** 2) / 2);
      row[2 * j] *= gain;
      row[2 * j + 1] *= gain;
    }
  });
  const noised = rowsToColumns(rowsToColumns(spectrum, backward), backward);
  return mass.map((_, node) => noised[Math.floor(node / first.stride)][2 * (node % first.stride)]);
}
