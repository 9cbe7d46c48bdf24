import { addCombination, addScaled, dots } from '../../base/arrays.js';
import type { Arena } from '../arena.js';
import type { SparseRow } from '../linear/sparse.js';
import type { Shares } from './table.js';

/**
 * p(. | s, a) at the nodes of a grid, in a form that is quick to sum over actions or over next states.
 * It may remember a V by its identity, so a V must not be changed afterwards.
 */
export interface Transitions {
  /** Whether the probabilities depend on the action. */
  readonly steered: boolean;
  /** The functions of the action from which it is computed, and their derivatives. */
  readonly tables: readonly Float64Array[];
  /** The row of P^pi, for a law with these masses. */
  average(mass: Float64Array, arena?: Arena): SparseRow;
  /** reward + gamma sum_s' V(s') p(s' | s, a). */
  value(V: Float64Array, gamma: number, reward: Float64Array): Float64Array;
  /** The derivative of that along an axis, given the reward's. It is written to `out`, if there is one. */
  slope(V: Float64Array, gamma: number, reward: Float64Array, axis: number, out?: Float64Array): Float64Array;
}

/** Transitions as a table of each target's probability at each node. */
export class TabulatedTransitions implements Transitions {
  readonly steered: boolean;
  readonly tables: readonly Float64Array[];
  /** The varying targets, the fixed ones, and the one that takes the rest. */
  private readonly targets: readonly number[];
  private readonly values: readonly Float64Array[];
  private readonly slopes: readonly (readonly Float64Array[])[];
  private readonly weights: Float64Array;

  constructor(
    private readonly shares: Shares,
    axes: number,
  ) {
    const { fixed, varying, rest } = shares;
    this.steered = varying.length > 0;
    this.targets = [...[...varying, ...fixed].map(({ target }) => target), rest];
    this.values = varying.map(({ probability }) => probability.value);
    this.slopes = Array.from({ length: axes }, (_, axis) =>
      varying.map(({ probability }) => probability.gradient[axis]),
    );
    this.tables = this.values.concat(...this.slopes);
    this.weights = new Float64Array(varying.length);
  }

  average(mass: Float64Array): SparseRow {
    const { targets, values } = this;
    const { fixed } = this.shares;
    const probabilities = dots(mass, values, new Float64Array(targets.length));
    for (let j = 0; j < fixed.length; j++) probabilities[values.length + j] = fixed[j].probability;
    let left = 1;
    for (let j = 0; j < targets.length - 1; j++) left -= probabilities[j];
    probabilities[targets.length - 1] = left;
    return { targets, probabilities };
  }

  value(V: Float64Array, gamma: number, reward: Float64Array): Float64Array {
    const { fixed, rest } = this.shares;
    let constant = V[rest];
    for (const { target, probability } of fixed) constant += probability * (V[target] - V[rest]);
    const Q = addScaled(new Float64Array(reward.length).fill(gamma * constant), 1, reward);
    return addCombination(Q, this.weightsFor(V, gamma), this.values);
  }

  slope(
    V: Float64Array,
    gamma: number,
    reward: Float64Array,
    axis: number,
    out: Float64Array = new Float64Array(reward.length),
  ): Float64Array {
    out.set(reward);
    return addCombination(out, this.weightsFor(V, gamma), this.slopes[axis]);
  }

  /** What a varying target gains over the one that takes the rest. */
  private weightsFor(V: Float64Array, gamma: number): Float64Array {
    const { weights, targets } = this;
    for (let j = 0; j < weights.length; j++) weights[j] = gamma * (V[targets[j]] - V[this.shares.rest]);
    return weights;
  }
}
