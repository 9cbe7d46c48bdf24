/**
 * Interval arithmetic with orders of growth. On an unbounded box a * exp(-a^2) is infinity times 0, and
 * a/sqrt(1 + a^2) infinity over infinity. So call the largest of a few unbounded quantities t, and enclose
 * every other as an interval times a power of t. Those few quantities are the pivots.
 */
import { CURVES } from './curves.js';
import { type Growth, growthOf, ofCurve, powersOfT } from './growth-rules.js';
import * as interval from './interval.js';
import { add, intersect, isBounded, mul, power, type Interval } from './interval.js';
import { partsIn, rangeOf, type Domain, type Instruction, type Slot, type Tape } from './tape.js';

/** What one case supposes of a slot. */
interface Supposed {
  readonly range: Interval;
  readonly growth?: Growth;
}

/** Up to this, sums and small multiples of orders are exact. */
const MAX_ORDER = 2 ** 46;
/** Instructions that the cases of one evaluation may run. */
const MAX_WORK = 2e5;

/** The ranges in one case; undefined if it cannot occur. */
function evaluateCase(
  tape: Tape,
  domain: Domain,
  known: readonly Interval[],
  supposed: ReadonlyMap<Slot, Supposed>,
): Interval[] | undefined {
  const ranges: Interval[] = [];
  const growths: Growth[] = [];
  for (const [slot, step] of tape.instructions.entries()) {
    const given = supposed.get(slot);
    const growth = given?.growth ?? growthOf(step, growths);
    let range = intersect(known[slot], rangeOf(step, ranges, domain));
    if (given) range = intersect(range, given.range);
    if (growth) range = intersect(range, mul(growth.factor, powersOfT(growth.order)));
    if (range.lo > range.hi) return undefined;
    ranges.push(range);
    const saysMore =
      growth &&
      growth.order !== 0 &&
      Math.abs(growth.order) < MAX_ORDER &&
      (!isBounded(range) || (growth.order < 0 && isBounded(growth.factor)));
    const sign = { lo: range.lo < 0 ? -Infinity : 0, hi: range.hi > 0 ? Infinity : 0 };
    growths.push(
      saysMore
        ? { order: growth.order, factor: intersect(growth.factor, sign) }
        : { order: 0, factor: range },
    );
  }
  return ranges;
}

/** Where to cut a lone pivot that takes every real value, as a - b does however far out a and b are. */
const RIDGE_CUTS = [-6, -3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, 6];

/** Where to cut a lone exponential. Beyond the last cut it outweighs a few times its logarithm. */
const EXPONENTIAL_CUTS = [0, 1, 2, 4, 8, 16, 32, 64];

/** The x of a slot that is w x + b, and its growth, given that of the slot. */
function undone(instructions: readonly Instruction[], slot: Slot, { order, factor }: Growth): [Slot, Growth] {
  const step = instructions[slot];
  if (step.op === 'add' || step.op === 'mul')
    for (const [given, x] of [
      [step.left, step.right],
      [step.right, step.left],
    ]) {
      const known = instructions[given];
      if (known.op !== 'constant') continue;
      const inner =
        step.op === 'mul'
          ? mul(factor, power(known.value, -1))
          : interval.sub(factor, mul(known.value, powersOfT(-1)));
      return undone(instructions, x, { order, factor: inner });
    }
  return [slot, { order, factor }];
}

/** If an exponential is c t, its argument is log(c t). If cosh, sinh or expm1 is, their derivatives are within 1 of it in size. */
function impliedBy({ instructions }: Tape, leader: Slot, c: number): Map<Slot, Supposed> {
  const [step, implied] = [instructions[leader], new Map<Slot, Supposed>()];
  if (step.op !== 'curve') return implied;
  const suppose = (slot: Slot, growth?: Growth): unknown =>
    implied.set(slot, { range: interval.REALS, growth });
  if (step.curve === 'exp' && c > 0) {
    const log = ofCurve(
      { ...step, curve: 'log' },
      { order: partsIn(1), factor: interval.point(c) },
    ) as Growth;
    suppose(...undone(instructions, step.arg, log));
  }
  if (!['cosh', 'sinh', 'expm1'].includes(step.curve)) return implied;
  const most = add(interval.point(Math.abs(c)), interval.point(1)).hi;
  instructions.forEach((other, slot) => {
    if (
      other.op === 'curve' &&
      other.curve === step.curve &&
      other.arg === step.arg &&
      other.order > step.order
    )
      suppose(slot, { order: partsIn(1), factor: { lo: -most, hi: most } });
  });
  return implied;
}

/** Either all the pivots are small, or one of them is the largest, with one sign or the other. */
function casesOf(tape: Tape, pivots: readonly Slot[], ranges: readonly Interval[]): Map<Slot, Supposed>[] {
  const isRidge =
    pivots.length === 1 && ranges[pivots[0]].lo === -Infinity && ranges[pivots[0]].hi === Infinity;
  const lone = pivots.length === 1 ? tape.instructions[pivots[0]] : undefined;
  const exponential = lone?.op === 'curve' && lone.curve === 'exp' ? lone : undefined;
  const cuts = exponential ? EXPONENTIAL_CUTS : isRidge ? RIDGE_CUTS : [-1, 1];
  const small = cuts.slice(1).map((hi, i) => {
    const range = { lo: cuts[i], hi };
    const supposed = new Map<Slot, Supposed>(pivots.map((slot) => [slot, { range }]));
    if (!exponential) return supposed;
    const [slot, growth] = undone(tape.instructions, exponential.arg, {
      order: 0,
      factor: CURVES.log[0](range),
    });
    return supposed.set(slot, { range: growth.factor });
  });
  const large = pivots.flatMap((leader) =>
    [1, -1].map((sign) => {
      const least = Math.min(
        1e30,
        Math.max(cuts[cuts.length - 1], sign > 0 ? ranges[leader].lo : -ranges[leader].hi),
      );
      const supposed = impliedBy(tape, leader, sign * least);
      for (const slot of pivots)
        supposed.set(slot, {
          range: interval.REALS,
          growth: { order: partsIn(1), factor: { lo: -least, hi: least } },
        });
      return supposed.set(leader, {
        range: interval.REALS,
        growth: { order: partsIn(1), factor: interval.point(sign * least) },
      });
    }),
  );
  return [...small, ...large];
}

/** The sets of pivots to try: each coordinate, all of them, and what each nonlinear argument is a polynomial in, or its exponentials alone. */
function pivotSets(tape: Tape, ranges: readonly Interval[]): Slot[][] {
  const isConstant = (slot: Slot): boolean => tape.instructions[slot].op === 'constant';
  const isExponential = (slot: Slot): boolean => {
    const step = tape.instructions[slot];
    return step.op === 'curve' && step.curve === 'exp';
  };
  const affine: boolean[] = [];
  const generators: Slot[][] = [];
  const coordinates: Slot[] = [];
  const found: Slot[][] = [];
  tape.instructions.forEach((step, slot) => {
    const isMultiple = step.op === 'mul' && (isConstant(step.left) || isConstant(step.right));
    const isLinear = 'left' in step && (step.op === 'add' || isMultiple);
    affine[slot] = isLinear
      ? affine[step.left] && affine[step.right]
      : step.op === 'action' || isConstant(slot);
    generators[slot] = isBounded(ranges[slot]) ? [] : [slot];
    if (step.op === 'action') coordinates.push(...generators[slot]);
    if ('left' in step && (isMultiple || !affine[slot]) && !isBounded(ranges[slot]))
      generators[slot] = [...new Set([...generators[step.left], ...generators[step.right]])];
    if (step.op === 'power' && step.exponent > 0) generators[slot] = generators[step.arg];
    else if ('arg' in step) found.push(generators[step.arg], generators[step.arg].filter(isExponential));
  });
  const sets = [...coordinates.map((slot) => [slot]), coordinates, ...found].filter((set) => set.length > 0);
  return [...new Map(sets.map((set) => [set.toSorted().join(), set])).values()];
}

/** Whether an instruction may meet infinity minus infinity, or infinity times something that vanishes. */
function isIndeterminate(step: Instruction, ranges: readonly Interval[]): boolean {
  if (!('left' in step)) return false;
  const [x, y] = [ranges[step.left], ranges[step.right]];
  if (step.op === 'add') return Number.isNaN(x.lo + y.hi) || Number.isNaN(x.hi + y.lo);
  return (!isBounded(x) && interval.abs(y).lo === 0) || (!isBounded(y) && interval.abs(x).lo === 0);
}

/** As `tape.evaluate`, but tighter where something is unbounded. `work` counts the instructions run. */
export function evaluateWithGrowth(tape: Tape, domain: Domain): { ranges: Interval[]; work: number } {
  let ranges = tape.evaluate(domain);
  let work = ranges.length;
  if (!tape.instructions.some((step) => isIndeterminate(step, ranges))) return { ranges, work };
  for (const pivots of pivotSets(tape, ranges)) {
    if (work + 2 * pivots.length * ranges.length > MAX_WORK) break;
    const cases = casesOf(tape, pivots, ranges).map((supposed) =>
      evaluateCase(tape, domain, ranges, supposed),
    );
    work += cases.length * ranges.length;
    const possible = cases.filter((outcome) => outcome !== undefined);
    if (possible.length > 0)
      ranges = possible.reduce((x, y) => x.map((range, slot) => interval.hull(range, y[slot])));
  }
  return { ranges, work };
}
