import { addCombination } from '../../base/arrays.js';
import { zeros } from '../../base/memory.js';

/** The weights with which the polynomial through values at `nodes` combines them at x. */
export function lagrangeWeights(nodes: readonly number[], x: number): number[] {
  return nodes.map((node, i) => {
    let weight = 1;
    for (let j = 0; j < nodes.length; j++)
      if (j !== i) weight = (weight * (x - nodes[j])) / (node - nodes[j]);
    return weight;
  });
}

export function combine(weights: readonly number[], vectors: readonly Float64Array[]): Float64Array {
  return addCombination(zeros(vectors[0].length), weights, vectors);
}
