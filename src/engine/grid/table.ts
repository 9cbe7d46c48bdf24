import { addScaled, largest, smallest } from '../../base/arrays.js';
import { erfc } from '../../base/special.js';
import { type Samples, tabulate } from '../../formula/tabulate.js';
import { type Row, type State, termsOf } from '../../problem/mdp.js';
import { tailReach } from '../accuracy.js';

export { targetsOf } from '../../problem/mdp.js';

/** One state's reward and transitions at some actions. */
export interface Table extends Shares {
  readonly state: State;
  /** The action coordinates that vary, and their values at each point. */
  readonly coordinates: readonly number[];
  readonly points: readonly Float64Array[];
  readonly reward: Samples;
}

/** p(. | s, a). A target may appear more than once; its shares add. */
export interface Shares {
  readonly fixed: readonly { readonly target: number; readonly probability: number }[];
  readonly varying: readonly { readonly target: number; readonly probability: Samples }[];
  /** The target that takes what the others leave. */
  readonly rest: number;
}

export type BinnedRow = Extract<Row, { kind: 'binned' }>;

/** A probability that is lost in the round-off of a sum to 1. */
const NEGLIGIBLE_PROBABILITY = 1e-15;

export function tabulateState(
  state: State,
  coordinates: readonly number[],
  points: readonly Float64Array[],
): Table {
  const [reward, ...samples] = tabulate([state.reward, ...termsOf(state.row)], coordinates, points);
  return { state, coordinates, points, reward, ...sharesOf(state.row, samples) };
}

/** A row's probabilities, from the samples of its terms. */
export function sharesOf(row: Row, samples: Samples[]): Shares {
  const steady = termsOf(row).map((term) => term.kind === 'constant');
  if (row.kind === 'probabilities') return split(row.targets, samples, steady, row.rest);
  const { targets, shares } =
    row.kind === 'logits' ? { targets: row.targets, shares: softmax(samples) } : bin(row, samples[0]);
  return split(targets, shares, Array<boolean>(targets.length).fill(steady.every(Boolean)));
}

/** Without a `rest`, one share is implied by the others, and a varying one saves the most work. */
function split(targets: readonly number[], shares: Samples[], steady: boolean[], rest?: number): Shares {
  const implied = rest === undefined ? Math.max(0, steady.indexOf(false)) : -1;
  const listed = targets.map((_, j) => j).filter((j) => j !== implied);
  return {
    fixed: listed
      .filter((j) => steady[j])
      .map((j) => ({ target: targets[j], probability: shares[j].value[0] })),
    varying: listed.filter((j) => !steady[j]).map((j) => ({ target: targets[j], probability: shares[j] })),
    rest: rest ?? targets[implied],
  };
}

function softmax(logits: Samples[]): Samples[] {
  const count = logits[0].value.length;
  const shares = logits.map(({ gradient }) => ({
    value: new Float64Array(count),
    gradient: gradient.map(() => new Float64Array(count)),
  }));
  for (let i = 0; i < count; i++) {
    let top = -Infinity,
      total = 0;
    for (const { value } of logits) top = Math.max(top, value[i]);
    for (let j = 0; j < logits.length; j++) total += shares[j].value[i] = Math.exp(logits[j].value[i] - top);
    for (const { value } of shares) value[i] /= total;
    for (let axis = 0; axis < logits[0].gradient.length; axis++) {
      let mean = 0;
      for (let j = 0; j < logits.length; j++) mean += shares[j].value[i] * logits[j].gradient[axis][i];
      for (let j = 0; j < logits.length; j++) {
        shares[j].gradient[axis][i] = shares[j].value[i] * (logits[j].gradient[axis][i] - mean);
      }
    }
  }
  return shares;
}

/**
 * The bins that the Gaussian next value can reach, each the difference of two values of its distribution function.
 * The outermost take the tails, in which less than `negligible` lies.
 */
export function bin(
  { edges, std }: BinnedRow,
  mean: Samples,
  negligible = NEGLIGIBLE_PROBABILITY,
): { targets: number[]; shares: Samples[] } {
  const count = mean.value.length;
  const reach = std * tailReach(negligible);
  const low = smallest(mean.value) - reach;
  const high = largest(mean.value) + reach;
  const first = edges.filter((edge) => edge < low).length;
  const below = [...edges.filter((edge) => edge >= low && edge <= high), Infinity].map((edge) => {
    const [value, gradient] = [new Float64Array(count), mean.gradient.map(() => new Float64Array(count))];
    for (let i = 0; i < count; i++) {
      const z = (edge - mean.value[i]) / std;
      value[i] = erfc(-z * Math.SQRT1_2) / 2;
      if (gradient.length === 0) continue;
      const density = Math.exp((-z * z) / 2) / (std * Math.sqrt(2 * Math.PI));
      for (let axis = 0; axis < gradient.length; axis++)
        gradient[axis][i] = -density * mean.gradient[axis][i];
    }
    return { value, gradient };
  });
  for (let j = below.length - 1; j > 0; j--) {
    addScaled(below[j].value, -1, below[j - 1].value);
    below[j].gradient.forEach((slope, axis) => addScaled(slope, -1, below[j - 1].gradient[axis]));
  }
  return { targets: below.map((_, j) => first + j), shares: below };
}
