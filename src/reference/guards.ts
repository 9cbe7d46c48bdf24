// What two grids could both miss, so that comparing them would not show it.
import { largest, spanOf } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { enclose } from '../formula/intervals/enclose.js';
import { add, hull, magnitude, neg, scale, type Interval } from '../formula/intervals/interval.js';
import { nodesOf } from '../formula/term.js';
import { termsOf, usedCoordinates, type State } from '../problem/mdp.js';
import { gridOf, type Grid } from './grid.js';
import { CUT_OFF, expectation, normalDensity } from './law.js';
import type { Model } from './model.js';
import { actionValue, type Policy, type Values } from './paper.js';

/** A wider grid may do, or a finer one. */
export class TooNarrow extends Error {}
export class TooCoarse extends Error {}

/** Each throws if the grid cannot hold a policy, or the Gibbs policy of V. */
export interface Guards {
  checkPolicy(pi: Policy): void;
  checkGibbs(V: Values): void;
}

/** The share of an integral that may be lost. */
const NEGLIGIBLE = 1e-13;
/** The actions beyond the grid are bounded in shells, each this much wider than the last: 5e9 times in all. */
const [WIDENING, SHELLS] = [1.25, 100];

/** Throws at once if the formulas alone show that the grid cannot serve so many steps of size eta. */
export function guardsOf(model: Model, eta: number, steps: number): Guards {
  const { grid, states, tau, gamma } = model;
  const survivesCutOff = (weight: number): boolean => weight * normalDensity(CUT_OFF) < NEGLIGIBLE;
  // What mass at the edge can come to weigh in V, in units of tau, once the steps have carried it outward.
  const tails = states.map((state) => tailOf(model, state, eta));
  const weights = tails.map(({ size, stretch }) => (size / tau) * stretch ** (2 * steps));
  if (!weights.every(survivesCutOff)) throw new TooNarrow('far actions may outweigh their small probability');
  // The square allows for the drift, whose square enters the next step's penalty.
  if (!states.every(({ plainReward }) => survivesCutOff((spanOf(plainReward.value) / tau) ** 2)))
    throw new UnresolvedError('the reward varies so much that the rarest actions may outweigh all others');
  if (states.some((state) => hidesFeature(state, grid)))
    throw new TooCoarse('a formula has a feature between the nodes');

  const isAtEdge = (i: number): boolean => grid.a.some((a) => Math.abs(a[i]) > grid.extent - grid.spacing);
  return {
    checkPolicy: (pi) =>
      pi.forEach((law, s) => {
        const lost = 1 - expectation(law, () => 1);
        const atEdge = expectation(law, (i) => Number(isAtEdge(i)));
        if (!(lost < NEGLIGIBLE + steps * Number.EPSILON && atEdge * weights[s] < NEGLIGIBLE))
          throw new TooNarrow('the policy reaches the edge of the grid');
      }),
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

function tailOf({ grid, beta }: Model, { reward }: State, eta: number): Tail {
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
  const { reward, row } = state;
  const [parts, coordinates] = [nodesOf([reward, ...termsOf(row)]), usedCoordinates(state)];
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
