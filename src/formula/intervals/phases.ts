import { inLowestTerms } from '../ratio.js';
import { decimal, div, equal, isZero, mul, rangeOf, ZERO, type Real } from '../real.js';
import { isWave } from './curves.js';
import type { Interval } from './interval.js';
import { isAffine, polynomialPart, quadraticOf } from './quadratic.js';
import { summandsOf } from './summands.js';
import { nodesOf, type Term } from '../term.js';

/** The argument of a sine or cosine: multiple * angle + offset + rest. */
interface Wave {
  readonly arg: Term;
  readonly multiple: number;
  readonly offset: Interval;
  readonly rest: readonly { readonly weight: Interval; readonly term: Term }[];
}

/**
 * Sines and cosines whose arguments turn with whole multiples of one angle, frequency . a. Subdividing
 * that angle bounds sin(a) cos(a) by 1/2 on a half-line, which no subdivision of a can do.
 */
export interface Phase {
  /** In the order of the coordinates given. */
  readonly frequency: readonly Real[];
  readonly waves: readonly Wave[];
}

const MAX_MULTIPLE = 400;

/**
 * The phase with one more wave, on a fraction of its frequency if need be. The ratio must be exact: frequencies
 * that differ in the last digit drift apart, and far out their angles are independent.
 */
function extended(
  phase: Phase,
  frequency: readonly Real[],
  added: Omit<Wave, 'multiple'>,
): Phase | undefined {
  const axis = phase.frequency.findIndex((w) => !isZero(w));
  const quotient = div(frequency[axis], phase.frequency[axis]);
  if (quotient.unit || !frequency.every((w, i) => equal(w, mul(quotient, phase.frequency[i]))))
    return undefined;
  const { n, d } = inLowestTerms(quotient.ratio);
  const waves = [
    ...phase.waves.map((wave) => ({ ...wave, multiple: wave.multiple * Number(d) })),
    { ...added, multiple: Number(n) },
  ];
  if (waves.some(({ multiple }) => Math.abs(multiple) > MAX_MULTIPLE)) return undefined;
  return { frequency: phase.frequency.map((w) => div(w, decimal(Number(d)))), waves };
}

export function phasesOf(terms: readonly Term[], coordinates: readonly number[]): Phase[] {
  const phases: Phase[] = [];
  for (const node of nodesOf(terms)) {
    if (node.kind !== 'unary' || !isWave(node.op)) continue;
    const parts = summandsOf(node.arg);
    const form = polynomialPart(parts);
    if (!isAffine(form)) continue;
    const frequency = coordinates.map((c) => form.get(`${c}`) ?? ZERO);
    if (frequency.every(isZero)) continue;
    const wave = {
      arg: node.arg,
      offset: rangeOf(form.get('') ?? ZERO),
      rest: parts
        .filter(({ term }) => !quadraticOf(term))
        .map(({ weight, term }) => ({ weight: rangeOf(weight), term })),
    };
    for (const [index, phase] of [...phases, { frequency, waves: [] }].entries()) {
      const joined = extended(phase, frequency, wave);
      if (!joined) continue;
      phases[index] = joined;
      break;
    }
  }
  return phases;
}
