import type { Interval } from './interval.js';
import { Tape, type Slot } from './tape.js';
import { nodesOf, type Term } from '../term.js';

/** A function with its derivatives, in the order of the coordinates given. Those not asked for are empty. */
export interface Jet<Entry> {
  readonly value: Entry;
  readonly gradient: readonly Entry[];
  readonly hessian: readonly (readonly Entry[])[];
}

/** Records the derivatives of a slot, up to `order`. */
export function jetOf(tape: Tape, value: Slot, coordinates: readonly number[], order: 0 | 1 | 2): Jet<Slot> {
  const gradient = order < 1 ? [] : coordinates.map((c) => tape.derivative(value, c));
  const second = (i: number, j: number): Slot =>
    tape.derivative(gradient[Math.min(i, j)], coordinates[Math.max(i, j)]);
  return {
    value,
    gradient,
    hessian: order < 2 ? [] : gradient.map((_, i) => gradient.map((_, j) => second(i, j))),
  };
}

/** Looks a jet up in an evaluation of its tape. */
export function readJet(jet: Jet<Slot>, ranges: readonly Interval[]): Jet<Interval> {
  const read = (slot: Slot): Interval => ranges[slot];
  return {
    value: read(jet.value),
    gradient: jet.gradient.map(read),
    hessian: jet.hessian.map((row) => row.map(read)),
  };
}

/**
 * Prepares enclosures of every node of some terms, with derivatives up to `order`. The result takes a box, one
 * interval (perhaps unbounded) for each of `coordinates`, which must include all that the terms use.
 */
export function enclose(
  terms: readonly Term[],
  coordinates: readonly number[],
  order: 0 | 1 | 2,
): (box: readonly Interval[]) => (node: Term) => Jet<Interval> {
  const tape = new Tape();
  const jets = new Map(
    nodesOf(terms).map((node) => [node, jetOf(tape, tape.record(node), coordinates, order)]),
  );
  return (box) => {
    const byCoordinate: Interval[] = [];
    coordinates.forEach((c, i) => (byCoordinate[c] = box[i]));
    const ranges = tape.evaluate({ box: byCoordinate });
    return (node) => {
      const jet = jets.get(node);
      if (!jet) throw new RangeError('The node is not part of the enclosed terms.');
      return readJet(jet, ranges);
    };
  };
}
