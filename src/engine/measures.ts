import { largest } from '../base/arrays.js';
import type { Bellman } from './bellman.js';
import { SIGNIFICANT_TAILS } from './error-model.js';
import type { Grid } from './grid/grid.js';
import type { Law, LogDensity, Policy, Values } from './law.js';
import { derivative } from './step/filter.js';
import { meanSquare, meanSquareOf, overGaussians } from './moments.js';

/** The normalised log-density of a law that has a formula (a mixture or a Gibbs law), at the nodes of any grid. */
export function logDensityOn(solver: Bellman, law: Law, nodes: Grid): Float64Array {
  const { grid, logMass } = law;
  const formula = law.logDensity as LogDensity;
  const peak = logMass.indexOf(largest(logMass));
  const logNormaliser = formula(grid)[peak] - logMass[peak] + solver.logCell(grid);
  return formula(nodes).map((value) => value - logNormaliser);
}

/** log of the integral of exp(-beta a^2/(2 tau)) over one coordinate. */
const logNormaliserPerAxis = ({ mdp: { tau, beta } }: Bellman): number =>
  Math.log((2 * Math.PI * tau) / beta) / 2;

/**
 * int p log(p/q), given log q at the nodes of p's grid. In the other coordinates q is rho_beta, and the KL is that of
 * two Gaussians. It must not call `entropy` or `secondMoment`: the claims compare it with them.
 */
function divergence(solver: Bellman, p: Law, logQ: Float64Array): number {
  const { mass, logMass } = p;
  const logCell = solver.logCell(p.grid);
  const referenceVariance = solver.mdp.tau / solver.mdp.beta;
  let total = overGaussians(p, ({ mean, variance }) => {
    const ratio = variance / referenceVariance;
    return (mean ** 2 / referenceVariance + (ratio - 1 - Math.log(ratio))) / 2;
  });
  for (let i = 0; i < mass.length; i++) total += mass[i] * (logMass[i] - logCell - logQ[i]);
  return total;
}

/** KL(pi || rho_beta) over one block. */
export function klToReference(solver: Bellman, law: Law): number {
  const { tau, beta } = solver.mdp;
  const { size, points } = law.grid;
  const logRho = new Float64Array(size).fill(-points.length * logNormaliserPerAxis(solver));
  for (const a of points) for (let i = 0; i < size; i++) logRho[i] -= (beta * a[i] * a[i]) / (2 * tau);
  return divergence(solver, law, logRho);
}

/** KL(pi || G[V]) in each state. Pass G[V] if it is at hand. */
export function klToGibbs(
  solver: Bellman,
  policy: Policy,
  V: Values,
  gibbs: Policy = solver.gibbs(V),
): Values {
  return solver.perState(policy, (law, block) => {
    // A mixture's grid may have axes that the Gibbs law's lacks. Along those, the Gibbs law is rho_beta.
    const extra = (law.grid.axes.length - gibbs[block].grid.axes.length) * logNormaliserPerAxis(solver);
    const logGibbs = logDensityOn(solver, gibbs[block], law.grid).map((value) => value - extra);
    return divergence(solver, law, logGibbs);
  });
}

/** I(pi || G[V]) in each state. Needs a pointwise resolution. */
export function fisherToGibbs(solver: Bellman, policy: Policy, V: Values): Values {
  const { tau, beta } = solver.mdp;
  return solver.perState(policy, (law) => {
    const { grid, mass } = law;
    // Further out the density is mostly error, and dividing by it would amplify that.
    const floor = SIGNIFICANT_TAILS * solver.accuracy.tail * largest(mass);
    let total = overGaussians(
      law,
      ({ mean, variance }) => ((beta * mean) / tau) ** 2 + ((beta * variance) / tau - 1) ** 2 / variance,
    );
    const score = law.logDensity?.gradient?.(grid);
    solver.drift(grid, V).forEach((b, axis) => {
      const slope = score?.[axis].map((x, i) => x * mass[i]) ?? derivative(mass, grid.axes[axis]);
      for (let i = 0; i < mass.length; i++)
        if (mass[i] > floor) total += (slope[i] - (mass[i] * b[i]) / tau) ** 2 / mass[i];
    });
    return total;
  });
}

/** E |b|^2 in each state, for the drift b = grad Q_V. */
export function driftMoment(solver: Bellman, policy: Policy, V: Values): Values {
  return solver.perState(
    policy,
    (law) =>
      meanSquareOf(law.mass, solver.drift(law.grid, V)) +
      solver.mdp.beta ** 2 * overGaussians(law, meanSquare),
  );
}
