/**
 * C3, from above. For the test measure (1 + t f) p, I/(2 KL) tends to E|grad f|^2/Var f as t tends to 0. So that
 * quotient bounds the log-Sobolev constant of p, for any f. Here f is piecewise linear in one coordinate.
 */
import { largest, smallest, supNorm } from '../../base/arrays.js';
import { add, hull, mul, point, power, sub, sum, type Interval } from '../../formula/intervals/interval.js';
import type { Table } from './cells.js';
import { widthOf } from './laws.js';
import { over } from './rounding.js';

const ITERATIONS = 12;
/** Where a side has less of the mass than this, its bound is too loose to steer by, and f is flat. */
const NEGLIGIBLE = 1e-13;

/** The slowest mode of the diffusion, at each cut and with mean 0, by inverse iteration. Not an enclosure. */
function slowestMode(axis: readonly Interval[], masses: readonly number[]): number[] {
  const inSide = (f: number[], i: number): number => ((f[i - 1] ?? f[i]) + (f[i] ?? f[i - 1])) / 2;
  const total = masses.reduce((x, y) => x + y);
  const centred = (f: number[]): number[] => {
    const mean = masses.reduce((partial, mass, i) => partial + mass * inSide(f, i), 0) / total;
    const size = supNorm(f);
    return f.map((value) => (value - mean) / size);
  };
  let f = centred(axis.slice(1).map(({ lo }) => lo));
  for (let n = 0; n < ITERATIONS; n++) {
    const next = [0];
    for (let i = 1, flux = 0; i < f.length; i++) {
      const outflow = masses[i] * inSide(f, i);
      const rise = ((flux - outflow / 2) * (axis[i].hi - axis[i].lo) ** 2) / Math.max(masses[i], NEGLIGIBLE);
      next[i] = next[i - 1] + (masses[i] > NEGLIGIBLE || Math.abs(flux) > 1e3 * NEGLIGIBLE ? rise : 0);
      flux -= outflow;
    }
    f = centred(next);
  }
  return f;
}

function rayleighQuotient(axis: readonly Interval[], masses: readonly Interval[]): number {
  const f = slowestMode(
    axis,
    masses.map(({ lo }) => lo),
  ).map(point);
  if (!Number.isFinite(largest(f.map(({ lo }) => lo)))) return Infinity;
  const mean = (values: readonly Interval[]): Interval =>
    sum(values.map((value, i) => mul(masses[i], value)));
  const values = axis.map((_, i) => hull(f[i - 1] ?? f[i], f[i] ?? f[i - 1]));
  const slopes = axis.map((side, i) =>
    i > 0 && i < f.length ? over(sub(f[i], f[i - 1]), widthOf(side)) : point(0),
  );
  const variance = sub(mean(values.map((value) => power(value, 2))), power(mean(values), 2)).lo;
  return variance > 0 ? over(mean(slopes.map((slope) => power(slope, 2))), variance).hi : Infinity;
}

/** `masses` encloses the probability of each cell. */
export function boundByTestMeasure({ cells, coordinates, axis }: Table, masses: readonly Interval[]): number {
  const quotients = coordinates.map((_, i) => {
    const marginal = axis.map(() => point(0));
    cells.forEach(({ position }, c) => (marginal[position[i]] = add(marginal[position[i]], masses[c])));
    return rayleighQuotient(axis, marginal);
  });
  return smallest(quotients);
}
