import { Arena } from '../../base/arena.js';
import { addCombination, addScaled, dots } from '../../base/arrays.js';
import { type Row, targetsOf } from '../../problem/mdp.js';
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
  average(mass: Float64Array, arena: Arena): SparseRow;
  /** reward + gamma sum_s' V(s') p(s' | s, a). It is written to `out`, if there is one. */
  value(V: Float64Array, gamma: number, reward: Float64Array, out?: Float64Array): Float64Array;
  /** The derivative of that along an axis, given the reward's. */
  slope(V: Float64Array, gamma: number, reward: Float64Array, axis: number, out?: Float64Array): Float64Array;
  /** The same probabilities for a like row, whose entries lead to other states. */
  along(row: Row): Transitions;
}

/** What like rows share. Their entries come in this order: the varying ones, the fixed ones, and the rest. */
interface Table {
  /** Each entry's place in `targetsOf(row)`. */
  readonly places: readonly number[];
  readonly values: readonly Float64Array[];
  /** By axis, the derivatives of `values`. */
  readonly slopes: readonly (readonly Float64Array[])[];
  readonly fixed: readonly number[];
  /** Work space, for what each varying entry gains over the rest. */
  readonly gains: Float64Array;
}

/** Transitions as a table of each target's probability at each node. */
export class TabulatedTransitions implements Transitions {
  readonly steered: boolean;
  private readonly targets: readonly number[];

  private constructor(
    private readonly table: Table,
    row: Row,
  ) {
    const targets = targetsOf(row);
    this.targets = table.places.map((place) => targets[place]);
    this.steered = table.values.length > 0;
  }

  /** From a row's shares, which name targets by their places, on a grid with so many axes. */
  static of(
    { fixed, varying, rest }: Shares,
    row: Row,
    axes: number,
    tables = new Arena(),
  ): TabulatedTransitions {
    const slopes: Float64Array[][] = [];
    for (let axis = 0; axis < axes; axis++)
      slopes.push(varying.map(({ probability }) => tables.keep(probability.gradient[axis])));
    const table = {
      places: [...[...varying, ...fixed].map(({ target }) => target), rest],
      values: varying.map(({ probability }) => tables.keep(probability.value)),
      slopes,
      fixed: fixed.map(({ probability }) => probability),
      gains: new Float64Array(varying.length),
    };
    return new TabulatedTransitions(table, row);
  }

  get tables(): readonly Float64Array[] {
    return this.table.values.concat(...this.table.slopes);
  }

  along(row: Row): Transitions {
    return new TabulatedTransitions(this.table, row);
  }

  average(mass: Float64Array, arena: Arena): SparseRow {
    const { targets } = this;
    const { values, fixed } = this.table;
    const probabilities = dots(mass, values, arena.zeros(targets.length));
    for (let j = 0; j < fixed.length; j++) probabilities[values.length + j] = fixed[j];
    let left = 1;
    for (let j = 0; j < targets.length - 1; j++) left -= probabilities[j];
    probabilities[targets.length - 1] = left;
    return { targets, probabilities };
  }

  value(
    V: Float64Array,
    gamma: number,
    reward: Float64Array,
    out: Float64Array = new Float64Array(reward.length),
  ): Float64Array {
    const { targets } = this;
    const { values, fixed } = this.table;
    const rest = V[targets[targets.length - 1]];
    let constant = rest;
    for (let j = 0; j < fixed.length; j++) constant += fixed[j] * (V[targets[values.length + j]] - rest);
    const Q = addScaled(out.fill(gamma * constant), 1, reward);
    return addCombination(Q, this.gainsUnder(V, gamma), values);
  }

  slope(
    V: Float64Array,
    gamma: number,
    reward: Float64Array,
    axis: number,
    out: Float64Array = new Float64Array(reward.length),
  ): Float64Array {
    out.set(reward);
    return addCombination(out, this.gainsUnder(V, gamma), this.table.slopes[axis]);
  }

  private gainsUnder(V: Float64Array, gamma: number): Float64Array {
    const { targets } = this;
    const { gains } = this.table;
    const rest = V[targets[targets.length - 1]];
    for (let j = 0; j < gains.length; j++) gains[j] = gamma * (V[targets[j]] - rest);
    return gains;
  }
}
