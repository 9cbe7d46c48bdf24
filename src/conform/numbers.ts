import seedrandom from 'seedrandom';
import { sum } from '../base/arrays.js';
import { rounded } from '../base/digits.js';

export function meanOf(x: Float64Array): number {
  return sum(x) / x.length;
}

/** Seeded uniform numbers, never 0 or 1. */
export function uniforms(seed: string): () => number {
  const random = seedrandom.alea(seed);
  return () => random() + 2 ** -33;
}

/** A ratio, with enough digits to show how it differs from 1: 0.50, 1.02, 1.0010. */
export function ratioText(ratio: number): string {
  const distance = Math.abs(ratio - 1);
  const zeros = distance < 0.095 ? Math.min(6, -Math.floor(Math.log10(distance))) : 0;
  return Math.abs(ratio) >= 100
    ? String(rounded(ratio))
    : ratio.toPrecision(2 + zeros + Number(!zeros && ratio > 1));
}
