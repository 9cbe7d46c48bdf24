/**
 * Independent blocks of action coordinates. Where a state's reward is a sum over blocks, its row depends on one of
 * them and pi_0 is a product over them, Q is a sum too. Every iterate and every Gibbs law is then a product.
 */
import { connectedComponents } from '../base/components.js';
import { getOrAdd, memoised } from '../base/lazy.js';
import { binary, constant, realOf, unary } from '../formula/fold.js';
import { nameOf } from '../formula/real.js';
import { argumentsOf, coordinatesOf, nodesOf, type Term } from '../formula/term.js';
import {
  criticsReward,
  type Mdp,
  mixedCoordinates,
  type Row,
  type State,
  termsOf,
  usedCoordinates,
} from './mdp.js';

/** Some coordinates, as a state that has only their part of the reward and of pi_0. */
export interface Block {
  readonly state: State;
  /** Ascending. */
  readonly coordinates: readonly number[];
}

/** The places where a block occurs in one state. */
export interface Copies {
  /** In the partition's `blocks`. */
  readonly index: number;
  /** The coordinates of each copy, in the order of the block's own. */
  readonly copies: readonly (readonly number[])[];
}

export interface Partition {
  /**
   * First each state's own block, which has its row, its constant reward and its idle coordinates. Then the others,
   * which do not depend on V. Those that differ only in the names of their coordinates are listed once.
   */
  readonly blocks: readonly Block[];
  readonly byState: readonly (readonly Copies[])[];
  /** The most blocks in one state, copies included. */
  readonly widest: number;
}

/** The row of a block that is not a state's own. It leads nowhere that matters: its Q has no next state. */
export const NO_ROW: Row = { kind: 'probabilities', targets: [], terms: [], rest: 0 };

/** The partition with one block in each state. */
export const undivided = memoised(({ states, actions }: Mdp): Partition => {
  const coordinates = [...actions.keys()];
  return {
    blocks: states.map((state) => ({ state, coordinates })),
    byState: states.map((_, index) => [{ index, copies: [coordinates] }]),
    widest: 1,
  };
});

export const partitionOf = memoised((mdp: Mdp): Partition => {
  if (mdp.d === 1) return undivided(mdp);
  const split = mdp.states.map((state) => blocksOf(state, undivided(mdp).blocks[0].coordinates));
  const blocks = split.map(([own]) => own);
  const indices = new Map<string | symbol, number>();
  const byState = split.map(([own, ...others], s) => {
    const found = new Map([[s, [own.coordinates]]]);
    for (const block of others) {
      const index = getOrAdd(indices, keyOf(block), () => blocks.push(block) - 1);
      getOrAdd(found, index, () => []).push(block.coordinates);
    }
    return Array.from(found, ([index, copies]) => ({ index, copies }));
  });
  return { blocks, byState, widest: split.reduce((most, { length }) => Math.max(most, length), 1) };
});

/** A number for each state, from one for each block: their sum over the state's blocks. */
export function totalByState({ blocks, byState }: Partition, values: Float64Array): Float64Array {
  if (blocks.length === byState.length) return values;
  const totals = new Float64Array(byState.length);
  for (let s = 0; s < totals.length; s++)
    for (const { index, copies } of byState[s]) totals[s] += copies.length * values[index];
  return totals;
}

/** For each state, the entries of its distinct blocks. */
export function groupByState<T>({ byState }: Partition, values: ArrayLike<T>): T[][] {
  return byState.map((own) => own.map(({ index }) => values[index]));
}

/** A state's blocks, its own first. `all` lists the action coordinates. */
function blocksOf(state: State, all: readonly number[]): Block[] {
  const { name, reward, row, init, criticError } = state;
  const [steering, mixed] = [coordinatesOf(termsOf(row)), mixedCoordinates(init)];
  const links = [steering, ...linksIn(criticsReward(state)), mixed].filter(({ length }) => length > 0);
  const groups = connectedComponents(links);
  if (groups.length <= 1) return [{ state, coordinates: all }];

  const groupOf = new Map(groups.flatMap((group, g) => group.map((c) => [c, g])));
  const rewards = partsOf(reward, groupOf);
  const errors = criticError && partsOf(criticError, groupOf);
  return groups.map((group, g) => {
    const isMixed = groupOf.get(mixed[0]) === g;
    const part = {
      reward: rewards.get(g) ?? constant(0),
      ...(errors && { criticError: errors.get(g) }),
      init: init === 'optimal' || isMixed ? init : [{ ...init[0], weight: 1 }],
    };
    return g === 0
      ? { state: { ...state, ...part }, coordinates: all.filter((c) => !groupOf.get(c)) }
      : { state: { name, row: NO_ROW, ...part }, coordinates: group };
  });
}

/** Whether a term is a sum, or a constant multiple, of its arguments. */
function isLinear(term: Term): boolean {
  if (term.kind !== 'binary') return term.kind === 'unary' && term.op === 'neg';
  const { op, left, right } = term;
  if (op === '*') return left.kind === 'constant' || right.kind === 'constant';
  return op === '+' || op === '-' || (op === '/' && right.kind === 'constant');
}

/** The coordinates of each summand of a term, from left to right. */
function linksIn(term: Term, seen = new Set<Term>(), links: number[][] = []): number[][] {
  if (seen.has(term)) return links;
  seen.add(term);
  if (isLinear(term)) for (const argument of argumentsOf(term)) linksIn(argument, seen, links);
  else links.push(coordinatesOf([term]));
  return links;
}

/**
 * A term as a sum of one part for each group of coordinates. What lies within a group stays as it was written,
 * so that a constant which is there to cancel still does. Other constants go to group 0.
 */
function partsOf(whole: Term, groupOf: ReadonlyMap<number, number>): ReadonlyMap<number, Term> {
  const known = new Map<Term, ReadonlyMap<number, Term>>();
  const split = (term: Term): ReadonlyMap<number, Term> => getOrAdd(known, term, () => open(term));

  /** The result is new, so a long sum can add to it in place. */
  function open(term: Term): Map<number, Term> {
    if (!isLinear(term)) return new Map([[groupOf.get(coordinatesOf([term])[0]) ?? 0, term]]);
    const [first, second] = argumentsOf(term);
    if (term.kind === 'binary' && (term.op === '+' || term.op === '-')) {
      const [parts, added] = [open(first), split(second)];
      const [[x], [y]] = [parts.keys(), added.keys()];
      const isWhole = x === y || first.kind === 'constant' || second.kind === 'constant';
      if (isWhole && parts.size + added.size === 2)
        return new Map([[first.kind === 'constant' ? y : x, term]]);
      for (const [g, part] of added) parts.set(g, binary(term.op, parts.get(g) ?? constant(0), part));
      return parts;
    }
    const [varying, factor] = first.kind === 'constant' ? [second, first] : [first, second];
    const parts = [...split(varying)];
    if (parts.length === 1) return new Map([[parts[0][0], term]]);
    return new Map(
      parts.map(([g, part]) => [
        g,
        term.kind === 'binary' ? binary(term.op, part, factor) : unary('neg', part),
      ]),
    );
  }
  return split(whole);
}

/** The same for blocks that differ only in the names of their coordinates. */
function keyOf({ state, coordinates }: Block): string | symbol {
  const { init, criticError } = state;
  const [ids, texts] = [new Map<Term, number>(), new Map<string | symbol, number>()];
  for (const node of nodesOf([criticsReward(state)])) {
    const text =
      node.kind === 'constant'
        ? nameOf(realOf(node))
        : node.kind === 'action'
          ? `a${coordinates.indexOf(node.coordinate)}`
          : `${node.op}(${argumentsOf(node)
              .map((argument) => ids.get(argument))
              .join()})`;
    ids.set(
      node,
      getOrAdd(texts, text, () => texts.size),
    );
  }
  const starts =
    init === 'optimal'
      ? init
      : init.map(({ weight, mean, std }) => [weight, coordinates.map((c) => [mean[c], std[c]])]);
  const lines = [...texts.keys()];
  // A constant with no name cannot be shown to equal another.
  if (lines.some((line) => typeof line === 'symbol')) return Symbol();
  return JSON.stringify([lines, starts, criticError !== undefined]);
}

/** The most coordinates that the formulas of one block use. */
export function mostCoupled(mdp: Mdp): number {
  return partitionOf(mdp).blocks.reduce(
    (most, { state }) => Math.max(most, usedCoordinates(state).length),
    0,
  );
}
