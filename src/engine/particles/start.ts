import { addScaled, scale, sum } from '../../base/arrays.js';
import type { Mdp, Mixture, State } from '../../problem/mdp.js';
import { logSumExp } from '../law.js';
import { type Cloud, coupledCoordinates, coupledQ, tableAt } from './critic.js';
import { type Optimum, referenceCloud } from './optimum.js';
import type { Random } from './random.js';

/** Draws from pi_0(. | s), and the mean of -log pi_0 over them, in the coupled coordinates. */
export interface Start {
  readonly cloud: Cloud;
  readonly entropy: number;
}

const METROPOLIS_SWEEPS = 60;
/** Proposals range over these multiples of the spacing of the optimum's points. */
const STRIDES = [2, 1, 0.2];

export function mixtureCloud(parts: Mixture, count: number, random: Random): Cloud {
  const chosen = random
    .choices(
      parts.map(({ weight }) => weight),
      count,
    )
    .map((index) => parts[index]);
  return parts[0].mean.map((_, c) =>
    random.normals(count).map((z, i) => chosen[i].mean[c] + chosen[i].std[c] * z),
  );
}

export function mixtureStart(state: State, parts: Mixture, count: number, random: Random): Start {
  const cloud = mixtureCloud(parts, count, random);
  const coupled = coupledCoordinates(state);
  const logDensityAt = (i: number): number =>
    logSumExp(
      Float64Array.from(parts, ({ weight, mean, std }) =>
        coupled.reduce(
          (log, c) =>
            log - ((cloud[c][i] - mean[c]) / std[c]) ** 2 / 2 - Math.log(std[c] * Math.sqrt(2 * Math.PI)),
          Math.log(weight),
        ),
      ),
    );
  return { cloud, entropy: -sum(cloud[0].map((_, i) => logDensityAt(i))) / count };
}

/** Draws from pi*(. | s): from the optimum's weighted points, then off them by Metropolis's rule. */
export function optimalStart(mdp: Mdp, s: number, optimum: Optimum, count: number, random: Random): Start {
  const { tau, beta, d } = mdp;
  const { coordinates, points, weights, spacings } = optimum.laws[s];
  const chosen = random.choices(weights, count);
  let cloud = referenceCloud(mdp, count, random).map((a, c) =>
    coordinates.includes(c) ? Float64Array.from(chosen, (i) => points[coordinates.indexOf(c)][i]) : a,
  );
  if (coordinates.length === 0) return { cloud, entropy: 0 };

  const logDensity = (at: Cloud): Float64Array =>
    scale(coupledQ(mdp, tableAt(mdp, mdp.states[s], at), at, optimum.value), 1 / tau);
  let current = logDensity(cloud);
  for (let sweep = 0; sweep < METROPOLIS_SWEEPS; sweep++) {
    const stride = STRIDES[sweep % STRIDES.length];
    const proposal = cloud.map((a, c) =>
      coordinates.includes(c)
        ? addScaled(a.slice(), stride * spacings[coordinates.indexOf(c)], random.normals(count))
        : a,
    );
    const proposed = logDensity(proposal);
    const accepted = proposed.map((log, i) => Number(Math.log(random.uniform()) < log - current[i]));
    const choose = (old: Float64Array, fresh: Float64Array): Float64Array =>
      old === fresh ? old : old.map((x, i) => (accepted[i] ? fresh[i] : x));
    cloud = cloud.map((a, c) => choose(a, proposal[c]));
    current = choose(current, proposed);
  }
  // log pi* = (Q* - V*)/tau, by (13), and each of the other coordinates is a factor rho_beta of it.
  const logNormaliser =
    optimum.value[s] / tau - ((d - coordinates.length) / 2) * Math.log((2 * Math.PI * tau) / beta);
  return { cloud, entropy: logNormaliser - sum(current) / count };
}
