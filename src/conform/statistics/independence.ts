import FFT from 'fft.js';
import { dot } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import type { Check } from '../check.js';
import { binomialP, chiSquareP, normalP, normalThreshold } from './distributions.js';
import { projection, shapeChecks, worstOf } from './marginal.js';
import { ratioText } from '../numbers.js';
import type { Probe } from '../probes.js';
import type { Sample } from '../sample.js';

/** One of z's three indices: it takes `length` values, `stride` entries apart. */
interface Axis {
  readonly test: 'coordinates' | 'particles' | 'calls';
  readonly length: number;
  readonly stride: number;
}

const MEDIAN_MAGNITUDE = normalThreshold(0.5);
const SPECTRUM_SIZES = { least: 2 ** 10, most: 2 ** 17 };

/** Disjoint pairs (k, k + 1) along an axis, for k = first, first + 2, ... Given the first of each pair, the second is standard normal. */
function neighbourChecks(z: Float64Array, { test, length, stride }: Axis, first: number): Check[] {
  let [xy, xx, yy, alike, pairs] = [0, 0, 0, 0, 0];
  for (let block = 0; block < z.length; block += length * stride) {
    for (let k = first; k + 1 < length; k += 2) {
      for (let i = block + k * stride, end = i + stride; i < end; i++, pairs++) {
        const x = z[i];
        const y = z[i + stride];
        xy += x * y;
        xx += x * x;
        yy += y * y;
        alike += Number(Math.abs(x) > MEDIAN_MAGNITUDE === Math.abs(y) > MEDIAN_MAGNITUDE);
      }
    }
  }
  if (xx * yy === 0) return [];
  const size = xy / Math.sqrt(xx * yy);
  return [
    {
      test,
      kind: test === 'calls' && first === 0 ? 'within a pair' : 'neighbours',
      size,
      p: normalP(xy / Math.sqrt(xx)),
      message: `the noise of successive ${test} has correlation ${rounded(size, 2)}`,
    },
    {
      test,
      kind: 'magnitudes',
      p: binomialP(alike, pairs, 0.5),
      message: `the noise of successive ${test} is large or small together ${rounded((100 * alike) / pairs)}% of the time, not 50%`,
    },
  ];
}

/** Sums along an axis are independent normals, and the sum of squares at each of its indices is chi-square. */
function totalChecks(z: Float64Array, { test, length, stride }: Axis): Check[] {
  const sums = new Float64Array(z.length / length);
  const squares = new Float64Array(length);
  for (let block = 0, i = 0; i < z.length; block += stride) {
    for (let k = 0; k < length; k++) {
      for (let m = block; m < block + stride; m++, i++) {
        sums[m] += z[i];
        squares[k] += z[i] * z[i];
      }
    }
  }
  const spreadAt = (square: number): Check => ({
    test,
    kind: 'spread',
    size: square / sums.length,
    p: (chiSquareP(square, sums.length) * length) / 2,
    message: `the noise is uneven across ${test}: at index ${squares.indexOf(square)} of ${length} its variance is ${ratioText(square / sums.length)} of the whole's`,
  });
  const size = dot(sums, sums) / z.length;
  const message = `the noise summed over ${test} has ${ratioText(size)} of the variance that independent draws give`;
  return [
    { test, kind: 'sums', size, p: chiSquareP(size * sums.length, sums.length), message },
    worstOf([spreadAt(Math.min(...squares)), spreadAt(Math.max(...squares))]),
  ];
}

export function axisChecks(z: Float64Array, { calls, particles, d }: Probe): Check[] {
  const axes: Axis[] = [
    { test: 'coordinates', length: d, stride: 1 },
    { test: 'particles', length: particles, stride: d },
    { test: 'calls', length: calls, stride: particles * d },
  ];
  return axes
    .filter(({ length }) => length > 1)
    .flatMap((axis) => [
      ...neighbourChecks(z, axis, 0),
      ...neighbourChecks(z, axis, 1),
      ...totalChecks(z, axis),
    ]);
}

/** Fourier coefficients of white noise are white noise; repeats at any lag make them unequal. */
export function serialChecks(z: Float64Array): Check[] {
  const size = Math.min(2 ** Math.floor(Math.log2(z.length)), SPECTRUM_SIZES.most);
  if (size < SPECTRUM_SIZES.least) return [];
  const spectrum = new Float64Array(2 * size);
  new FFT(size).realTransform(spectrum, z.subarray(0, size));
  const unit = Math.sqrt(2 / size);
  const { shape, tails } = shapeChecks(spectrum.subarray(2, size).map((c) => c * unit));
  const message = 'the noise is not white: draws are reused, or depend on earlier ones';
  return [{ test: 'serial', p: worstOf([shape, tails]).p, message }];
}

/** The noise is uncorrelated with the action, and its variance does not depend on the action or the gradient. */
export function inputChecks(z: Float64Array, { actions, gradient }: Sample): Check[] {
  const spreadWhereLarge = (name: string, input: Float64Array): Check => {
    const typical = dot(input, input) / input.length;
    let [count, sum] = [0, 0];
    for (let i = 0; i < z.length; i++) {
      const large = Number(input[i] * input[i] > typical);
      count += large;
      sum += large * z[i] * z[i];
    }
    const message = `the noise depends on the input: where the ${name} is large its variance is ${ratioText(sum / count)} of the whole's`;
    return {
      test: 'input',
      kind: 'spread',
      size: sum / count,
      p: count ? chiSquareP(sum, count) : 1,
      message,
    };
  };
  const { p, slope } = projection(z, actions);
  return [
    spreadWhereLarge('action', actions),
    spreadWhereLarge('gradient', gradient),
    {
      test: 'input',
      p,
      message: `the noise leans with the action, by ${rounded(slope)} standard deviations a unit`,
    },
  ];
}
