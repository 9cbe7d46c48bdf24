/** The square of the Wasserstein-2 distance between products: a sum over coordinates, each coupled by its quantiles. */
import { UnresolvedError } from '../../base/errors.js';
import type { Bellman } from '../bellman.js';
import type { Axis } from '../grid/axis.js';
import type { Law } from '../law.js';
import { overGaussians } from '../moments.js';
import { evenFilter } from '../step/filter.js';
import { breakpointsOf, interpolate, lastNode, withAxesOf } from './density.js';
import { type Approximation, integrate } from './quadrature.js';

/** The law of one coordinate. */
interface Marginal {
  readonly axis: Axis;
  readonly mass: Float64Array;
}

/** A law counts as a product if it is this close to one, in multiples of the mass that a grid may drop. */
const PRODUCT_WITHIN = 100;

const PANEL_NODES = 5;
const SAMPLE_WORK = 2.5e-3;
const MOST_SECANTS = 40;

/** `misplaced` is the mass that may lie in the wrong place. It may have to cross both grids. */
export function squaredWasserstein(solver: Bellman, law: Law, gibbs: Law, misplaced: number): Approximation {
  const { accuracy, mdp } = solver;
  const std = Math.sqrt(mdp.tau / mdp.beta);
  const q = factorsOf(withAxesOf(gibbs, law, accuracy), 'pi*', accuracy.tail);
  const p = factorsOf(law, 'the policy', accuracy.tail);
  let value = overGaussians(law, ({ mean, variance }) => mean ** 2 + (Math.sqrt(variance) - std) ** 2);
  let error = 0;
  p.marginals.forEach((from, c) => {
    const to = q.marginals[c];
    const width = Math.max(lastNode(from.axis), lastNode(to.axis)) - Math.min(from.axis.first, to.axis.first);
    const [fromCdf, toCdf] = [distributionOf(from), distributionOf(to)];
    const cost = (x: number): Approximation => {
      solver.budget.spend(SAMPLE_WORK);
      const moved = x - quantile(toCdf, interpolate(fromCdf.mass, fromCdf.axis, x));
      return { value: (moved ** 2 * interpolate(from.mass, from.axis, x)) / from.axis.spacing, error: 0 };
    };
    const part = integrate(cost, breakpointsOf(from.axis, PANEL_NODES), accuracy.tail * width ** 2);
    value += part.value;
    error += part.error + (misplaced + p.defect + q.defect) * width ** 2;
  });
  return { value: Math.max(value, 0), error };
}

/** The marginals of a law on its grid, and its L1 distance from their product. Throws unless that is negligible. */
function factorsOf(
  { grid, mass }: Law,
  name: string,
  tail: number,
): { marginals: Marginal[]; defect: number } {
  const product = new Float64Array(grid.size).fill(1);
  const marginals = grid.axes.map((axis) => {
    const marginal = new Float64Array(axis.count);
    const nodeOf = (i: number): number => Math.floor(i / axis.stride) % axis.count;
    for (let i = 0; i < mass.length; i++) marginal[nodeOf(i)] += mass[i];
    for (let i = 0; i < mass.length; i++) product[i] *= marginal[nodeOf(i)];
    return { axis: { ...axis, stride: 1 }, mass: marginal };
  });
  const defect = product.reduce((total, x, i) => total + Math.abs(x - mass[i]), 0);
  if (defect <= PRODUCT_WITHIN * tail) return { marginals, defect };
  const actions = grid.coordinates.map((c) => grid.mdp.actions[c]).join(', ');
  throw new UnresolvedError(
    `W2_star needs laws that are products of single coordinates, but in state "${grid.state.name}" ${name} couples ${actions}.`,
  );
}

/** The mass below the upper end of each cell. The filter turns the density at a node into its mean over the cell. */
function distributionOf({ axis, mass }: Marginal): Marginal {
  const below = mass.slice();
  evenFilter(axis, (frequency) => (frequency === 0 ? 1 : Math.sin(frequency / 2) / (frequency / 2)))(below);
  for (let i = 1; i < below.length; i++) below[i] += below[i - 1];
  return { axis: { ...axis, first: axis.first + axis.spacing / 2 }, mass: below };
}

/** Where a distribution function reaches a level: bisection finds the cell, and the Illinois method the point. */
function quantile({ axis, mass: below }: Marginal, level: number): number {
  let [lo, hi] = [0, axis.count - 1];
  if (level <= below[lo]) return axis.first;
  if (level >= below[hi]) return lastNode(axis);
  while (hi - lo > 1) {
    const middle = (lo + hi) >> 1;
    if (below[middle] < level) lo = middle;
    else hi = middle;
  }
  let [x, miss] = [axis.first + hi * axis.spacing, below[hi] - level];
  let [other, otherMiss] = [x - axis.spacing, below[lo] - level];
  for (let secant = 0; secant < MOST_SECANTS && Math.abs(miss) > 8 * Number.EPSILON; secant++) {
    const next = x - (miss * (x - other)) / (miss - otherMiss);
    const nextMiss = interpolate(below, axis, next) - level;
    if (nextMiss * miss < 0) [other, otherMiss] = [x, miss];
    else otherMiss /= 2;
    [x, miss] = [next, nextMiss];
  }
  return x;
}
