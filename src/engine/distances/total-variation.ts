/** The total variation distance int (p - q)^+, by adaptive quadrature along one axis after another. */
import { scale } from '../../base/arrays.js';
import type { Bellman } from '../bellman.js';
import type { Axis } from '../grid/axis.js';
import type { Law } from '../law.js';
import { breakpointsOf, interpolate, lastNode, standardGaussians, withAxesOf } from './density.js';
import { overlapOf } from './overlap.js';
import { type Approximation, integrate } from './quadrature.js';

/** A density at the nodes of some axes. With no axis left it is one number. */
interface Density {
  readonly axes: readonly Axis[];
  readonly values: Float64Array;
}

/** By the number of axes: the error allowed to one panel as a share of the distance, and the nodes that it spans. */
const PANEL_ERROR = [0, 1e-10, 1e-6, 1e-4];
const PANEL_NODES = [0, 3, 8, 12];

/** The work of one value of the integrand, without and with coordinates in closed form. */
const SAMPLE_WORK = { plain: 1e-3, withGaussians: 4e-3 };

/** An extremum is located to 2^-this of the distance between samples. */
const HALVINGS = 10;

export function totalVariation(solver: Bellman, law: Law, gibbs: Law): Approximation {
  const { accuracy, budget } = solver;
  const overlap = overlapOf(standardGaussians(law), accuracy.depth + 4);
  const work = law.gaussians.length > 0 ? SAMPLE_WORK.withGaussians : SAMPLE_WORK.plain;
  const dimension = law.grid.axes.length;

  function excess(p: Density, q: Density, tolerance: number): Approximation {
    const [axis] = p.axes;
    if (!axis) {
      budget.spend(work);
      return { value: p.values[0] - overlap(p.values[0], q.values[0]), error: 0 };
    }
    const breakpoints = panelsFor(axis, q.axes[0], PANEL_NODES[dimension]);
    if (p.axes.length === 1 && tolerance < Infinity)
      breakpoints.push(...extremaOfRatio(p, q, tolerance / axis.spacing));
    const inner = tolerance / (lastNode(axis) - axis.first);
    return integrate(
      (x) => excess(sectionAt(p, x), sectionAt(q, x), inner),
      breakpoints.sort((x, y) => x - y),
      tolerance,
    );
  }

  const [p, q] = [law, withAxesOf(gibbs, law, accuracy)].map(({ grid, mass }) => ({
    axes: grid.axes,
    values: scale(mass.slice(), Math.exp(-grid.logCell)),
  }));
  const rough = excess(p, q, Infinity).value;
  const { value, error } = excess(p, q, PANEL_ERROR[dimension] * Math.abs(rough) + accuracy.tail);
  return { value: Math.max(0, Math.min(value, 1)), error: error + Math.exp(-accuracy.depth - 2) };
}

/** The density where its first coordinate is x. */
function sectionAt({ axes, values }: Density, x: number): Density {
  const section = new Float64Array(axes[0].stride);
  if (covers(axes[0], x))
    for (let i = 0; i < section.length; i++) section[i] = interpolate(values, axes[0], x, i);
  return { axes: axes.slice(1), values: section };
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
    const [above, below] = [sectionAt(p, x).values[0], sectionAt(q, x).values[0]];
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
