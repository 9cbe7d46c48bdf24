import { normalQuantile } from '../../base/special.js';
import { gradientOf, valueOf, type Q } from '../protocol.js';
import { unmovedRows } from '../sample.js';
import type { Noise } from './noises.js';
import type { Ratio } from './ratios.js';

/** For one particle. One that is rejected with chance r outlasts them with chance r (1 - r)^TRIES < 1/(e TRIES). */
const TRIES = 1000;

/** The Metropolis-Hastings ratio of a Langevin proposal from x to y, for the target exp(Q/tau). */
function acceptance(q: Q, x: readonly number[], y: readonly number[], eta: number, tau: number): number {
  const cost = (from: readonly number[], to: readonly number[]): number =>
    gradientOf(q, from).reduce((sum, g, j) => sum + (to[j] - from[j] - eta * g) ** 2, 0) / (4 * eta);
  return Math.exp((valueOf(q, y) - valueOf(q, x) + cost(x, y) - cost(y, x)) / tau);
}

/**
 * The Metropolis-adjusted Langevin algorithm, with the step size `size` times eta. A particle that stayed is given
 * a proposal from the law of the rejected ones, by rejection sampling. Then z is that of all the proposals.
 */
export function metropolis(size: Ratio): Noise {
  const message =
    'some particles do not move: proposals are accepted or rejected by the Metropolis rule (MALA). That is a valid sampler, but (16) takes every move';
  return {
    findings: [{ test: 'particles', message }],
    shownBy: 'variance',
    toNormal(z, { sample, uniform }) {
      const { probe, actions, gradient, qs } = sample;
      const { particles, d, tau } = probe;
      const eta = size.at(sample) * probe.eta;
      const proposals = z.slice();
      let spare = 3 + z.length / d / TRIES;
      for (const row of unmovedRows(sample)) {
        const x = [...actions.subarray(row * d, (row + 1) * d)];
        let isRejected = false;
        for (let tries = 0; tries < TRIES && !isRejected; tries++) {
          const xi = x.map(() => normalQuantile(uniform()));
          const y = x.map((a, j) => a + eta * gradient[row * d + j] + Math.sqrt(2 * tau * eta) * xi[j]);
          isRejected = uniform() > acceptance(qs[Math.floor(row / particles)], x, y, eta, tau);
          proposals.set(xi, row * d);
        }
        if (!isRejected && --spare < 0) return proposals.fill(NaN);
      }
      return proposals;
    },
  };
}
