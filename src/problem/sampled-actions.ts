import { tabulate } from '../formula/tabulate.js';
import type { Term } from '../formula/term.js';
import { shown } from './fault.js';
import type { Mixture } from './mdp.js';

/** Actions at which to try formulas. The first is the origin. */
export interface SampledActions {
  readonly coordinates: readonly number[];
  /** The values of each coordinate at every action. */
  readonly points: readonly Float64Array[];
  /** The first `near` actions lie where a policy has mass; the others lie far out. */
  readonly near: number;
}

const NEAR_REACH = 4;
const AROUND_REFERENCE = 16;
const AROUND_START = 6;
const FAR_REACHES = [8, 16, 32, 64, 128, 256, 512, 1024];
const MOST_PARTS = 16;
const BISECTIONS = 60;

/** The i-th point of a Weyl sequence in [-1, 1]: evenly spread, but on no lattice, so that it does not alias a sine. */
function spread(i: number, axis: number): number {
  return 2 * (((i + 1) * Math.sqrt(2 + axis * Math.PI)) % 1) - 1;
}

/** Actions around rho_beta, whose standard deviation is `sigma`, and around the parts of pi_0. */
export function sampleActions(
  coordinates: readonly number[],
  sigma: number,
  start: Mixture = [],
): SampledActions {
  const reach = Math.max(NEAR_REACH / Math.sqrt(coordinates.length), NEAR_REACH / 2);
  const parts = start.slice(0, MOST_PARTS);
  const near = 1 + AROUND_REFERENCE + parts.length * AROUND_START;
  const points = coordinates.map((c, axis) => {
    const values = new Float64Array(near + FAR_REACHES.length);
    let i = 1;
    for (; i <= AROUND_REFERENCE; i++) values[i] = reach * sigma * spread(i, axis);
    for (const { mean, std } of parts) {
      values[i++] = mean[c];
      for (let j = 1; j < AROUND_START; j++, i++) values[i] = mean[c] + reach * std[c] * spread(j, axis);
    }
    for (const far of FAR_REACHES) values[i] = far * Math.max(sigma, 1) * spread(i++, axis);
    return values;
  });
  return { coordinates, points, near };
}

export function valuesAt(terms: readonly Term[], { coordinates, points }: SampledActions): Float64Array[] {
  return tabulate(terms, coordinates, points, []).map(({ value }) => value);
}

export function actionAt({ points }: SampledActions, i: number): number[] {
  return points.map((values) => values[i]);
}

/** " at u = 1.5, v = -2". */
export function atAction(
  action: readonly number[],
  sampled: SampledActions,
  names: readonly string[],
): string {
  const parts = action
    .slice(0, 6)
    .map((value, axis) => `${names[sampled.coordinates[axis]]} = ${shown(value, 4)}`);
  return parts.length === 0 ? '' : ` at ${parts.join(', ')}${action.length > parts.length ? ', ...' : ''}`;
}

/** An action at which a continuous term is 0: the origin, or one between two of `values` that differ in sign. */
export function zeroOf(term: Term, values: Float64Array, sampled: SampledActions): number[] | undefined {
  const origin = actionAt(sampled, 0);
  if (values[0] === 0) return origin;
  const opposite = values.findIndex((value) => value * Math.sign(values[0]) < 0);
  if (opposite < 0) return undefined;
  const along = (t: number): number[] => actionAt(sampled, opposite).map((value) => t * value);
  let [low, high] = [0, 1];
  for (let i = 0; i < BISECTIONS; i++) {
    const middle = (low + high) / 2;
    const [[value]] = valuesAt([term], { ...sampled, points: along(middle).map((x) => Float64Array.of(x)) });
    if (value * Math.sign(values[0]) > 0) low = middle;
    else high = middle;
  }
  return along(high);
}
