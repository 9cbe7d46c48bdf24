import { isWave } from './curves.js';
import { isAffine, polynomialPart, quadraticOf, weighted, type Weighted } from './quadratic.js';
import { nodesOf, type Term } from '../term.js';

/** The argument of a sine or cosine: multiple * angle + offset + rest. */
interface Wave {
  readonly arg: Term;
  readonly multiple: number;
  readonly offset: number;
  readonly rest: readonly Weighted[];
}

/**
 * Sines and cosines whose arguments turn with whole multiples of one angle, frequency . a. Subdividing
 * that angle bounds sin(a) cos(a) by 1/2 on a half-line, which no subdivision of a can do.
 */
export interface Phase {
  /** In the order of the coordinates given. */
  readonly frequency: readonly number[];
  readonly waves: readonly Wave[];
}

const MAX_MULTIPLE = 400;

/** The whole n with frequency = n * base, up to the rounding of decimals. */
function multipleOf(frequency: readonly number[], base: readonly number[]): number | undefined {
  const axis = base.findIndex((w) => w !== 0);
  const n = Math.round(frequency[axis] / base[axis]);
  const fits = frequency.every((w, i) => Math.abs(w - n * base[i]) <= 1e-14 * Math.abs(w));
  return fits && Math.abs(n) <= MAX_MULTIPLE ? n : undefined;
}

/** The phase with one more wave, on a fraction of its frequency if need be. */
function extended(
  phase: Phase,
  frequency: readonly number[],
  added: Omit<Wave, 'multiple'>,
): Phase | undefined {
  const highest = Math.max(1, ...phase.waves.map(({ multiple }) => Math.abs(multiple)));
  for (let divisor = 1; divisor * highest <= MAX_MULTIPLE; divisor++) {
    const base = phase.frequency.map((w) => w / divisor);
    const multiple = multipleOf(frequency, base);
    if (multiple === undefined) continue;
    const waves = phase.waves.map((wave) => ({ ...wave, multiple: wave.multiple * divisor }));
    return { frequency: base, waves: [...waves, { ...added, multiple }] };
  }
  return undefined;
}

export function phasesOf(terms: readonly Term[], coordinates: readonly number[]): Phase[] {
  const phases: Phase[] = [];
  for (const node of nodesOf(terms)) {
    if (node.kind !== 'unary' || !isWave(node.op)) continue;
    const parts = weighted(node.arg);
    const form = polynomialPart(parts);
    if (!isAffine(form)) continue;
    const frequency = coordinates.map((c) => form.get(`${c}`) ?? 0);
    if (frequency.every((w) => w === 0)) continue;
    const wave = {
      arg: node.arg,
      offset: form.get('') ?? 0,
      rest: parts.filter(({ term }) => !quadraticOf(term)),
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
