import FFT from 'fft.js';
import type { Axis } from '../grid/axis.js';

/** A convolution along one axis, which overwrites a grid's values. */
export type Filter = (values: Float64Array) => void;

/** The factor by which a filter multiplies each frequency in [0, pi] radians a node. */
export type Gain = (frequency: number) => number;

/**
 * An FFT with its buffers. A real line of 2 * half values is transformed as `half` complex ones: the even nodes plus
 * i times the odd.
 */
export interface Fourier {
  readonly half: number;
  readonly fft: FFT;
  readonly signal: Float64Array;
  readonly spectrum: Float64Array;
  /** The frequencies from 0 to pi, in radians a node, with their cosines and sines. */
  readonly frequencies: Float64Array;
  readonly cos: Float64Array;
  readonly sin: Float64Array;
}

/** The length of the complex transform for the lines along an axis: a power of 2. */
export const transformLength = ({ count }: Axis): number => 1 << (31 - Math.clz32(Math.max(count, 4) - 1));

export function fourierOfLength(half: number): Fourier {
  const [frequencies, cos, sin] = [
    new Float64Array(half + 1),
    new Float64Array(half + 1),
    new Float64Array(half + 1),
  ];
  for (let k = 0; k <= half; k++) {
    frequencies[k] = (Math.PI * k) / half;
    cos[k] = Math.cos(frequencies[k]);
    sin[k] = Math.sin(frequencies[k]);
  }
  const [signal, spectrum] = [new Float64Array(2 * half), new Float64Array(2 * half)];
  return { half, fft: new FFT(half), signal, spectrum, frequencies, cos, sin };
}

/** The even filter with a given gain. */
export function evenFilter(axis: Axis, gain: Gain, fourier = fourierOfLength(transformLength(axis))): Filter {
  const gains = new Float64Array(fourier.half + 1);
  for (let k = 0; k < gains.length; k++) gains[k] = gain(fourier.frequencies[k]);
  return (values) => filterLines(values, axis, fourier, gains, false);
}

/** The spectral derivative along an axis, of values that vanish toward both its ends. */
export function derivative(values: Float64Array, axis: Axis): Float64Array {
  const fourier = fourierOfLength(transformLength(axis));
  const wavenumbers = fourier.frequencies.map((frequency, k) =>
    k < fourier.half ? frequency / axis.spacing : 0,
  );
  const result = values.slice();
  filterLines(result, axis, fourier, wavenumbers, true);
  return result;
}

/** Multiplies the spectrum of every line along an axis by some gains, and by i if the filter is odd. */
function filterLines(
  values: Float64Array,
  { count, stride }: Axis,
  fourier: Fourier,
  gains: Float64Array,
  odd: boolean,
): void {
  const { signal } = fourier;
  if (count === signal.length && values.length === count) return filterLine(values, fourier, gains, odd);
  for (let block = 0; block < values.length; block += count * stride) {
    for (let start = block; start < block + stride; start++) {
      for (let j = 0; j < count; j++) signal[j] = values[start + j * stride];
      for (let j = count; j < signal.length; j++) signal[j] = 0;
      filterLine(signal, fourier, gains, odd);
      for (let j = 0; j < count; j++) values[start + j * stride] = signal[j];
    }
  }
}

/** In place, for a line that fills the transform. */
function filterLine(line: Float64Array, fourier: Fourier, gains: Float64Array, odd: boolean): void {
  fourier.fft.transform(fourier.spectrum, line);
  applyGains(fourier, gains, odd);
  fourier.fft.transform(line, fourier.spectrum);
}

/**
 * Separates the real line's spectrum at k and at half - k, applies the gains, and packs the two again. They are
 * stored swapped and scaled, so that a second forward transform inverts the first.
 */
function applyGains({ half, spectrum, cos, sin }: Fourier, gains: Float64Array, odd: boolean): void {
  const share = 1 / (4 * half);
  for (let k = 0; 2 * k <= half; k++) {
    const i = 2 * k,
      j = 2 * ((half - k) & (half - 1));
    const evenRe = spectrum[i] + spectrum[j],
      evenIm = spectrum[i + 1] - spectrum[j + 1];
    const re = spectrum[i + 1] + spectrum[j + 1],
      im = spectrum[j] - spectrum[i];
    const oddRe = cos[k] * re + sin[k] * im,
      oddIm = cos[k] * im - sin[k] * re;
    // The spectrum at k, and at k + half, which is the conjugate of that at half - k.
    const low = share * gains[k],
      high = share * gains[half - k];
    const lowRe = low * (odd ? -evenIm - oddIm : evenRe + oddRe),
      lowIm = low * (odd ? evenRe + oddRe : evenIm + oddIm);
    const highRe = high * (odd ? evenIm - oddIm : evenRe - oddRe),
      highIm = high * (odd ? oddRe - evenRe : evenIm - oddIm);
    const backRe = cos[k] * (lowRe - highRe) - sin[k] * (lowIm - highIm),
      backIm = cos[k] * (lowIm - highIm) + sin[k] * (lowRe - highRe);
    spectrum[j] = lowRe + highRe - backIm;
    spectrum[j + 1] = lowIm + highIm + backRe;
    spectrum[i] = lowRe + highRe + backIm;
    spectrum[i + 1] = backRe - lowIm - highIm;
  }
}
