import { neg, type Real } from '../real.js';
import { accumulate, isAffine, partsOf, polynomialPart, quadraticOf } from './quadratic.js';
import { summandsOf } from './summands.js';
import { ZERO, type Slot, type Tape } from './tape.js';
import type { Term } from '../term.js';

/**
 * Records sum(plus) - sum(minus) with like terms collected. Intervals cannot see that p + (1 - p) is constant, or
 * that (a - 1)^2 - (a + 1)^2 is linear.
 */
export function recordDifference(tape: Tape, plus: readonly Term[], minus: readonly Term[]): Slot {
  const negated = minus.flatMap(summandsOf).map(({ weight, term }) => ({ weight: neg(weight), term }));
  const parts = [...plus.flatMap(summandsOf), ...negated];
  const polynomial = polynomialPart(parts);
  const merged = isAffine(polynomial)
    ? [...partsOf(polynomial), ...parts.filter(({ term }) => !quadraticOf(term))]
    : parts;
  const totals = new Map<Slot, Real>();
  for (const { weight, term } of merged) accumulate(totals, tape.record(term), weight);
  return [...totals].reduce((total, [slot, weight]) => tape.add(total, tape.scale(weight, slot)), ZERO);
}
