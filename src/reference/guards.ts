// What two grids could both miss, so that comparing them would not show it.
import { largest } from '../base/arrays.js';
import { enclose } from '../formula/intervals/enclose.js';
import { add, hull, magnitude, scale, type Interval } from '../formula/intervals/interval.js';
import { nodesOf, type Term } from '../formula/term.js';
import { termsOf, usedCoordinates, type Mdp, type State } from '../problem/mdp.js';
import { gridOf, type Grid } from './grid.js';
import { CUT_OFF, expectation, normalDensity } from './law.js';
import type { Model } from './model.js';
import { actionValue, type Policy, type Values } from './paper.js';

export class TooNarrow extends Error {}
export class TooCoarse extends Error {}

/** Each returns its argument, or throws if the grid cannot hold that policy, or the Gibbs policy of V. */
export interface Guards {
  policy(pi: Policy): Policy;
  gibbs(model: Model, V: Values): Values;
}

/** The share of an integral that may be lost. */
const NEGLIGIBLE = 1e-13;
/** The actions beyond the grid are bounded in shells, each this much wider than the last: 5e9 times in all. */
const [WIDENING, SHELLS] = [1.25, 100];

/** Throws at once if the formulas alone show that the grid cannot serve so many steps of size eta. */
export function guardsOf(mdp: Mdp, grid: Grid, eta: number, steps: number): Guards {
  const { tau, gamma } = mdp;
  const tails = mdp.states.map((state) => tailOf(mdp, state, grid.extent, eta));
  // What mass at the edge can come to weigh in V, in units of tau, once the steps have carried it outward.
  const weights = tails.map(({ size, stretch }) => (size / tau) * stretch ** (2 * steps));
  if (!(largest(weights) * normalDensity(CUT_OFF) < NEGLIGIBLE))
    throw new TooNarrow('far actions may outweigh their small probability');
  if (mdp.states.some((state) => hidesFeature(state, grid)))
    throw new TooCoarse('a formula has a feature between the nodes');
  const isAtEdge = (i: number): boolean => grid.a.some((a) => Math.abs(a[i]) > grid.extent - grid.spacing);

  return {
    policy(pi) {
      pi.forEach((law, s) => {
        const lost = 1 - expectation(law, () => 1);
        const atEdge = expectation(law, (i) => Number(isAtEdge(i)));
        if (!(lost < NEGLIGIBLE + steps * Number.EPSILON && atEdge * weights[s] < NEGLIGIBLE))
          throw new TooNarrow('the policy reaches the edge of the grid');
      });
      return pi;
    },
    gibbs(model, V) {
      actionValue(model, V).forEach(({ value: Q }, s) => {
        const beyond = tails[s].best + gamma * largest(model.states[s].successors.map(({ to }) => V[to]));
        if (!(Math.exp((beyond - largest(Q)) / tau) < NEGLIGIBLE))
          throw new TooNarrow('the Gibbs law may have mass beyond the grid');
        if (hasNarrowPeak(grid, Q, tau)) throw new TooCoarse('the Gibbs law has a peak between the nodes');
      });
      return V;
    },
  };
}

/**
 * Bounds beyond the grid, by interval arithmetic. `best` is the largest penalised reward. `size` is its largest
 * magnitude, discounted as a Gaussian tail decays. `stretch` is the most that one step multiplies an action by.
 */
function tailOf(
  { d, beta }: Mdp,
  { reward }: State,
  extent: number,
  eta: number,
): Record<'best' | 'size' | 'stretch', number> {
  const coordinates = Array.from({ length: d }, (_, c) => c);
  const boundsOver = enclose([reward], coordinates, 1);
  let [best, size, stretch] = [-Infinity, 0, 1];
  for (let shell = 0; shell < SHELLS; shell++) {
    const [inner, outer] = [extent * WIDENING ** shell, extent * WIDENING ** (shell + 1)];
    const decay = NEGLIGIBLE ** ((inner / extent) ** 2 - 1);
    for (const side of [
      { lo: inner, hi: outer },
      { lo: -outer, hi: -inner },
    ]) {
      for (const c of coordinates) {
        const box = coordinates.map((other) => (other === c ? side : { lo: -outer, hi: outer }));
        const { value, gradient } = boundsOver(box)(reward);
        best = Math.max(best, value.hi - (beta * inner ** 2) / 2);
        if (decay > 0) size = Math.max(size, (magnitude(value) + (beta * outer ** 2) / 2) * decay);
        stretch = Math.max(
          stretch,
          magnitude(add(scale(1 - eta * beta, side), scale(eta, gradient[c]))) / outer,
        );
      }
    }
  }
  return { best, size, stretch };
}

/**
 * Whether, within one cell, some part of a formula crosses half its range, a logit changes by 2, or the mean of the
 * next state moves by two of its standard deviations. The range is taken over a somewhat wider grid.
 */
function hidesFeature(state: State, { extent, spacing, axis }: Grid): boolean {
  const { reward, row } = state;
  const [terms, coordinates] = [[reward, ...termsOf(row)], usedCoordinates(state)];
  const wider = gridOf(coordinates.length, WIDENING * extent, Math.ceil(WIDENING * axis.length));
  const boundsOver = enclose(terms, coordinates, 0);
  const parts = new Map<Term, { range: Interval; change: number }>();
  const nodes = nodesOf(terms);
  for (let i = 0; i < wider.size; i++) {
    const bounds = boundsOver(wider.a.map((a) => ({ lo: a[i] - spacing / 2, hi: a[i] + spacing / 2 })));
    const isInside = wider.a.every((a) => Math.abs(a[i]) <= extent);
    for (const node of nodes) {
      const { value } = bounds(node);
      const { range, change } = parts.get(node) ?? { range: value, change: 0 };
      parts.set(node, {
        range: hull(range, value),
        change: Math.max(change, isInside ? value.hi - value.lo : 0),
      });
    }
  }
  const rowLimit = row.kind === 'binned' ? 2 * row.std : row.kind === 'logits' ? 2 : Infinity;
  return [...parts].some(
    ([node, { range, change }]) =>
      change > (range.hi - range.lo) / 2 + NEGLIGIBLE * magnitude(range) + 1e-300 ||
      (termsOf(row).includes(node) && change > rowLimit),
  );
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
