/** Where branch and bound finds no finite bound, these sample along rays of actions to show why. */
import { abs, magnitude, outward, type Interval } from '../../formula/intervals/interval.js';
import { Tape } from '../../formula/intervals/tape.js';
import type { Enclosure } from './enclosure.js';
import type { RegionEvaluator } from './region.js';

type Action = readonly number[];

export interface RaySample {
  readonly action: Action;
  readonly value: number;
}

const MANTISSAS = [1, 1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9];
/** A quantity that still rises by this factor in the last decade of a ray is taken to rise for ever. */
const RISE = 1.01;

/** With many coordinates each evaluation holds a large Hessian, so rays are fewer and sparser. */
const isCostly = (action: Action): boolean => action.length > 8;
const mantissasFor = (action: Action): number[] => (isCostly(action) ? [1, 2, 5] : MANTISSAS);

/** Round numbers from 10^from up to 10^to. */
function roundNumbers(from: number, to: number, mantissas: readonly number[]): number[] {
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
    roundNumbers(-4, 12, mantissasFor(around)).map((t) => line.map((x) => t * x)),
  );
}

/** Lines of actions that close in on `spot` from two sides. */
export function inwardRays(spot: Action): Action[][] {
  const step = (a: number, i: number): number => Math.max(1, Math.abs(a)) / (i + 1);
  return [1, -1].map((side) =>
    roundNumbers(2, 11, mantissasFor(spot)).map((t) => spot.map((a, i) => a + (side * step(a, i)) / t)),
  );
}

/** A quantity's values along a ray, where overflow and cancellation leave them meaningful. */
export function samplesAlong(
  evaluator: RegionEvaluator<string>,
  quantity: string,
  ray: readonly Action[],
): RaySample[] {
  return ray.flatMap((action) => {
    const { lo, hi } = evaluator.at(action)[quantity];
    const isSharp = hi - lo <= (action.length - 0.99) * Math.abs(lo) + 1e-200;
    return isSharp ? [{ action, value: lo }] : [];
  });
}

/** A sample that shows the values to rise without bound, if they do. */
export function divergence(samples: readonly RaySample[]): RaySample | undefined {
  const peak = (part: readonly RaySample[]): number => Math.max(...part.map(({ value }) => value));
  const decade = mantissasFor(samples[0]?.action ?? []).length;
  const [earlier, last] = [samples.slice(0, -decade), samples.slice(-decade)];
  if (earlier.length === 0 || peak(last) <= 0 || peak(last) <= RISE * peak(earlier)) return undefined;
  // Cancellation can end a ray just past a peak.
  if (peak(last.slice(-3)) < peak(last) / 10) return undefined;
  const farAbove = Math.min(peak(last), 100 * Math.max(1, Math.abs(samples[0].value)));
  return samples.find(({ value }) => value >= farAbove);
}

/** A distant sample that is far larger than those on the rays, which miss peaks that narrow as they grow. */
export function distantPeak(found: RaySample, onRays: readonly RaySample[]): RaySample | undefined {
  const isFar = Math.hypot(...found.action) > 1e6;
  return isFar && onRays.every(({ value }) => found.value > 1e3 * Math.abs(value)) ? found : undefined;
}

/** Why an enclosure's formulas are undefined or not smooth at an action, to within `radius` of each coordinate. */
export function singularities({
  terms,
  coordinates,
}: Enclosure<string>): (action: Action, radius: number) => string | undefined {
  const tape = new Tape();
  terms.forEach((term) => tape.record(term));
  // A range that is all underflow, or wide from cancellation, shows nothing.
  const isZero = (x: Interval): boolean => abs(x).lo === 0 && magnitude(x) > 1e-250 && magnitude(x) < 1e-6;
  return (action, radius) => {
    const box: Interval[] = [];
    coordinates.forEach((c, i) => {
      const reach = radius * Math.max(1, Math.abs(action[i]));
      box[c] = outward(action[i] - reach, action[i] + reach);
    });
    const ranges = tape.evaluate({ box });
    for (const step of tape.instructions) {
      if (!('arg' in step) || (step.op === 'curve' && step.curve !== 'log')) continue;
      const x = ranges[step.arg];
      const isRoot = step.op === 'power' && !Number.isInteger(step.exponent);
      const taken = isRoot ? 'a root' : 'the log';
      if ((isRoot || step.op === 'curve') && x.hi < 0) return `takes ${taken} of a negative number`;
      if (radius === 0 || !isZero(x) || (step.op === 'power' && step.exponent > 1)) continue;
      return step.op === 'power' && step.exponent < 0 ? 'divides by zero' : `takes ${taken} of zero`;
    }
    return undefined;
  };
}
