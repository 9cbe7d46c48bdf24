/**
 * The test of "resolved". If a function is analytic within a distance y of the real line, and at most M there, its
 * spectrum is at most M exp(-y frequency) (Paley and Wiener). A spike or a ripple grows quickly off the real line,
 * so interval bounds on complex actions find both, where samples can miss the one and alias the other.
 */
import {
  type Complex,
  complexRangeOf,
  isReal,
  onRealLine,
  rectangle,
} from '../../formula/intervals/complex.js';
import { CURVES } from '../../formula/intervals/curves.js';
import * as interval from '../../formula/intervals/interval.js';
import { type Interval, magnitude, middle, point } from '../../formula/intervals/interval.js';
import { type Operation, type Slot, Tape } from '../../formula/intervals/tape.js';
import { termsOf } from '../../problem/mdp.js';
import type { Box } from './grid.js';
import type { Parts } from './parts.js';

/**
 * How many times its size on the real line a part of a formula may be. A Gaussian bump grows as exp(y^2), so its
 * bound is tightest where the growth is exp(depth/4). This is that at a depth of 24, the first that is reported.
 */
const MOST_GROWTH = Math.exp(24 / 4);

/** A little more than the width that rounding and underflow give to the interval of one number. */
const FLAT = { relative: 32 * Number.EPSILON, absolute: 1e-290 };

/** Tests every part of a state's formulas against its own size, so that a faint part counts as much as a large one. */
export class AnalyticTest {
  /** For a function, its largest value at the actions sampled. For a sum or a product, that of its arguments' sizes. */
  private readonly sizes: number[] = [];

  /** The parts, and the slots of the row's terms. */
  private readonly tape = new Tape();
  private readonly slots: readonly Slot[];

  constructor(
    private readonly parts: Parts,
    private readonly coordinates: readonly number[],
  ) {
    for (const term of parts.summands) this.tape.record(term);
    this.slots = parts.row ? termsOf(parts.row).map((term) => this.tape.record(term)) : [];
  }

  /** The range of every part of the formulas over a box of real actions. */
  rangesOver(box: Box): Interval[] {
    const byCoordinate: Interval[] = [];
    this.coordinates.forEach((c, axis) => (byCoordinate[c] = box[axis]));
    return this.tape.evaluate({ box: byCoordinate });
  }

  sample(action: readonly number[]): void {
    const { sizes, tape } = this;
    const ranges = this.rangesOver(action.map(point));
    tape.instructions.forEach((step, slot) => {
      if (step.op === 'add') sizes[slot] = sizes[step.left] + sizes[step.right];
      else if (step.op === 'mul') sizes[slot] = sizes[step.left] * sizes[step.right];
      else sizes[slot] = Math.max(sizes[slot] ?? 0, magnitude(ranges[slot]));
    });
  }

  /** Whether the formulas stay analytic and small when one axis of a box, with these `ranges`, gets an imaginary part. */
  passes(ranges: readonly Interval[], axis: number, imaginary: Interval): boolean {
    const { tape, slots, parts, coordinates } = this;
    const values: Complex[] = [];
    for (let slot = 0; slot < ranges.length; slot++) {
      const step = tape.instructions[slot];
      const range = ranges[slot];
      if (step.op === 'action') {
        values.push(step.coordinate === coordinates[axis] ? rectangle(range, imaginary) : onRealLine(range));
      } else if (step.op === 'constant' || isFlat(range) || hasRealArguments(step, values)) {
        values.push(onRealLine(range));
      } else {
        const value = complexRangeOf(step, values);
        if (!value || value.modulus.hi > MOST_GROWTH * this.sizes[slot]) return false;
        values.push(value);
      }
    }
    return (
      !parts.row ||
      rowPasses(
        parts.row,
        slots.map((slot) => values[slot]),
      )
    );
  }
}

const hasRealArguments = (step: Operation, values: readonly Complex[]): boolean =>
  'arg' in step ? isReal(values[step.arg]) : isReal(values[step.left]) && isReal(values[step.right]);

/** Constant as far as doubles can tell, as where a bump underflows or a tanh saturates. */
function isFlat(range: Interval): boolean {
  const width = range.hi - range.lo;
  return width < Infinity && width <= FLAT.relative * magnitude(range) + FLAT.absolute;
}

/** The same test of the function that turns a row's terms into probabilities. */
function rowPasses(row: NonNullable<Parts['row']>, terms: readonly Complex[]): boolean {
  if (row.kind === 'binned') {
    // Off the real line the normal distribution function grows as exp(y^2/2) / (y sqrt(2 pi)).
    const y = magnitude(terms[0].im) / row.std;
    return Math.exp((y * y) / 2) <= MOST_GROWTH * Math.max(1, y * Math.sqrt(2 * Math.PI));
  }
  // A softmax has no pole where its divisor, turned back by the phase of its largest terms, has a positive real part.
  const top = terms.reduce((most, { re }) => Math.max(most, re.lo), -Infinity);
  const leaders = terms.filter(({ re }) => re.hi >= top);
  const phase = middle(leaders.map(({ im }) => im).reduce(interval.hull));
  const parts = terms.map(({ re, im }) =>
    interval.mul(CURVES.exp[0](interval.sub(re, point(top))), CURVES.cos[0](interval.sub(im, point(phase)))),
  );
  return interval.sum(parts).lo > 0;
}
