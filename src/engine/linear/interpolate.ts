import { addCombination } from '../../base/arrays.js';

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
  return addCombination(new Float64Array(vectors[0].length), weights, vectors);
}

/** Each node's Lagrange polynomial, by its coefficients of 1, x, x^2, ... */
export function lagrangeCoefficients(nodes: readonly number[]): Float64Array[] {
  return nodes.map((node) => {
    const coefficients = new Float64Array(nodes.length);
    coefficients[0] = 1;
    for (const other of nodes.filter((x) => x !== node)) {
      for (let n = nodes.length - 1; n >= 0; n--)
        coefficients[n] = ((n > 0 ? coefficients[n - 1] : 0) - other * coefficients[n]) / (node - other);
    }
    return coefficients;
  });
}
