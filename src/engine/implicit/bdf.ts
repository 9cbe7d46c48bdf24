import { addCombination, addScaled, scale } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { combine } from '../linear/interpolate.js';

/** The iteration y(t + eta) = y(t) + eta f(t, y(t)). At eta = 0 it is the equation y' = f(t, y). */
export interface System {
  readonly eta: number;
  rate(time: number, y: Float64Array): Float64Array;
  /** The y near `guess` with y - weight f(time, y) = rhs; undefined if none is found. */
  solve(time: number, weight: number, rhs: Float64Array, guess: Float64Array): Float64Array | undefined;
  /** The size of an error, as a multiple of what one step may make. */
  norm(error: Float64Array): number;
}

/** The highest that is stable. It needs a spectrum near the real axis; elsewhere the error estimate selects a lower order. */
const HIGHEST_ORDER = 6;
/** The share of the longest allowed step that is taken, so that few are rejected. */
const STEP_SHARE = 0.8;
/** In etas. It uses the margin of STEP_SHARE, or a step of one eta would need a growth of 2 to change at all. */
const ROUNDING_UP = 2 * (1 - STEP_SHARE);
/** A new step needs new factors, so a small gain is not taken. */
const GROWTH = { least: 1.2, most: 1000 };
const MOST_REJECTIONS = 40;
/** Past this, masses over the step would underflow. */
const LONGEST_STEP = 1e250;

/**
 * Backward differentiation formulas of variable step and order, in backward differences (Shampine and Reichelt, 1997).
 * The polynomial through the last few values is made to satisfy the iteration over its last eta, where the usual
 * formulas ask for its derivative. Steps are whole multiples of eta, and one of eta itself is the iteration's own.
 */
export class Bdf {
  /** The time of the newest value, and the spacing of those before it. */
  time = 0;
  step: number;
  private order = 1;
  private stepsAtThisSize = 0;
  /** The newest value and its backward differences. The two beyond the order estimate errors. */
  private readonly differences: Float64Array[];

  constructor(
    private readonly system: System,
    start: Float64Array,
    firstStep: number,
  ) {
    this.step = this.whole(firstStep);
    this.differences = [start.slice(), scale(system.rate(0, start), this.step)];
    while (this.differences.length < HIGHEST_ORDER + 3) this.differences.push(new Float64Array(start.length));
  }

  /** The value some time before the newest, within the last step. */
  before(time: number): Float64Array {
    return combine(newtonWeights(-time / this.step, this.order), this.differences.slice(0, this.order + 1));
  }

  /** Takes one step. */
  advance(): void {
    if (this.stepsAtThisSize > this.order) this.adapt();
    for (let rejections = 0; rejections < MOST_REJECTIONS; rejections++) {
      const isExact = this.step === this.system.eta;
      const correction = isExact ? this.explicitCorrection() : this.implicitCorrection();
      const growth = correction ? this.growthAt(this.order, correction) : 0;
      if (correction && (isExact || growth >= STEP_SHARE)) return this.accept(correction);
      this.resize(Math.max(0.2, growth || 0));
    }
    throw new UnresolvedError('cannot resolve the run: an implicit step fails at every size tried.');
  }

  /** The next value less its prediction. */
  private explicitCorrection(): Float64Array {
    const [value, ...differences] = this.differences.slice(0, this.order + 1);
    const change = scale(this.system.rate(this.time, value), this.step);
    return addCombination(change, Array(this.order).fill(-1), differences);
  }

  private implicitCorrection(): Float64Array | undefined {
    const { step, order, system } = this;
    const lag = system.eta / step;
    // (p(t) - p(t - eta)) / lag in the j-th difference, summed up to j. At lag = 0 these are the harmonic numbers.
    const slopes = [0];
    for (let j = 1, term = 1; j <= order; term *= (j - lag) / ++j) slopes.push(slopes[j - 1] + term);
    const leading = slopes[order];
    const known = this.differences.slice(0, order + 1);
    // The unknown is p(t - eta), which takes this share of the correction.
    const share = 1 - lag * leading;
    const guess = combine(
      slopes.map((slope) => 1 - lag * slope),
      known,
    );
    const rhs = combine(
      slopes.map((slope) => 1 - slope / leading),
      known,
    );
    const solution = system.solve(this.time + step - system.eta, (step * share) / leading, rhs, guess);
    return solution && scale(addScaled(solution, -1, guess), 1 / share);
  }

  private accept(correction: Float64Array): void {
    const { differences, order } = this;
    addScaled(scale(differences[order + 1], -1), 1, correction);
    [differences[order + 1], differences[order + 2]] = [correction, differences[order + 1]];
    for (let j = order; j >= 0; j--) addScaled(differences[j], 1, differences[j + 1]);
    this.time += this.step;
    this.stepsAtThisSize++;
  }

  /** By how much the step may grow at some order, whose error is the next difference over order + 1. */
  private growthAt(order: number, difference: Float64Array): number {
    return STEP_SHARE * (this.system.norm(difference) / (order + 1)) ** (-1 / (order + 1));
  }

  /** Moves to the neighbouring order that allows the longest step. */
  private adapt(): void {
    const orders = [this.order - 1, this.order, this.order + 1].filter((k) => k >= 1 && k <= HIGHEST_ORDER);
    const growths = orders.map((order) => this.growthAt(order, this.differences[order + 1]));
    const growth = Math.max(...growths);
    this.order = orders[growths.indexOf(growth)] ?? this.order;
    this.stepsAtThisSize = 0;
    if (growth < 0.9 || growth > GROWTH.least) this.resize(Math.min(growth, GROWTH.most));
  }

  /** Samples the same polynomial at another spacing. */
  private resize(growth: number): void {
    const { differences, order } = this;
    const step = this.whole(growth * this.step + (growth > 1 ? ROUNDING_UP * this.system.eta : 0));
    let samples = Array.from({ length: order + 1 }, (_, i) => newtonWeights((-i * step) / this.step, order));
    for (let j = 1; j <= order; j++) {
      samples = samples.slice(1).map((older, i) => samples[i].map((weight, l) => weight - older[l]));
      differences[j] = combine(samples[0].slice(j), differences.slice(j, order + 1));
    }
    this.step = step;
    this.stepsAtThisSize = 0;
  }

  private whole(step: number): number {
    const { eta } = this.system;
    return Math.min(
      step > 1e15 * eta ? step : Math.max(1, Math.floor(step / eta + 1e-9)) * eta,
      LONGEST_STEP,
    );
  }
}

/** Newton's backward formula: the weight of each difference in the value `steps` after the newest. */
function newtonWeights(steps: number, order: number): number[] {
  const weights = [1];
  for (let j = 1; j <= order; j++) weights.push((weights[j - 1] * (steps + j - 1)) / j);
  return weights;
}
