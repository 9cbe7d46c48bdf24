// A large step may settle in any well, so a limit is sought over a wide box and with kernels that can cross any barrier.
// Most of both is wasted. The same chain on a much coarser grid gets the logarithm of each mass about right, which is
// enough to tell where the mass lies and how high the barriers are.
import { largest, supDistance } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { hull } from '../../formula/intervals/interval.js';
import { type Box, boxOf, coverBox, type Grid } from '../grid/grid.js';
import { type Law, sampleLaw, type Values } from '../law.js';
import type { Solver } from '../solver.js';
import { towardStationary } from './stationary.js';

/** What the stationary law needs: a box, and the depth of its deepest dip, as a logarithm. */
export interface Needs {
  readonly box: Box;
  readonly barrier: number;
}

/** On a grid this much coarser, a quadrature errs by about as much as its value. */
const COARSENING = 5;
/** What is allowed for the sum of those errors along a path, in the logarithm of a mass. */
const MARGIN = 30;
/** With fewer nodes, or less coarsening than this, a survey costs more than it saves. */
const WORTHWHILE = { nodes: 500, coarsening: 1.5 };

/** For a law on `wide`, with V frozen. The box holds `least`. Undefined if a survey does not pay, or nothing can be spared. */
export function survey(solver: Solver, wide: Grid, least: Box, V: Values, eta: number): Needs | undefined {
  if (wide.axes.length !== 1 || wide.size < WORTHWHILE.nodes) return undefined;
  const { accuracy } = solver;
  const spacing = Math.min(COARSENING * wide.axes[0].spacing, Math.sqrt(solver.noiseVariance(eta)));
  if (spacing < WORTHWHILE.coarsening * wide.axes[0].spacing) return undefined;
  const stationaryOn = (box: Box, barrier?: number): Law | undefined => {
    const start = sampleLaw(
      coverBox(wide, box, [spacing], accuracy),
      (grid) => solver.gibbsLogDensity(grid, V),
      [],
    );
    const found = attempt(UnresolvedError, () => towardStationary(solver, start, V, eta, barrier));
    return found instanceof UnresolvedError ? undefined : found.law;
  };

  const whole = stationaryOn(boxOf(wide));
  if (!whole) return undefined;
  const [a] = whole.grid.points;
  const matters = (mass: number): boolean => mass > accuracy.tail * Math.exp(-MARGIN);
  const box = [
    hull(least[0], { lo: a[whole.mass.findIndex(matters)], hi: a[whole.mass.findLastIndex(matters)] }),
  ];
  const within = (grid: Grid): Float64Array => {
    const from = Math.round((grid.axes[0].first - a[0]) / spacing);
    return grid.points[0].map((_, i) => whole.mass[from + i] ?? 0);
  };
  const barrier = deepestDip(whole.mass.filter((_, i) => box[0].lo <= a[i] && a[i] <= box[0].hi)) + MARGIN;
  // Mass may also cross by way of what was left out.
  const part = stationaryOn(box, barrier);
  return part && supDistance(part.mass, within(part.grid)) <= accuracy.tail ? { box, barrier } : undefined;
}

/** The most by which the logarithm of a mass lies below those of the peaks on both its sides. */
function deepestDip(masses: Float64Array): number {
  const logs = masses.map((mass) => Math.log(Math.max(mass, Number.MIN_VALUE)));
  const top = logs.indexOf(largest(logs));
  let deepest = 0;
  for (const side of [logs.slice(0, top), logs.slice(top).reverse()]) {
    let peak = -Infinity;
    for (const log of side) deepest = Math.max(deepest, (peak = Math.max(peak, log)) - log);
  }
  return deepest;
}
