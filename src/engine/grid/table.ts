import { Arena } from '../../base/arena.js';
import { addScaled, largest, smallest } from '../../base/arrays.js';
import { exp } from '../../base/exp.js';
import { erfc } from '../../base/special.js';
import { mapSamples, type Samples, tabulate } from '../../formula/tabulate.js';
import { type Row, type State, targetsOf, termsOf } from '../../problem/mdp.js';
import { tailReach } from '../accuracy.js';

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
  const targets = targetsOf(state.row);
  return { state, coordinates, points, reward, ...sharesOf(state.row, samples, (place) => targets[place]) };
}

/** A row's probabilities, from the samples of its terms. `targetAt` names a target by its place in `targetsOf(row)`. */
export function sharesOf(row: Row, samples: Samples[], targetAt: (place: number) => number): Shares {
  const steady = termsOf(row).map((term) => term.kind === 'constant');
  if (row.kind === 'probabilities') return split(samples, steady, targetAt, row.rest !== undefined);
  const each = ({ length }: Samples[]): boolean[] => Array<boolean>(length).fill(steady.every(Boolean));
  if (row.kind === 'logits') return split(softmax(samples), each(samples), targetAt, false);
  // A bin's place is its state.
  const { targets, shares } = bin(row, samples[0]);
  return split(shares, each(shares), (j) => targetAt(targets[j]), false);
}

/** Without a rest, one share is implied by the others, and a varying one saves the most work. */
function split(
  shares: Samples[],
  steady: boolean[],
  targetAt: (j: number) => number,
  hasRest: boolean,
): Shares {
  const implied = hasRest ? shares.length : Math.max(0, steady.indexOf(false));
  const fixed: Shares['fixed'][number][] = [];
  const varying: Shares['varying'][number][] = [];
  shares.forEach((share, j) => {
    if (j === implied) return;
    if (steady[j]) fixed.push({ target: targetAt(j), probability: share.value[0] });
    else varying.push({ target: targetAt(j), probability: share });
  });
  return { fixed, varying, rest: targetAt(implied) };
}

function softmax(logits: Samples[]): Samples[] {
  const count = logits[0].value.length;
  const arena = new Arena(count * logits.length * (1 + logits[0].gradient.length));
  const shares = logits.map((logit) => mapSamples(logit, () => arena.zeros(count)));
  for (let i = 0; i < count; i++) {
    let top = -Infinity,
      total = 0;
    for (const { value } of logits) top = Math.max(top, value[i]);
    for (let j = 0; j < logits.length; j++) total += shares[j].value[i] = exp(logits[j].value[i] - top);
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
  const arena = new Arena();
  const below = [...edges.filter((edge) => edge >= low && edge <= high), Infinity].map((edge) => {
    const { value, gradient } = mapSamples(mean, () => arena.zeros(count));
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
