import { dot, largest } from '../base/arrays.js';
import type { Bellman } from './bellman.js';
import { logNormaliserOf, type Law, type Policy, type Values } from './law.js';
import { derivative } from './step/filter.js';
import { entropy, meanSquare, meanSquareOf, overGaussians, secondMoment } from './moments.js';

/** KL(pi || rho_beta). */
export function klToReference({ mdp: { tau, beta, d } }: Bellman, law: Law): number {
  return (
    (beta * secondMoment(law)) / (2 * tau) + (d / 2) * Math.log((2 * Math.PI * tau) / beta) - entropy(law)
  );
}

/** KL(pi || G[V]) in each state. Pass G[V] if it is at hand. */
export function klToGibbs(
  solver: Bellman,
  policy: Policy,
  V: Values,
  gibbs: Policy = solver.gibbs(V),
): Values {
  const { tau, beta } = solver.mdp;
  return Float64Array.from(policy, (law, s) => {
    // log G[V] is known up to a constant, which its own grid supplies.
    const logNormaliser =
      logNormaliserOf(gibbs[s], (grid) => solver.gibbsLogDensity(grid, V)) +
      overGaussians(gibbs[s], () => Math.log((2 * Math.PI * tau) / beta) / 2);
    const meanLogDensity =
      dot(law.mass, solver.gibbsLogDensity(law.grid, V)) -
      (beta / (2 * tau)) * overGaussians(law, meanSquare);
    return logNormaliser - meanLogDensity - entropy(law);
  });
}

/** I(pi || G[V]) in each state. Needs a pointwise resolution. */
export function fisherToGibbs(solver: Bellman, policy: Policy, V: Values): Values {
  const { tau, beta } = solver.mdp;
  return Float64Array.from(policy, (law) => {
    const { grid, mass } = law;
    // Further out the density is mostly error, and dividing by it would amplify that.
    const floor = 10 * solver.accuracy.tail * largest(mass);
    let total = overGaussians(
      law,
      ({ mean, variance }) => ((beta * mean) / tau) ** 2 + ((beta * variance) / tau - 1) ** 2 / variance,
    );
    solver.drift(grid, V).forEach((b, axis) => {
      const slope = derivative(mass, grid.axes[axis]);
      for (let i = 0; i < mass.length; i++)
        if (mass[i] > floor) total += (slope[i] - (mass[i] * b[i]) / tau) ** 2 / mass[i];
    });
    return total;
  });
}

/** E |b|^2 in each state, for the drift b = grad Q_V. */
export function driftMoment(solver: Bellman, policy: Policy, V: Values): Values {
  return Float64Array.from(
    policy,
    (law) =>
      meanSquareOf(law.mass, solver.drift(law.grid, V)) +
      solver.mdp.beta ** 2 * overGaussians(law, meanSquare),
  );
}
