import { spanOf } from '../base/arrays.js';
import { combine, lagrangeWeights } from './linear/interpolate.js';
import type { Values } from './law.js';

const ORDER = 8;
const LONGEST_STRIDE = 16;
/** A change of variable with a faster rate than this would amplify noise more than it helps. */
const FASTEST_RATE = 0.05;

/**
 * V_k is smooth in k, so it need not be solved for at every step: a polynomial through the last few values
 * forecasts it. Each solve tests the forecast, and sets how many steps may pass until the next.
 * V_k is a sum of decaying exponentials, so the polynomial is one in exp(-rate k).
 */
export class Forecast {
  private readonly steps: number[] = [];
  private readonly values: Values[] = [];
  private readonly rate: number;
  private stride = 1;

  /**
   * `tolerance` bounds the oscillation of a forecast's error; a constant error does not reach the drift.
   * `rate` is a guess at the slowest decay, for each step.
   */
  constructor(
    private readonly tolerance: number,
    rate: number,
  ) {
    this.rate = Math.max(1e-30, Math.min(rate, FASTEST_RATE));
  }

  /** Undefined until a value is recorded. */
  at(k: number): Values | undefined {
    if (this.steps.length === 0) return undefined;
    const ages = this.steps.map((step) => this.age(k - step));
    return combine(lagrangeWeights(ages, 0), this.values);
  }

  isTrustedAt(k: number): boolean {
    return k < this.steps[this.steps.length - 1] + this.stride;
  }

  /** Records the true V_k, with what was forecast for it. */
  record(k: number, value: Values, forecast?: Values): void {
    if (forecast && this.steps.length === ORDER) {
      const error = spanOf(value.map((V, s) => V - forecast[s]));
      // The error of a forecast is proportional to the product of the ages of the values that it uses.
      const errorFactor = this.steps.reduce((product, step) => product * this.age(k - step), 1);
      const errorFactorAt = (stride: number): number =>
        this.steps.reduce((product, _, i) => product * this.age((i + 1) * stride - 1), 1);
      this.stride = Math.min(this.stride + 1, LONGEST_STRIDE);
      while (this.stride > 1 && (error * errorFactorAt(this.stride)) / errorFactor > this.tolerance)
        this.stride--;
      this.steps.shift();
      this.values.shift();
    }
    this.steps.push(k);
    this.values.push(value);
  }

  /** A number of steps into the past, in the polynomial's variable. */
  private age(steps: number): number {
    return Math.expm1(this.rate * steps) / this.rate;
  }
}
