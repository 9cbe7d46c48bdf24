import { memoised } from '../../base/lazy.js';
import { groupByState } from '../../problem/blocks.js';
import { referenceStd } from '../../problem/problem.js';
import { massError } from '../../engine/error-model.js';
import { boxOf, coverBox, type Grid } from '../../engine/grid/grid.js';
import { sampleLaw } from '../../engine/law.js';
import { firstMarginal } from '../../engine/moments.js';
import type { Solver } from '../../engine/solver.js';
import * as estimates from '../estimate.js';
import { estimate, type Estimate } from '../estimate.js';
import type { Quantities } from '../scene.js';
import type { PolicyView } from '../views.js';

/** A law on a line, whose unit is the spread of rho_beta. */
interface Marginal {
  readonly x: Float64Array;
  readonly mass: Float64Array;
}

/** A function on that line, with its derivative. */
interface Shape {
  readonly value: Float64Array;
  readonly slope: Float64Array;
}

/** The width of the step by which a test measure moves mass across a bottleneck, and the step's heights. */
const STEP_WIDTH = 0.3;
const STEP_HEIGHTS = [0.5, -3, 3];
/** Bottlenecks are sought at multiples of this, so that all resolutions find the same one. */
const PITCH = 0.25;
/** Below this KL the ratio would be mostly error. */
const LEAST_KL = 1e-4;

/** For each grid of a Gibbs law, one that also resolves the steps and holds the law when shifted by one spread. */
const finerGrids = memoised(({ mdp, accuracy }: Solver) =>
  memoised((grid: Grid): Grid => {
    const { depth } = accuracy;
    const sigma = referenceStd(mdp);
    const reach = sigma * Math.sqrt(2 * depth + 8);
    const [{ lo, hi } = { lo: -reach, hi: reach }, ...others] = boxOf(grid);
    const [spacing = Infinity, ...spacings] = grid.axes.map((axis) => axis.spacing);
    return coverBox(
      { mdp, state: grid.state, coordinates: grid.axes.length > 0 ? grid.coordinates : [0] },
      [{ lo: lo - sigma, hi: hi + sigma }, ...others],
      [Math.min(spacing, (7 * STEP_WIDTH * sigma) / depth), ...spacings],
      accuracy,
    );
  }),
);

/** Where little mass separates much: the place that decides a law's Cheeger constant. */
function bottleneck({ x, mass }: Marginal): number {
  let best = 0,
    record = 0;
  for (let centre = PITCH * Math.ceil(x[0] / PITCH), next = 0, below = 0; next < x.length; centre += PITCH) {
    for (; next < x.length && x[next] < centre; next++) below += mass[next];
    let near = 0;
    for (let i = next; i < x.length && x[i] < centre + 2 * STEP_WIDTH; i++) near += mass[i];
    for (let i = next - 1; i >= 0 && x[i] > centre - 2 * STEP_WIDTH; i--) near += mass[i];
    const split = below * (1 - below);
    if (split > LEAST_KL && split / near > record) [best, record] = [centre, split / near];
  }
  return best;
}

/** I and KL from mu to p, for mu proportional to p exp(height * shape). */
function divergences({ mass }: Marginal, { value, slope }: Shape, height: number): { I: number; KL: number } {
  let total = 0,
    mean = 0,
    energy = 0;
  for (let i = 0; i < mass.length; i++) {
    const tilted = mass[i] * Math.exp(height * value[i]);
    total += tilted;
    mean += tilted * value[i];
    energy += tilted * slope[i] * slope[i];
  }
  return { I: (height * height * energy) / total, KL: (height * mean) / total - Math.log(total) };
}

/** A tilt along one coordinate has the I and the KL that it has on that coordinate's marginal. */
function leastRatio({ mdp, solver, now }: PolicyView, block: number): Estimate {
  const { value, gibbs, slack = 0 } = now();
  const grid = finerGrids(solver())(gibbs()[block].grid);
  const { first, spacing } = grid.axes[0];
  const mass = firstMarginal(sampleLaw(grid, (on) => solver().gibbsLogDensity(on, value), []).mass, grid);
  const sigma = referenceStd(mdp);
  const law = { mass, x: mass.map((_, i) => (first + i * spacing) / sigma) };
  const centre = bottleneck(law);
  const rise = law.x.map((x) => Math.tanh((x - centre) / STEP_WIDTH));
  const step = { value: rise, slope: rise.map((y) => (1 - y * y) / STEP_WIDTH) };
  const line = { value: law.x.map((x) => x - centre), slope: law.x.map(() => 1) };
  const floor =
    massError(solver().accuracy) + (solver().errorFloor(value) * (1 - mdp.gamma) + slack) / mdp.tau;
  return [divergences(law, line, 1), ...STEP_HEIGHTS.map((height) => divergences(law, step, height))]
    .filter(({ KL }, j) => j === 0 || KL > LEAST_KL)
    .map(({ I, KL }) =>
      estimates.div(estimate(I, floor * I), estimate(2 * KL * sigma ** 2, floor * sigma ** 2)),
    )
    .reduce(estimates.min);
}

/** No log-Sobolev constant of the Gibbs law exceeds this, so it can refute a claimed one, and never proves one. */
export const LOG_SOBOLEV_NAMES: Quantities<PolicyView> = {
  alpha_seen: {
    meaning:
      'the least I/(2 KL) of test measures against the Gibbs law: that law shifted, and with mass moved across its worst bottleneck, along the first coordinate of each independent block',
    read: (view) => {
      const { partition } = view.solver();
      const ratios = partition.blocks.map((_, block) => leastRatio(view, block));
      return groupByState(partition, ratios).map((own) => own.reduce(estimates.min));
    },
  },
};
