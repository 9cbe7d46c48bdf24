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

/** The monomials up to a total degree that vanish at time 0. */
function basisAt(time: number, size: number, degree: number): number[] {
  const monomials: number[] = [];
  for (let i = 0; i < degree; i++)
    for (let j = 0; i + j < degree; j++) monomials.push(time * (2 * time - 1) ** i * size ** j);
  return monomials;
}

/** Least squares. With n numbers of steps the polynomial has the order of the skip itself, n. */
function fitter(counts: readonly number[]): (changes: Crossings, time: number, size: number) => Values {
  const design = counts.flatMap((n) =>
    Array.from({ length: n }, (_, j) => basisAt((j + 1) / n, 1 / n, counts.length)),
  );
  const inverse = new QrDecomposition(new Matrix(design)).solve(Matrix.eye(design.length));
  const byMonomial = inverse.to2DArray().map((weights) => Float64Array.from(weights));
  return (changes, time, size) =>
    combine([...combine(basisAt(time, size, counts.length), byMonomial)], changes.flat());
}

/** For a span that is crossed in these numbers of steps. As in the skip, the error is estimated by leaving out the first. */
export function denseOutput(counts: readonly number[]): DenseOutput {
  const [best, rougher] = [counts, counts.slice(1)].map(fitter);
  return (start, crossings, times, size) => {
    const changes = crossings.map((values) => values.map((V) => addScaled(V.slice(), -1, start)));
    const found = times.map((time) => best(changes, time, size));
    const error = Math.max(
      ...found.map((change, i) => supDistance(change, rougher(changes.slice(1), times[i], size))),
    );
    return { values: found.map((change) => addScaled(change, 1, start)), error };
  };
}
