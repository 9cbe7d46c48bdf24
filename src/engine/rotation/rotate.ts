/**
 * The penalty, the entropy and the noise of (16) are the same in every orthonormal basis of a state's actions. Formulas
 * such as tanh(u + v + w) use fewer directions than coordinates. In a basis that starts with those directions the other
 * coordinates are idle, and need no grid. The values do not change.
 */
import { connectedComponents } from '../../base/components.js';
import type { Term } from '../../formula/term.js';
import { type Mdp, type Mixture, type Row, type State, termsOf } from '../../problem/mdp.js';
import { affinePartsOf, inner, plus, replaced, type Sparse, termOf, times } from './affine.js';

/** A rotation of some coordinates among themselves. The first few of them now stand for `directions`, in order. */
export interface Rotation {
  readonly coordinates: readonly number[];
  /** Orthonormal. In all directions at right angles to these, the policy is one centred Gaussian at every step. */
  readonly directions: readonly Sparse[];
}

export type RotatedState = State & { readonly rotations?: readonly Rotation[] };

/** A component below this share of its vector is round-off. */
const NEGLIGIBLE = 16 * Number.EPSILON;

const lengthOf = (x: Sparse): number => Math.hypot(...x.values());

/** The same MDP in coordinates that need smaller grids, if there are any. */
export function rotated(mdp: Mdp): Mdp {
  const states = mdp.d === 1 ? mdp.states : mdp.states.map(rotatedState);
  return states.every((state, s) => state === mdp.states[s]) ? mdp : { ...mdp, states };
}

function rotatedState(state: State): RotatedState {
  const { reward, row, init } = state;
  const terms = [reward, ...termsOf(row)];
  const parts = affinePartsOf(terms);
  const slopes = Array.from(parts.values(), (part) => part.slopes);
  const found = linkedGroups(slopes).flatMap((group) => rotationOf(group, init) ?? []);
  if (found.length === 0) return state;

  const replacements = new Map<Term, Term>();
  for (const [part, { slopes, offset }] of parts) {
    const rotation = found.find(({ coordinates }) => coordinates.some((c) => slopes.has(c)));
    if (rotation) replacements.set(part, termOf({ slopes: componentsOf(slopes, rotation), offset }));
  }
  const [newReward, ...newTerms] = replaced(terms, replacements);
  const newRow: Row = row.kind === 'binned' ? { ...row, mean: newTerms[0] } : { ...row, terms: newTerms };
  return {
    ...state,
    reward: newReward,
    row: newRow,
    init: init === 'optimal' ? init : found.reduce(rotatedStart, init),
    rotations: found,
  };
}

/** The vectors that are connected through the coordinates that they share, in their own order. */
function linkedGroups(vectors: readonly Sparse[]): Sparse[][] {
  const components = connectedComponents(vectors.map((vector) => [...vector.keys()]));
  return components.map((coordinates) => vectors.filter(([[c]]) => coordinates.includes(c)));
}

/** Undefined if the vectors span all their coordinates, or if pi_0 would be no product in the new ones. */
function rotationOf(
  vectors: readonly Sparse[],
  init: State['init'],
): (Rotation & { used: number }) | undefined {
  const coordinates = [...new Set(vectors.flatMap((vector) => [...vector.keys()]))].sort((a, b) => a - b);
  const parts = init === 'optimal' ? [] : init;
  const isRound = parts.every(({ std }) => coordinates.every((c) => std[c] === parts[0].std[coordinates[0]]));
  if (coordinates.length === 1 || !isRound) return undefined;
  const means = parts.map(({ mean }) => within(coordinates, mean));
  const used = extended([], [...vectors, ...means.slice(1).map((mean) => plus(mean, -1, means[0]))]);
  if (used.length >= coordinates.length) return undefined;
  return { coordinates, directions: extended(used, means.slice(0, 1)), used: used.length };
}

const within = (coordinates: readonly number[], x: readonly number[]): Sparse =>
  new Map(coordinates.map((c) => [c, x[c]]));

/** An orthonormal basis, extended to span some vectors: Gram-Schmidt, with each projection made twice. */
function extended(start: readonly Sparse[], vectors: readonly Sparse[]): Sparse[] {
  const basis = [...start];
  for (const vector of vectors) {
    const rest = [...basis, ...basis].reduce((x, unit) => plus(x, -inner(x, unit), unit), vector);
    if (lengthOf(rest) > NEGLIGIBLE * lengthOf(vector)) basis.push(times(1 / lengthOf(rest), rest));
  }
  return basis;
}

/** A vector that lies in the span of a rotation's directions, in the new coordinates. */
function componentsOf(vector: Sparse, { coordinates, directions }: Rotation): Sparse {
  const components = directions.map((unit, j): [number, number] => [coordinates[j], inner(vector, unit)]);
  return new Map(components.filter(([, entry]) => Math.abs(entry) > NEGLIGIBLE * lengthOf(vector)));
}

/** Beyond the directions that are used, all parts get the very same mean, so that they count as one Gaussian there. */
function rotatedStart(init: Mixture, rotation: Rotation & { used: number }): Mixture {
  const { coordinates, used } = rotation;
  const turned = init.map(({ mean }) => componentsOf(within(coordinates, mean), rotation));
  return init.map((part, i) => {
    const mean = [...part.mean];
    coordinates.forEach((c, j) => (mean[c] = turned[j < used ? i : 0].get(c) ?? 0));
    return { ...part, mean };
  });
}
