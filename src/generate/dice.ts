import seedrandom from 'seedrandom';
import { rounded } from '../base/digits.js';

/** A decimal that is short enough to read. */
export function short(x: number, digits = 2): number {
  return rounded(x, digits);
}

/** Random draws from lattices of short decimals, so that every generated case can be read. */
export class Dice {
  constructor(readonly uniform: () => number) {}

  /** Dice that depend on these keys and on nothing else. */
  static of(...keys: (string | number)[]): Dice {
    return new Dice(seedrandom.alea(keys.join('/')));
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  /** An integer; both ends are included. */
  integer(low: number, high: number): number {
    return low + Math.floor(this.uniform() * (high - low + 1));
  }

  /** Uniform, to two digits. */
  between(low: number, high: number): number {
    return within(low + this.uniform() * (high - low), low, high);
  }

  /** Uniform in the logarithm, to two digits. */
  scale(low: number, high: number): number {
    return within(low * (high / low) ** this.uniform(), low, high);
  }

  sign(): number {
    return this.chance(0.5) ? 1 : -1;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.integer(0, options.length - 1)];
  }

  weighted<T>(options: readonly (readonly [weight: number, option: T])[]): T {
    let left = this.uniform() * options.reduce((total, [weight]) => total + weight, 0);
    return (options.find(([weight]) => (left -= weight) < 0) ?? options[0])[1];
  }

  list<T>(length: number, draw: (index: number) => T): T[] {
    return Array.from({ length }, (_, index) => draw(index));
  }

  /** Positive multiples of 0.01 (finer for many parts) that sum to 1. */
  shares(count: number): number[] {
    const whole = 10 ** Math.max(2, Math.ceil(Math.log10(2 * count)));
    const weights = this.list(count, () => this.scale(0.05, 1));
    const total = weights.reduce((sum, weight) => sum + weight);
    const parts = weights.map((weight) => 1 + Math.floor(((whole - count) * weight) / total));
    parts[0] += whole - parts.reduce((sum, part) => sum + part);
    return parts.map((part) => part / whole);
  }
}

/** Two digits, or as few more as it takes to stay in the range. */
function within(x: number, low: number, high: number): number {
  for (let digits = 2; digits < 16; digits++) {
    const near = short(x, digits);
    if (near >= low && near <= high) return near;
  }
  return low;
}
