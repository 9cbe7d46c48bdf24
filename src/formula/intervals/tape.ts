import { constant, isConstant, realOf } from '../fold.js';
import * as real from '../real.js';
import { CURVES, isWave, logaddexp, type Curve } from './curves.js';
import * as interval from './interval.js';
import type { Interval } from './interval.js';
import { hasStrayPolynomial, reshaped, rootOf } from './reshape.js';
import { summandsOf } from './summands.js';
import type { Constant, Term } from '../term.js';

/** The position of an instruction on its tape, and of its result in an evaluation. */
export type Slot = number;

export type Instruction =
  | { readonly op: 'constant'; readonly value: Interval }
  | { readonly op: 'action'; readonly coordinate: number }
  | Operation;

export type Operation =
  | { readonly op: 'add' | 'mul' | 'logaddexp'; readonly left: Slot; readonly right: Slot }
  | { readonly op: 'power'; readonly arg: Slot; readonly exponent: number }
  /** The derivative of that order of a curve. */
  | { readonly op: 'curve'; readonly arg: Slot; readonly curve: Curve; readonly order: number };

/** A set of actions. */
export interface Domain {
  /** A range for each action coordinate that is used, by its index. */
  readonly box: readonly Interval[];
  /** For some slots, a range modulo 2 pi, given the ranges of earlier slots. */
  readonly angles?: ReadonlyMap<Slot, (ranges: readonly Interval[]) => Interval>;
}

export const ZERO: Slot = 0;
export const ONE: Slot = 1;
const MINUS_ONE = real.decimal(-1);

/** The exponent of a power is the double nearest to a whole number of these parts of 1, so exponents add exactly. */
export const EXPONENT_PARTS = 2 ** 6 * 3 ** 2 * 5 ** 3 * 7;

export const partsIn = (exponent: number): number => Math.round(exponent * EXPONENT_PARTS);

const exactExponent = (parts: number): real.Real =>
  real.div(real.decimal(parts), real.decimal(EXPONENT_PARTS));

function isExponent(term: Term): term is Constant {
  if (term.kind !== 'constant') return false;
  const parts = partsIn(term.value);
  return Number.isSafeInteger(2 * parts) && real.equal(realOf(term), exactExponent(parts));
}

type Key = number | string | symbol;

/** A number that tells a commutative operation and its two slots. */
const pairKey = (code: 0 | 1, x: Slot, y: Slot): number =>
  Math.max(x, y) * (Math.max(x, y) + 1) + 2 * Math.min(x, y) + code;

/** The range of one instruction's result, given those of the instructions before it. */
export function rangeOf(step: Instruction, ranges: readonly Interval[], domain: Domain): Interval {
  switch (step.op) {
    case 'constant':
      return step.value;
    case 'action':
      return domain.box[step.coordinate];
    case 'add':
      return interval.add(ranges[step.left], ranges[step.right]);
    case 'mul':
      return interval.mul(ranges[step.left], ranges[step.right]);
    case 'logaddexp':
      return logaddexp(ranges[step.left], ranges[step.right]);
    case 'power':
      return interval.power(ranges[step.arg], step.exponent);
    case 'curve': {
      const angle = isWave(step.curve) ? domain.angles?.get(step.arg)?.(ranges) : undefined;
      return CURVES[step.curve][step.order](angle ?? ranges[step.arg]);
    }
  }
}

/** Terms and their first three derivatives as one straight-line program, to be run on intervals. */
export class Tape {
  readonly instructions: Instruction[] = [0, 1].map((x) => ({ op: 'constant', value: interval.point(x) }));
  private readonly recorded = new Map<Term, Slot>();
  private readonly interned = new Map<Key, Slot>();
  private readonly derivatives: Slot[][] = [];

  /** The range of every slot. */
  evaluate(domain: Domain): Interval[] {
    const ranges: Interval[] = [];
    for (const step of this.instructions) ranges.push(rangeOf(step, ranges, domain));
    return ranges;
  }

  record(term: Term): Slot {
    const slot = this.recorded.get(term) ?? this.translate(term);
    this.recorded.set(term, slot);
    return slot;
  }

  derivative(slot: Slot, coordinate: number): Slot {
    return ((this.derivatives[coordinate] ??= [])[slot] ??= this.differentiate(slot, coordinate));
  }

  /** Constants share a slot only if they are equal: a shared slot cancels against itself. */
  private constant(term: Constant): Slot {
    if (isConstant(term, 0) || isConstant(term, 1)) return term.value === 0 ? ZERO : ONE;
    const exact = realOf(term);
    return this.intern(real.nameOf(exact), { op: 'constant', value: real.rangeOf(exact) });
  }

  add(left: Slot, right: Slot): Slot {
    if (left === ZERO || right === ZERO) return left === ZERO ? right : left;
    return this.intern(pairKey(0, left, right), { op: 'add', left, right });
  }

  sub(left: Slot, right: Slot): Slot {
    return left === right ? ZERO : this.add(left, this.neg(right));
  }

  mul(left: Slot, right: Slot): Slot {
    if (left === ZERO || right === ZERO) return ZERO;
    if (left === ONE || right === ONE) return left === ONE ? right : left;
    return left === right
      ? this.power(left, 2)
      : this.intern(pairKey(1, left, right), { op: 'mul', left, right });
  }

  scale(factor: real.Real, slot: Slot): Slot {
    return slot === ZERO ? ZERO : this.mul(this.constant(constant(factor)), slot);
  }

  neg(slot: Slot): Slot {
    return this.scale(MINUS_ONE, slot);
  }

  power(arg: Slot, exponent: number): Slot {
    if (exponent === 0 || exponent === 1) return exponent === 0 ? ONE : arg;
    return this.intern(`${arg}^${exponent}`, { op: 'power', arg, exponent });
  }

  curve(curve: Curve, arg: Slot, order = 0): Slot {
    return this.intern(`${curve}${order} ${arg}`, { op: 'curve', arg, curve, order });
  }

  /** Equal instructions share a slot, so that a repeated part of a formula is known to be one quantity. */
  private intern(key: Key, step: Instruction): Slot {
    const known = this.interned.get(key);
    if (known !== undefined) return known;
    this.interned.set(key, this.instructions.length);
    return this.instructions.push(step) - 1;
  }

  private translate(term: Term): Slot {
    if (term.kind === 'constant') return this.constant(term);
    if (term.kind === 'action')
      return this.intern(`a${term.coordinate}`, { op: 'action', coordinate: term.coordinate });
    const better = reshaped(term);
    if (better) return this.record(better);
    if (term.kind === 'unary') {
      if (term.op === 'exp') return this.exponential(term.arg);
      const arg = this.record(term.arg);
      if (term.op === 'neg') return this.neg(arg);
      return term.op === 'sqrt' ? this.power(arg, 0.5) : this.curve(term.op, arg);
    }
    const left = this.record(term.left);
    if (term.op === '^' && isExponent(term.right)) return this.power(left, term.right.value);
    const right = this.record(term.right);
    switch (term.op) {
      case '+':
        return this.add(left, right);
      case '-':
        return this.sub(left, right);
      case '*':
        return this.mul(left, right);
      case '/':
        return this.mul(left, this.power(right, -1));
      case 'logaddexp':
        return this.intern(`logaddexp ${left} ${right}`, { op: 'logaddexp', left, right });
      case '^':
        return this.curve('exp', this.mul(right, this.curve('log', left)));
    }
  }

  /** exp(arg), with each summand -c x^2 of the argument taken out as a factor bump(sqrt(c) x). */
  private exponential(arg: Term): Slot {
    const parts = summandsOf(arg).map((part) => ({
      ...part,
      root: real.isNegative(part.weight) ? rootOf(part.term) : undefined,
    }));
    if (!parts.some(({ root }) => root) || hasStrayPolynomial(arg))
      return this.curve('exp', this.record(arg));
    let [bumps, rest] = [ONE, ZERO];
    for (const { weight, term, root } of parts) {
      if (root) {
        const rate = real.operate('sqrt', [real.neg(weight)]);
        bumps = this.mul(bumps, this.curve('bump', this.scale(rate, this.record(root))));
      } else rest = this.add(rest, this.scale(weight, this.record(term)));
    }
    return rest === ZERO ? bumps : this.mul(bumps, this.curve('exp', rest));
  }

  private differentiate(slot: Slot, coordinate: number): Slot {
    const step = this.instructions[slot];
    const d = (of: Slot): Slot => this.derivative(of, coordinate);
    if (step.op === 'constant') return ZERO;
    if (step.op === 'action') return step.coordinate === coordinate ? ONE : ZERO;
    if (step.op === 'logaddexp') {
      const part = (x: Slot, y: Slot): Slot => this.mul(this.curve('sigmoid', this.sub(x, y)), d(x));
      return this.add(part(step.left, step.right), part(step.right, step.left));
    }
    if ('left' in step)
      return step.op === 'add'
        ? this.add(d(step.left), d(step.right))
        : this.add(this.mul(d(step.left), step.right), this.mul(step.left, d(step.right)));
    if (d(step.arg) === ZERO) return ZERO;
    const outer =
      step.op === 'power'
        ? this.slopeOfPower(step.arg, partsIn(step.exponent))
        : this.curve(step.curve, step.arg, step.curve === 'exp' ? 0 : step.order + 1);
    return this.mul(outer, d(step.arg));
  }

  private slopeOfPower(arg: Slot, parts: number): Slot {
    return this.scale(exactExponent(parts), this.power(arg, (parts - EXPONENT_PARTS) / EXPONENT_PARTS));
  }
}
