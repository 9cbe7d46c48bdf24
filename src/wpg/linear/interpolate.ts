import { addCombination, zeros } from '../../base/arrays.js';

/** The weights with which the polynomial through values at `nodes` combines them at x. */
export function lagrangeWeights(nodes: readonly number[], x: number): number[] {
  return nodes.map((node, i) =>
    nodes.reduce((weight, other, j) => (i === j ? weight : (weight * (x - other)) / (node - other)), 1),
  );
}

export function combine(weights: readonly number[], vectors: readonly Float64Array[]): Float64Array {
  return addCombination(zeros(vectors[0].length), weights, vectors);
}
