import FFT from 'fft.js';
import type { Axis } from '../grid/grid.js';

/** A convolution along one axis, which overwrites a grid's values. */
export type Filter = (values: Float64Array) => void;

const workspaces = new Map<number, { fft: FFT; signal: Float64Array; spectrum: Float64Array }>();

const paddedSize = ({ count }: Axis): number => 2 ** Math.ceil(Math.log2(Math.max(count, 2)));

/** The even filter with a given gain at each frequency in [0, pi] radians a node. */
export function evenFilter(axis: Axis, gain: (frequency: number) => number): Filter {
  const size = paddedSize(axis);
  const gains = new Float64Array(size);
  for (let k = 0; k <= size / 2; k++) gains[k] = gains[(size - k) % size] = gain((2 * Math.PI * k) / size);
  const multiply = (spectrum: Float64Array): void => {
    for (let k = 0; k < spectrum.length; k++) spectrum[k] *= gains[k >> 1];
  };
  return (values) => transformLines(values, axis, multiply);
}

/** The spectral derivative along an axis, of values that vanish toward both its ends. */
export function derivative(values: Float64Array, axis: Axis): Float64Array {
  const size = paddedSize(axis);
  const result = values.slice();
  transformLines(result, axis, (spectrum) => {
    for (let k = 0; k < size; k++) {
      const wavenumber =
        2 * k === size ? 0 : (2 * Math.PI * (2 * k < size ? k : k - size)) / (size * axis.spacing);
      const real = spectrum[2 * k];
      spectrum[2 * k] = -wavenumber * spectrum[2 * k + 1];
      spectrum[2 * k + 1] = wavenumber * real;
    }
  });
  return result;
}

/** Edits the spectrum of every line along an axis, two lines at a time as the parts of one complex signal. */
function transformLines(values: Float64Array, axis: Axis, edit: (spectrum: Float64Array) => void): void {
  const { count, stride } = axis;
  const size = paddedSize(axis);
  let workspace = workspaces.get(size);
  if (!workspace) {
    workspace = {
      fft: new FFT(size),
      signal: new Float64Array(2 * size),
      spectrum: new Float64Array(2 * size),
    };
    workspaces.set(size, workspace);
  }
  const { fft, signal, spectrum } = workspace;
  const lines = values.length / count;
  const startOf = (line: number): number => Math.floor(line / stride) * stride * count + (line % stride);
  for (let line = 0; line < lines; line += 2) {
    const real = startOf(line);
    const imaginary = startOf(Math.min(line + 1, lines - 1));
    for (let j = 0; j < count; j++) {
      signal[2 * j] = values[real + j * stride];
      signal[2 * j + 1] = values[imaginary + j * stride];
    }
    signal.fill(0, 2 * count);
    fft.transform(spectrum, signal);
    edit(spectrum);
    fft.inverseTransform(signal, spectrum);
    for (let j = 0; j < count; j++) {
      values[imaginary + j * stride] = signal[2 * j + 1];
      values[real + j * stride] = signal[2 * j];
    }
  }
}
