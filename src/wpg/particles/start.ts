import { addScaled, dot, scale, sum } from '../../base/arrays.js';
import type { Mdp, Mixture } from '../../problem/mdp.js';
import { type Cloud, payoff, tableAt } from './critic.js';
import { type Optimum, referenceCloud } from './optimum.js';
import type { Random } from './random.js';

const METROPOLIS_SWEEPS = 150;
/** Proposals range over these multiples of the law's spread, so that some suit a narrow well. */
const STRIDES = [2, 0.5, 0.1, 0.02];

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

/** Draws from pi*(. | s): from the optimum's weighted points, then off them by Metropolis's rule. */
export function optimalCloud(mdp: Mdp, s: number, optimum: Optimum, count: number, random: Random): Cloud {
  const { coordinates, points, weights } = optimum.laws[s];
  const chosen = random.choices(weights, count);
  let cloud = referenceCloud(mdp, count, random).map((a, c) =>
    coordinates.includes(c) ? Float64Array.from(chosen, (i) => points[coordinates.indexOf(c)][i]) : a,
  );
  if (coordinates.length === 0) return cloud;

  const logDensity = (at: Cloud): Float64Array => {
    const Q = payoff(tableAt(mdp.states[s], at), mdp.gamma, optimum.value);
    for (const c of coordinates)
      addScaled(
        Q,
        -mdp.beta / 2,
        at[c].map((a) => a * a),
      );
    return scale(Q, 1 / mdp.tau);
  };
  const spreads = cloud.map((a) =>
    Math.sqrt((dot(a, a) / count - (sum(a) / count) ** 2) / coordinates.length),
  );
  let current = logDensity(cloud);
  for (let sweep = 0; sweep < METROPOLIS_SWEEPS; sweep++) {
    const stride = STRIDES[sweep % STRIDES.length];
    const proposal = cloud.map((a, c) =>
      coordinates.includes(c) ? addScaled(a.slice(), stride * spreads[c], random.normals(count)) : a,
    );
    const proposed = logDensity(proposal);
    const accepted = proposed.map((log, i) => Number(Math.log(random.uniform()) < log - current[i]));
    const choose = (old: Float64Array, fresh: Float64Array): Float64Array =>
      old === fresh ? old : old.map((x, i) => (accepted[i] ? fresh[i] : x));
    cloud = cloud.map((a, c) => choose(a, proposal[c]));
    current = choose(current, proposed);
  }
  return cloud;
}
