// Tests of a reference grid, for what two grids could both miss. They accept or reject it, and change no number.
import { largest, spanOf } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { enclose } from '../../formula/intervals/enclose.js';
import { add, hull, magnitude, neg, scale, type Interval } from '../../formula/intervals/interval.js';
import { nodesOf, type Term } from '../../formula/term.js';
import { criticsReward, termsOf, usedCoordinates, type State } from '../../problem/mdp.js';
import { gridOf, type Grid } from '../../reference/grid.js';
import { expectation, normalDensity } from '../../reference/law.js';
import type { Iterate } from '../../reference/measures.js';
import type { Model } from '../../reference/model.js';
import { actionValue, type Values } from '../../reference/paper.js';

/** A wider grid may do, or a finer one. */
export class TooNarrow extends Error {}
export class TooCoarse extends Error {}

export interface Guards {
  /** Throws if mass that matters lies at the edge of the grid, or is carried there by a drift of this duration. */
  checkEdge(iterate: Iterate, duration: number): void;
  /** Throws if the grid cannot hold the Gibbs policy of V. */
  checkGibbs(V: Values): void;
}

/** The share of an integral that may be lost. */
const NEGLIGIBLE = 1e-13;
/** The actions beyond the grid are bounded in shells, each this much wider than the last: 5e9 times in all. */
const [WIDENING, SHELLS] = [1.25, 100];

/** Throws at once if the formulas alone show that the grid cannot serve so many steps of these sizes. */
export function guardsOf(model: Model, sizes: readonly number[], steps: number): Guards {
  const { grid, states, tau, gamma } = model;
  const survivesCutOff = (weight: number): boolean => weight * normalDensity(grid.cutOff) < NEGLIGIBLE;
  const longest = largest([0, ...sizes]);
  const tails = states.map((state) => tailOf(model, state.reward, longest));
  // The stretch is convex in the size, so a smaller step has at most its share of the largest one's.
  const stretchOf = (most: number): number =>
    sizes.length === 1
      ? most ** steps
      : sizes.reduce((total, eta) => total * (1 + ((most - 1) * eta) / longest || 1), 1);
  // What a unit of mass at the edge can add to V, in units of tau, once the steps have carried it outward.
  const weights = tails.map(({ size, stretch }) => (size / tau) * stretchOf(stretch) ** 2);
  if (!weights.every(survivesCutOff)) throw new TooNarrow('far actions may outweigh their small probability');
  // The square allows for the drift, whose square enters the next step's penalty.
  if (!states.every(({ r }) => survivesCutOff((spanOf(r.value) / tau) ** 2)))
    throw new UnresolvedError('the reward varies so much that the rarest actions may outweigh all others');
  if (states.some((state) => hidesFeature(state, grid)))
    throw new TooCoarse('a formula has a feature between the nodes');

  // Mass beyond the edge counts by the square of its distance, as the penalty does.
  const outside = (x: number): number =>
    Math.abs(x) < grid.extent - grid.spacing ? 0 : (x / grid.extent) ** 2;
  return {
    checkEdge: ({ pi, V }, duration) =>
      actionValue(model, V).forEach(({ gradient }, s) =>
        grid.a.forEach((a, c) => {
          const lost = expectation(pi[s], (i) => outside(a[i] + duration * gradient[c][i]));
          if (!(lost * weights[s] < NEGLIGIBLE)) throw new TooNarrow('the policy leaves the grid');
        }),
      ),
    checkGibbs: (V) =>
      actionValue(model, V).forEach(({ value: Q }, s) => {
        const beyond = tails[s].best + gamma * largest(states[s].successors.map(({ to }) => V[to]));
        if (!(Math.exp((beyond - largest(Q)) / tau) < NEGLIGIBLE))
          throw new TooNarrow('the Gibbs law may have mass beyond the grid');
        if (hasNarrowPeak(grid, Q, tau)) throw new TooCoarse('the Gibbs law has a peak between the nodes');
      }),
  };
}

/** Upper bounds over the actions beyond the grid. */
interface Tail {
  /** On the penalised reward; and on its magnitude, discounted as a Gaussian tail decays. */
  best: number;
  size: number;
  /** On the factor by which one step moves an action outward. */
  stretch: number;
}

function tailOf({ grid, beta }: Model, reward: Term, eta: number): Tail {
  const coordinates = [...grid.a.keys()];
  const boundsOver = enclose([reward], coordinates, 1);
  const tail = { best: -Infinity, size: 0, stretch: 1 };
  for (let shell = 0; shell < SHELLS; shell++) {
    const [lo, hi] = [shell, shell + 1].map((n) => grid.extent * WIDENING ** n);
    const decay = NEGLIGIBLE ** ((lo / grid.extent) ** 2 - 1);
    for (const side of [{ lo, hi }, neg({ lo, hi })]) {
      for (const c of coordinates) {
        const box = coordinates.map((other) => (other === c ? side : { lo: -hi, hi }));
        const { value, gradient } = boundsOver(box)(reward);
        const moved = add(scale(1 - eta * beta, side), scale(eta, gradient[c]));
        tail.best = Math.max(tail.best, value.hi - (beta * lo ** 2) / 2);
        if (decay > 0) tail.size = Math.max(tail.size, (magnitude(value) + (beta * hi ** 2) / 2) * decay);
        tail.stretch = Math.max(tail.stretch, magnitude(moved) / hi);
      }
    }
  }
  return tail;
}

/**
 * Whether, within one cell, some part of a formula crosses half its range, a logit changes by 2, or the mean of the
 * next state moves by two of its standard deviations. The range is taken over a somewhat wider grid.
 */
function hidesFeature(state: State, { extent, spacing, axis }: Grid): boolean {
  const { row } = state;
  const [parts, coordinates] = [nodesOf([criticsReward(state), ...termsOf(row)]), usedCoordinates(state)];
  const wider = gridOf(coordinates.length, WIDENING * extent, Math.ceil(WIDENING * axis.length));
  const boundsOver = enclose(parts, coordinates, 0);
  const ranges: Interval[] = [];
  const changes = parts.map(() => 0);
  for (let i = 0; i < wider.size; i++) {
    const boundsOf = boundsOver(wider.a.map((a) => ({ lo: a[i] - spacing / 2, hi: a[i] + spacing / 2 })));
    const isInside = wider.a.every((a) => Math.abs(a[i]) <= extent);
    parts.forEach((part, j) => {
      const { value } = boundsOf(part);
      ranges[j] = hull(ranges[j] ?? value, value);
      if (isInside) changes[j] = Math.max(changes[j], value.hi - value.lo);
    });
  }
  const rowLimit = row.kind === 'binned' ? 2 * row.std : row.kind === 'logits' ? 2 : Infinity;
  return ranges.some((range, j) => {
    const roundOff = NEGLIGIBLE * magnitude(range) + 1e-300;
    const limit = termsOf(row).includes(parts[j]) ? rowLimit : Infinity;
    return changes[j] > Math.min(limit, (range.hi - range.lo) / 2) + roundOff;
  });
}

/** Whether exp(Q / tau) has a local peak along some axis whose standard deviation is below the spacing. */
function hasNarrowPeak({ a, axis }: Grid, Q: Float64Array, tau: number): boolean {
  return a.some((position, c) =>
    Q.some((here, i) => {
      if (position[i] === axis[0] || position[i] === axis.at(-1)) return false;
      const [before, after] = [Q[i - axis.length ** c], Q[i + axis.length ** c]];
      return here >= Math.max(before, after) && 2 * here - before - after > tau;
    }),
  );
}
