/** The Renyi divergence of order 2, log int p^2/q = log(1 + chi2), which adds up over independent coordinates. */
import { largest, smallest } from '../../base/arrays.js';
import { attempt, InputError, UnresolvedError } from '../../base/errors.js';
import { hull } from '../../formula/intervals/interval.js';
import type { Mixture } from '../../problem/mdp.js';
import { workToCover } from '../budget.js';
import { ROUND_OFF, SAFETY, SIGNIFICANT_TAILS } from '../error-model.js';
import { type Box, boxOf, type Grid } from '../grid/grid.js';
import { gridFor, resolveLaw } from '../grid/spacing.js';
import { type Law, logSumExp, type Values } from '../law.js';
import { logDensityOn } from '../measures.js';
import { logDensityOf } from '../mixture.js';
import { marginals } from '../moments.js';
import type { Solver } from '../solver.js';
import { resample } from '../step/refit.js';
import { standardGaussians, withAxesOf } from './density.js';
import { type Elapsed, type GaussianTails, gaussianTails, isMirrored } from './gaussian-tails.js';
import type { Approximation } from './quadrature.js';

const INFINITE = { value: Infinity, error: 0 };

/** A displacement raises a Gaussian's tail by a factor that grows outward. This power of the last one seen covers it. */
const EXTRAPOLATION = 1.5;

/** If more than this share of the integral is in doubt, there is no answer. */
const MOST_DOUBT = 0.1;

/** The integral costs as much as making its grid this many times. */
const PASSES = 4;

/** From a run's law in one state to pi*, whose value is `optimum`. */
export function renyiDivergence(
  solver: Solver,
  law: Law,
  best: Law,
  optimum: Values,
  elapsed: Elapsed,
): Approximation {
  const total = { value: 0, error: 0 };
  for (const { coordinates, mean, variance } of standardGaussians(law)) {
    const room = 2 - variance;
    if (room <= 0) return INFINITE;
    total.value += coordinates.length * (mean ** 2 / room - Math.log(variance * room) / 2);
    total.error += (coordinates.length * ROUND_OFF * (1 + mean ** 2 / room)) / room;
  }
  const { axes, state } = law.grid;
  if (axes.length === 0 || (state.init === 'optimal' && elapsed.time === 0)) return total;
  const tails = gaussianTails(law.grid, optimum, elapsed);
  const part = attempt(InputError, () => onGrid(solver, law, best, tails, elapsed));
  // An InputError here is a formula that overflows at actions which the run itself never meets.
  if (part instanceof InputError || !(part.error <= MOST_DOUBT))
    throw new UnresolvedError(
      `cannot resolve chi2_star in state "${state.name}": much of it may lie where the policy is too rare for a grid to hold.`,
    );
  return { value: total.value + part.value, error: total.error + part.error };
}

/** A start is known everywhere, as is an iterate of mirror descent. Any other law is known down to its noise, and is extrapolated below that. */
function onGrid(solver: Solver, law: Law, best: Law, tails: GaussianTails, elapsed: Elapsed): Approximation {
  const { accuracy } = solver;
  const { coordinates } = law.grid;
  const widest = coordinates.map((c) =>
    largest(tails.policy.map(({ std }) => std[c] / tails.optimal.std[c])),
  );
  if (largest(widest) ** 2 >= 2) return INFINITE;
  // Negative masses show the size of the error.
  const noise = Math.max(SIGNIFICANT_TAILS * accuracy.tail * largest(law.mass), -SAFETY * smallest(law.mass));
  const factors =
    elapsed.time === 0 || isMirrored(elapsed) ? undefined : tailFactors(law, tails.policy, noise);
  const depth = accuracy.depth + tails.oscillation + 2 * (factors?.largest ?? 0);

  const gibbs = withAxesOf(best, law, accuracy);
  const logRatio = (grid: Grid): Float64Array => {
    const logQ = logDensityOn(solver, gibbs, grid);
    const logP = isMirrored(elapsed) ? logDensityOn(solver, law, grid) : logMixture(tails.policy, grid);
    return logP.map((log, i) => 2 * log - logQ[i]);
  };
  const box = boxOfIntegrand(law.grid, tails, Math.sqrt(2 * depth));
  const curvatures = coordinates.map((c) => largest(tails.policy.map(({ std }) => std[c] ** -2)));
  solver.budget.spend(
    PASSES *
      workToCover(
        box,
        law.grid.axes.map(({ spacing }) => spacing),
      ),
  );
  const first = gridFor(law.grid, box, curvatures, accuracy);
  const { grid } = resolveLaw(first, logRatio, [], { ...accuracy, pointwise: false });
  if (!factors) return { value: logSumExp(logRatio(grid)) + grid.logCell, error: Math.exp(-accuracy.depth) };

  const spacings = grid.axes.map(({ spacing }, axis) => Math.min(spacing, law.grid.axes[axis].spacing));
  const { grid: wide, logMass, mass } = resample(law, box, spacings, solver.transport);
  const [logQ, logGaussian] = [logDensityOn(solver, gibbs, wide), logMixture(tails.policy, wide)];
  const logNoise = Math.log(noise) - law.grid.logCell;
  const [known, doubtful] = [0, 1].map(() => new Float64Array(wide.size).fill(-Infinity));
  for (let i = 0; i < wide.size; i++) {
    const logP = logMass[i] - wide.logCell;
    if (mass[i] > 0 && logP > logNoise) {
      known[i] = 2 * logP - logQ[i];
      doubtful[i] = Math.LN2 + logP + logNoise - logQ[i];
    } else doubtful[i] = 2 * Math.min(logNoise + Math.LN2, logGaussian[i] + factors.at(wide, i)) - logQ[i];
  }
  const logKnown = logSumExp(known);
  return { value: logKnown + wide.logCell, error: SAFETY * Math.exp(logSumExp(doubtful) - logKnown) };
}

function logMixture(parts: Mixture, grid: Grid): Float64Array {
  const logNormaliser = (grid.axes.length * Math.log(2 * Math.PI)) / 2;
  return logDensityOf(parts, grid).map((value) => value - logNormaliser);
}

/** Widens a grid's box to so many standard deviations of p^2/q, which is a Gaussian for each part of the tails. */
function boxOfIntegrand(grid: Grid, { policy, optimal }: GaussianTails, reach: number): Box {
  return boxOf(grid).map((side, axis) => {
    const c = grid.coordinates[axis];
    return policy.reduce((wider, { mean, std }) => {
      const room = 2 - (std[c] / optimal.std[c]) ** 2;
      const centre = optimal.mean[c] + (2 * (mean[c] - optimal.mean[c])) / room;
      const radius = (reach * std[c]) / Math.sqrt(room);
      return hull(wider, { lo: centre - radius, hi: centre + radius });
    }, side);
  });
}

/** The logarithm of the factor by which a law may exceed its Gaussian tails, toward each face of its grid. */
function tailFactors(
  law: Law,
  parts: Mixture,
  noise: number,
): { largest: number; at(grid: Grid, node: number): number } {
  const { mean, std } = marginals(law);
  function faceOf({ coordinates, points }: Grid, node: number): number {
    const z = coordinates.map((c, axis) => (points[axis][node] - mean[c]) / std[c]);
    const outward = [...z, ...z.map((x) => -x)];
    return outward.indexOf(largest(outward));
  }
  const { grid, mass, logMass } = law;
  const factors = new Float64Array(2 * grid.axes.length);
  logMixture(parts, grid).forEach((logGaussian, i) => {
    if (mass[i] <= noise) return;
    const face = faceOf(grid, i);
    factors[face] = Math.max(factors[face], EXTRAPOLATION * (logMass[i] - grid.logCell - logGaussian));
  });
  return { largest: largest(factors), at: (on, node) => factors[faceOf(on, node)] };
}
