import { addScaled, dot, largest, scale, spanOf } from '../../base/arrays.js';
import type { Cloud } from './critic.js';

// Two lower bounds on the entropy of the action after a step. They hold in expectation, for any law.

/** A regressor that keeps less than this share of its length after Gram-Schmidt adds nothing new. */
const COLLINEAR = 1e-8;

/**
 * The entropy of a Gaussian fitted to some targets, with a mean that is linear in the regressors, up to a
 * constant. It allows for the degrees of freedom that the fit takes.
 */
function residualEntropy(targets: Cloud, regressors: Cloud): number {
  const count = targets[0].length;
  const basis: Float64Array[] = [];
  const extend = (column: Float64Array): number => {
    const rest = column.slice();
    for (const unit of basis) addScaled(rest, -dot(rest, unit), unit);
    const length = Math.sqrt(dot(rest, rest));
    if (length > COLLINEAR * Math.sqrt(dot(column, column))) basis.push(scale(rest, 1 / length));
    return length;
  };
  [new Float64Array(count).fill(1), ...regressors].forEach(extend);
  return targets.reduce((total, y) => {
    const freedom = count - basis.length;
    return total + Math.log(extend(y) / Math.sqrt(freedom - 1));
  }, 0);
}

/**
 * At most H(A') - H(A), which is H(A' | A) - H(A | A'). The first term is that of the noise. The second is at most
 * the entropy of any Gaussian fitted to A given A'. Fitting both alike cancels most of the sampling error.
 * `displacement` is A' - A in any unit; `before` and `after` are functions of A and of A', themselves among them.
 */
export function leastEntropyGain(displacement: Cloud, before: Cloud, after: Cloud): number {
  return residualEntropy(displacement, before) - residualEntropy(displacement, after);
}

/** The indices of some points, in the order of the leaves of a k-d tree. */
function spatialOrder(points: Cloud, indices: Uint32Array, leaf: number): Uint32Array {
  if (indices.length <= leaf) return indices;
  const sample = indices.subarray(0, 16);
  const spans = points.map((x) => spanOf(Float64Array.from(sample, (i) => x[i])));
  const widest = points[spans.indexOf(largest(spans))];
  indices.sort((i, j) => widest[i] - widest[j]);
  if (points.length === 1) return indices;
  spatialOrder(points, indices.subarray(0, indices.length >> 1), leaf);
  spatialOrder(points, indices.subarray(indices.length >> 1), leaf);
  return indices;
}

/** The most that `contrastiveEntropy` can give: the entropy of the noise, and of the choice of a centre. */
export function contrastiveLimit(dimension: number, std: number, groupSize: number): number {
  return dimension * Math.log(std * Math.sqrt(2 * Math.PI * Math.E)) + Math.log(groupSize);
}

/**
 * The contrastive (InfoNCE) bound. Each draw is its centre plus N(0, std^2 I), so a group of particles samples the
 * Gaussian mixture on its own centres. Entropy is concave, so the groups' mean entropy is at most that of the law.
 * Neighbours are dealt to different groups, which makes each group resemble the whole.
 */
export function contrastiveEntropy(draws: Cloud, centres: Cloud, std: number, groupSize: number): number {
  const [dimension, count] = [draws.length, draws[0].length];
  const groups = Math.ceil(count / groupSize);
  const order = spatialOrder(centres, Uint32Array.from(draws[0].keys()), groups);
  let total = 0;
  for (let group = 0; group < groups; group++) {
    const members = Array.from(
      { length: Math.ceil((count - group) / groups) },
      (_, j) => order[group + j * groups],
    );
    const own = centres.map((x) => new Float64Array(members.map((i) => x[i] / std)));
    const squares = new Float64Array(members.length);
    for (const i of members) {
      squares.fill(0);
      for (let c = 0; c < dimension; c++) {
        const a = draws[c][i] / std;
        const x = own[c];
        for (let j = 0; j < x.length; j++) squares[j] += (a - x[j]) * (a - x[j]);
      }
      let density = 0;
      for (let j = 0; j < squares.length; j++) density += Math.exp(-squares[j] / 2);
      total -= Math.log(density / members.length);
    }
  }
  return total / count + dimension * Math.log(std * Math.sqrt(2 * Math.PI));
}
