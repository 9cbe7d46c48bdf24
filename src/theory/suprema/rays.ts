/** Where subdivision finds no bound, these look along rays for the reason. */
import { abs, magnitude, outward, type Interval } from '../../formula/intervals/interval.js';
import { Tape } from '../../formula/intervals/tape.js';
import type { Gauge } from './gauge.js';
import type { Surveyor } from './region.js';

type Action = readonly number[];

export interface Sample {
  readonly action: Action;
  readonly value: number;
}

const MANTISSAS = [1, 1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9];
/** A quantity that still rises by this factor in the last decade of a ray is taken to rise for ever. */
const RISE = 1.01;

/** With many coordinates each reading holds a large Hessian, so rays are fewer and sparser. */
const isCostly = (action: Action): boolean => action.length > 8;
const mantissasFor = (action: Action): number[] => (isCostly(action) ? [1, 2, 5] : MANTISSAS);

/** Round numbers from 10^from up to 10^to. */
function ladder(from: number, to: number, mantissas: readonly number[]): number[] {
  return Array.from({ length: to - from }, (_, i) => mantissas.map((m) => Number(`${m}e${from + i}`))).flat();
}

/** Lines of actions that run to infinity: through `around`, along the diagonal, and along a few axes. */
export function outwardRays(around: Action): Action[][] {
  const size = Math.max(...around.map(Math.abs));
  const axes = around
    .slice(0, isCostly(around) ? 0 : 4)
    .map((_, axis) => around.map((_, i) => Number(i === axis)));
  const toward = size > 0 ? [around.map((a) => Number((a / size).toFixed(2)))] : [];
  const lines = [...toward, ...axes, around.map(() => 1)].flatMap((line) => [line, line.map((x) => 0 - x)]);
  const distinct = new Map(lines.map((line) => [line.join(), line]));
  return [...distinct.values()].map((line) =>
    ladder(-4, 12, mantissasFor(around)).map((t) => line.map((x) => t * x)),
  );
}

/** Lines of actions that close in on `spot` from two sides. */
export function inwardRays(spot: Action): Action[][] {
  const step = (a: number, i: number): number => Math.max(1, Math.abs(a)) / (i + 1);
  return [1, -1].map((side) =>
    ladder(2, 11, mantissasFor(spot)).map((t) => spot.map((a, i) => a + (side * step(a, i)) / t)),
  );
}

/** A quantity's values along a ray, where overflow and cancellation leave them meaningful. */
export function samplesAlong(surveyor: Surveyor<string>, quantity: string, ray: readonly Action[]): Sample[] {
  return ray.flatMap((action) => {
    const { lo, hi } = surveyor.at(action)[quantity];
    const isSharp = hi - lo <= (action.length - 0.99) * Math.abs(lo) + 1e-200;
    return isSharp ? [{ action, value: lo }] : [];
  });
}

/** A sample that shows the values to rise without bound, if they do. */
export function divergence(samples: readonly Sample[]): Sample | undefined {
  const peak = (part: readonly Sample[]): number => Math.max(...part.map(({ value }) => value));
  const decade = mantissasFor(samples[0]?.action ?? []).length;
  const [earlier, last] = [samples.slice(0, -decade), samples.slice(-decade)];
  if (earlier.length === 0 || peak(last) <= 0 || peak(last) <= RISE * peak(earlier)) return undefined;
  // Cancellation can end a ray just past a peak.
  if (peak(last.slice(-3)) < peak(last) / 10) return undefined;
  const striking = Math.min(peak(last), 100 * Math.max(1, Math.abs(samples[0].value)));
  return samples.find(({ value }) => value >= striking);
}

/** A sample far out that dwarfs those on the rays: peaks that narrow as they grow slip between round numbers. */
export function runaway(found: Sample, onRays: readonly Sample[]): Sample | undefined {
  const isFar = Math.hypot(...found.action) > 1e6;
  return isFar && onRays.every(({ value }) => found.value > 1e3 * Math.abs(value)) ? found : undefined;
}

/** Why a gauge's formulas are undefined or not smooth at an action, to within `doubt` of each coordinate. */
export function singularities({
  terms,
  coordinates,
}: Gauge<string>): (action: Action, doubt: number) => string | undefined {
  const tape = new Tape();
  terms.forEach((term) => tape.record(term));
  // A range that is all underflow, or wide from cancellation, shows nothing.
  const isZero = (x: Interval): boolean => abs(x).lo === 0 && magnitude(x) > 1e-250 && magnitude(x) < 1e-6;
  return (action, doubt) => {
    const box: Interval[] = [];
    coordinates.forEach((c, i) => {
      const reach = doubt * Math.max(1, Math.abs(action[i]));
      box[c] = outward(action[i] - reach, action[i] + reach);
    });
    const ranges = tape.evaluate({ box });
    for (const step of tape.instructions) {
      if (!('arg' in step) || (step.op === 'curve' && step.curve !== 'log')) continue;
      const x = ranges[step.arg];
      const isRoot = step.op === 'power' && !Number.isInteger(step.exponent);
      const taken = isRoot ? 'a root' : 'the log';
      if ((isRoot || step.op === 'curve') && x.hi < 0) return `takes ${taken} of a negative number`;
      if (doubt === 0 || !isZero(x) || (step.op === 'power' && step.exponent > 1)) continue;
      return step.op === 'power' && step.exponent < 0 ? 'divides by zero' : `takes ${taken} of zero`;
    }
    return undefined;
  };
}
