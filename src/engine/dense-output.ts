// V at times inside a skip. A skip crosses its span in several numbers of steps, and V is known after each step. That V
// is a smooth function of the time and the step size, so a polynomial in both is fitted, and evaluated at eta.
import { Matrix, QrDecomposition } from 'ml-matrix';
import { addScaled, supDistance } from '../base/arrays.js';
import type { Values } from './law.js';
import { combine } from './linear/interpolate.js';

/** V after each step, for each number of steps. */
type Crossings = readonly (readonly Values[])[];

/** V at some times, for steps of some size, with an estimate of its error. Times and sizes are shares of the span. */
export type DenseOutput = (
  start: Values,
  crossings: Crossings,
  times: readonly number[],
  size: number,
) => { values: Values[]; error: number };

/** The monomials that vanish at time 0, where the j-th power of the size has a polynomial of `degrees[j]` in the time. */
function basisAt(time: number, size: number, degrees: readonly number[]): number[] {
  return degrees.flatMap((degree, j) =>
    Array.from({ length: degree }, (_, i) => time * (2 * time - 1) ** i * size ** j),
  );
}

/** A crossing in many steps shows more of the dependence on the time than the skip's own order would use. */
const EXTRA_DEGREES = 2;

/** For each power of the size, the degree in the time. The crossing with the j-th most steps bounds the j-th. */
const degreesFor = (counts: readonly number[]): number[] =>
  counts.toReversed().map((count, j) => Math.min(count, counts.length - j + EXTRA_DEGREES));

/** Least squares. */
function fitter(
  counts: readonly number[],
  degrees: readonly number[],
): (changes: Crossings, time: number, size: number) => Values {
  const design = counts.flatMap((n) =>
    Array.from({ length: n }, (_, j) => basisAt((j + 1) / n, 1 / n, degrees)),
  );
  const inverse = new QrDecomposition(new Matrix(design)).solve(Matrix.eye(design.length));
  const byMonomial = inverse.to2DArray().map((weights) => Float64Array.from(weights));
  return (changes, time, size) =>
    combine([...combine(basisAt(time, size, degrees), byMonomial)], changes.flat());
}

/**
 * For a span that is crossed in these numbers of steps. The error is estimated by a fit that leaves out the first, as in
 * the skip, and that has a lower degree in the time.
 */
export function denseOutput(counts: readonly number[]): DenseOutput {
  const [degrees, fewer] = [counts, counts.slice(1)].map(degreesFor);
  const best = fitter(counts, degrees);
  const rougher = fitter(counts.slice(1), fewer.with(0, degrees[0] - 1));
  return (start, crossings, times, size) => {
    const changes = crossings.map((values) => values.map((V) => addScaled(V.slice(), -1, start)));
    const found = times.map((time) => best(changes, time, size));
    const error = Math.max(
      ...found.map((change, i) => supDistance(change, rougher(changes.slice(1), times[i], size))),
    );
    return { values: found.map((change) => addScaled(change, 1, start)), error };
  };
}
