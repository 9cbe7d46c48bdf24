import { spanOf } from '../base/arrays.js';
import { combine, lagrangeWeights } from './linear/interpolate.js';
import type { Values } from './law.js';

const ORDER = 7;
const LONGEST_STRIDE = 12;

/**
 * V_k is smooth in k, so it need not be solved for at every step: a polynomial through the last few values
 * forecasts it. Each solve tests the forecast, and sets how many steps may pass until the next.
 */
export class Forecast {
  private readonly steps: number[] = [];
  private readonly values: Values[] = [];
  private stride = 1;

  /** `tolerance` bounds the oscillation of a forecast's error; a constant error does not reach the drift. */
  constructor(private readonly tolerance: number) {}

  /** Undefined until a value is recorded. */
  at(k: number): Values | undefined {
    return this.steps.length > 0 ? combine(lagrangeWeights(this.steps, k), this.values) : undefined;
  }

  isTrustedAt(k: number): boolean {
    return k < this.steps[this.steps.length - 1] + this.stride;
  }

  /** Takes in the true V_k, with what was forecast for it. */
  record(k: number, value: Values, forecast?: Values): void {
    if (forecast && this.steps.length === ORDER) {
      const miss = spanOf(value.map((V, s) => V - forecast[s]));
      // The error of a forecast is proportional to the product of its distances from the known steps.
      const lever = (from: number): number =>
        this.steps.reduce((product, step) => product * (from - step), 1);
      const steadyLever = (stride: number): number =>
        this.steps.reduce((product, _, i) => product * (i + 1) * stride, 1);
      this.stride = Math.min(this.stride + 1, LONGEST_STRIDE);
      while (this.stride > 1 && (miss * steadyLever(this.stride)) / lever(k) > this.tolerance) this.stride--;
      this.steps.shift();
      this.values.shift();
    }
    this.steps.push(k);
    this.values.push(value);
  }
}
