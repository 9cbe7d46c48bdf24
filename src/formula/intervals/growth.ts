/**
 * Interval arithmetic with orders of growth. On an unbounded box a * exp(-a^2) is infinity times 0, and
 * a/sqrt(1 + a^2) infinity over infinity. So call the largest of a few unbounded quantities t, and enclose
 * every other as an interval times a power of t. Those few quantities are the pivots.
 */
import { CURVES, type Curve } from './curves.js';
import * as interval from './interval.js';
import { add, intersect, isBounded, mul, power, type Interval } from './interval.js';
import {
  EXPONENT_PARTS,
  partsIn,
  rangeOf,
  type Domain,
  type Instruction,
  type Slot,
  type Tape,
} from './tape.js';

/** The values factor * t^(order/EXPONENT_PARTS), for t >= 1. Orders are whole numbers, so they cancel exactly or not at all. */
interface Growth {
  readonly order: number;
  readonly factor: Interval;
}

/** What one case supposes of a slot. */
interface Supposed {
  readonly range: Interval;
  readonly growth?: Growth;
}

/** An exponential tail is taken to fall as a power of its argument in this range: the farther out, the higher. */
const DECAY_ORDER = { least: 4, most: 32 };
/** A logarithm is taken to grow as this power of its argument. */
const LOG_ORDER = partsIn(1 / 8);
/** The nth derivative of atan is at most n!/|x|^(n + 1), and that of asinh n!/|x|^n, for n up to 3. */
const FACTORIALS = [1, 1, 2, 6];
/** Up to this, sums and small multiples of orders are exact. */
const MAX_ORDER = 2 ** 46;
/** Instructions that the cases of one evaluation may run. */
const MAX_WORK = 2e5;

function powersOfT(order: number): Interval {
  return { lo: order < 0 ? 0 : 1, hi: order > 0 ? Infinity : 1 };
}

/** A quantity that is between 0 and `most` above max(x, 0). */
function ramp({ order, factor }: Growth, most: number): Growth {
  return { order, factor: add(interval.max(factor, interval.point(0)), { lo: 0, hi: most }) };
}

/** Whether a derivative of a curve falls exponentially as its argument goes to -infinity, or else to +infinity. */
function decays(curve: Curve, order: number, isLeft: boolean): boolean {
  switch (curve) {
    case 'bump':
      return true;
    case 'tanh':
    case 'erf':
      return order > 0;
    case 'erfc':
      return order > 0 || !isLeft;
    case 'sigmoid':
      return order > 0 || isLeft;
    case 'softplus':
      return order > 1 || isLeft;
    case 'expm1':
    case 'logerfc':
      return order > 0 && isLeft;
    default:
      return curve === 'exp' && isLeft;
  }
}

function ofCurve({ curve, order }: Extract<Instruction, { op: 'curve' }>, x: Growth): Growth | undefined {
  if (x.order <= 0) return undefined;
  const least = interval.abs(x.factor).lo;
  const falling = (n: number, size: number): Growth => ({
    order: -n * x.order,
    factor: interval.outward(-size, size),
  });
  if (least > 0 && decays(curve, order, x.factor.hi < 0)) {
    // Each of these is below 7.1 exp(-|x|), which leaves room for rounding, and |x|^n exp(-|x|) peaks at n.
    const n = Math.min(DECAY_ORDER.most, Math.max(DECAY_ORDER.least, Math.floor(least)));
    const peak = Math.max(least, n);
    return falling(n, 8 * Math.exp(n * Math.log(peak / least) - peak));
  }
  if (curve === 'softplus' && order === 0) return ramp(x, CURVES.softplus[0](interval.point(-least)).hi);
  if (curve === 'logerfc' && order < 2) {
    // The slope is -2 m, and the tail's mean m is less than 0.57 above max(x, 0).
    const { factor } = ramp(x, 0.57);
    if (order === 1) return { order: x.order, factor: interval.scale(-2, factor) };
    return { order: 2 * x.order, factor: add(interval.neg(power(factor, 2)), { lo: -0.7, hi: 0.7 }) };
  }
  if (least === 0) return undefined;
  if (curve === 'atan' || curve === 'asinh') {
    const n = curve === 'atan' ? order + 1 : order;
    if (order > 0) return falling(n, interval.scale(FACTORIALS[order], power(interval.point(least), -n)).hi);
  }
  if (curve !== 'log' && curve !== 'log1p' && curve !== 'asinh') return undefined;
  if (order > 0) {
    const factor = curve === 'log' ? x.factor : add(x.factor, powersOfT(-1));
    return { order: -order * x.order, factor: CURVES.log[order](factor) };
  }
  // f(c t) is within log(t) of f(c), on the side of the sign of c.
  const most = x.order / LOG_ORDER;
  const logOfT =
    x.factor.lo > 0 ? { lo: 0, hi: most } : curve === 'asinh' ? { lo: -most, hi: 0 } : interval.REALS;
  return { order: LOG_ORDER, factor: add(mul(CURVES[curve][0](x.factor), powersOfT(-1)), logOfT) };
}

function growthOf(step: Instruction, growths: readonly Growth[]): Growth | undefined {
  if (step.op === 'constant' || step.op === 'action') return undefined;
  if ('arg' in step) {
    const x = growths[step.arg];
    if (step.op === 'curve') return ofCurve(step, x);
    const parts = x.order * partsIn(step.exponent);
    const isExact = Number.isSafeInteger(parts) && parts % EXPONENT_PARTS === 0;
    return isExact ? { order: parts / EXPONENT_PARTS, factor: power(x.factor, step.exponent) } : undefined;
  }
  const [x, y] = [growths[step.left], growths[step.right]];
  if (step.op === 'mul') return { order: x.order + y.order, factor: mul(x.factor, y.factor) };
  const order = Math.max(x.order, y.order);
  const [first, second] = [x, y].map((part) => mul(part.factor, powersOfT(part.order - order)));
  if (step.op === 'add') return { order, factor: add(first, second) };
  // logaddexp is above the larger argument by log(2) at most.
  return order > 0 ? { order, factor: add(interval.max(first, second), { lo: 0, hi: 0.7 }) } : undefined;
}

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
