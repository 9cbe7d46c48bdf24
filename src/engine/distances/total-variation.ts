/** The total variation distance int (p - q)^+, by adaptive quadrature along one axis after another. */
import { UnresolvedError } from '../../base/errors.js';
import type { Bellman } from '../bellman.js';
import { massError } from '../error-model.js';
import { axesOf, type Axis } from '../grid/axis.js';
import type { Law } from '../law.js';
import { breakpointsOf, interpolate, lastNode, standardGaussians, withAxesOf } from './density.js';
import { overlapOf } from './overlap.js';
import { type Approximation, integrate } from './quadrature.js';

/** A density at the nodes of some axes. */
interface Density {
  readonly axes: readonly Axis[];
  readonly values: Float64Array;
}

/** By the number of axes: the error allowed to one panel as a share of the distance, and the nodes that it spans. */
const PANEL_ERROR = [0, 1e-9, 1e-6, 1e-4];
const PANEL_NODES = [0, 5, 8, 12];
/** Those of the first pass, which only finds the size of the distance. */
const ROUGH_NODES = 20;

/** The work of one value of the integrand, without and with coordinates in closed form. */
const SAMPLE_WORK = { plain: 1e-3, withGaussians: 3e-3 };
/** That of the contour, for each group of those coordinates. */
const CONTOUR_WORK = 0.05;

/** An extremum is located to 2^-this of the distance between samples. */
const HALVINGS = 10;

/** The density of a product of laws, on the product of their grids. */
function jointDensity(laws: readonly Law[]): Density {
  let values = Float64Array.of(1);
  for (const { grid, mass } of laws) {
    const [outer, perVolume] = [values, Math.exp(-grid.logCell)];
    values = new Float64Array(outer.length * grid.size).map(
      (_, i) => outer[Math.floor(i / grid.size)] * mass[i % grid.size] * perVolume,
    );
  }
  return { axes: axesOf(laws.flatMap(({ grid }) => grid.axes)), values };
}

/** Between the products of some laws and of their Gibbs laws. Unlike a KL, it does not add up over the factors. */
export function totalVariation(solver: Bellman, laws: readonly Law[], gibbs: readonly Law[]): Approximation {
  const { accuracy, budget } = solver;
  const dimension = laws.reduce((total, { grid }) => total + grid.axes.length, 0);
  if (dimension >= PANEL_ERROR.length)
    throw new UnresolvedError(
      `TV_star is an integral over all ${dimension} coordinates that matter in state "${laws[0].grid.state.name}", and can be taken over at most ${PANEL_ERROR.length - 1}. KL_star, chi2_star and W2_star have no such limit.`,
    );
  const gaussians = laws.flatMap(standardGaussians);
  const overlap = overlapOf(gaussians, accuracy.depth);
  const work = gaussians.length > 0 ? SAMPLE_WORK.withGaussians : SAMPLE_WORK.plain;
  budget.spend(CONTOUR_WORK * gaussians.length);

  /** What remains to integrate where the grid's coordinates are fixed, and the densities there are p and q. */
  function excessAt(p: number, q: number): Approximation {
    budget.spend(work);
    return { value: p - overlap(p, q), error: 0 };
  }

  function excess(p: Density, q: Density, tolerance: number): Approximation {
    if (dimension === 0) return excessAt(1, 1);
    const [axis] = p.axes;
    const isRough = tolerance === Infinity;
    const breakpoints = panelsFor(axis, q.axes[0], isRough ? ROUGH_NODES : PANEL_NODES[dimension]);
    if (p.axes.length > 1) {
      const inner = tolerance / (lastNode(axis) - axis.first);
      return integrate((x) => excess(sectionAt(p, x), sectionAt(q, x), inner), breakpoints, tolerance);
    }
    if (!isRough) breakpoints.push(...extremaOfRatio(p, q, tolerance / axis.spacing));
    return integrate((x) => excessAt(densityAt(p, x), densityAt(q, x)), breakpoints, tolerance);
  }

  const [p, q] = [laws, gibbs.map((best, j) => withAxesOf(best, laws[j], accuracy))].map(jointDensity);
  const rough = excess(p, q, Infinity).value;
  const { value, error } = excess(p, q, PANEL_ERROR[dimension] * Math.abs(rough) + massError(accuracy));
  return { value: Math.max(0, Math.min(value, 1)), error: error + Math.exp(-accuracy.depth) };
}

/** The density where its first coordinate is x, at one node of the other axes. */
function densityAt({ axes, values }: Density, x: number, node = 0): number {
  return covers(axes[0], x) ? interpolate(values, axes[0], x, node) : 0;
}

/** The same at all nodes of the other axes. */
function sectionAt(density: Density, x: number): Density {
  const [{ stride }, ...axes] = density.axes;
  return { axes, values: new Float64Array(stride).map((_, node) => densityAt(density, x, node)) };
}

const covers = (axis: Axis, x: number): boolean => axis.first <= x && x <= lastNode(axis);

/** Breakpoints over p's axis. Those of q join them where it has much finer detail. */
function panelsFor(p: Axis, q: Axis, nodes: number): number[] {
  const finer = q.spacing < p.spacing / 2 ? breakpointsOf(q, nodes) : [];
  return [...breakpointsOf(p, nodes), ...finer.filter((x) => covers(p, x))];
}

/**
 * Where p/q has a local extremum, and both densities exceed `least`. Between those points p/q is monotone, so two
 * crossings of the densities cannot hide between neighbouring samples of the quadrature.
 */
function extremaOfRatio(p: Density, q: Density, least: number): number[] {
  const ratioAt = (x: number): number => {
    const [above, below] = [densityAt(p, x), densityAt(q, x)];
    return Math.min(above, below) > least ? above / below : NaN;
  };
  const finer = p.axes[0].spacing < q.axes[0].spacing ? p.axes[0] : q.axes[0];
  const points = breakpointsOf(finer, 1 / 2);
  const ratios = points.map(ratioAt);
  return points.flatMap((start, i) => {
    const sign = Math.sign(ratios[i] - ratios[i - 1]);
    if (!(sign * (ratios[i] - ratios[i + 1]) > 0)) return [];
    let [x, best] = [start, ratios[i]];
    for (let halving = 1; halving <= HALVINGS; halving++) {
      const step = (start - points[i - 1]) / 2 ** halving;
      for (const other of [x - step, x + step]) {
        const ratio = ratioAt(other);
        if (sign * (ratio - best) > 0) [x, best] = [other, ratio];
      }
    }
    return [x];
  });
}
