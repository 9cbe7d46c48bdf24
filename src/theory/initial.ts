import type { Interval } from '../formula/intervals/interval.js';
import { referenceGaussian, type Mdp, type Mixture } from '../problem/mdp.js';
import { tiltOf, type Regularity } from './sharpened.js';

type Part = Mixture[number];

const total = (terms: readonly number[]): number => terms.reduce((x, y) => x + y, 0);

/** Bounds the rounding of a sum of `count` terms, each a short expression, whose sizes add up to `size`. */
const roundOff = (size: number, count = 1): number => (count + 16) * Number.EPSILON * size;

const above = (x: number): number => x + roundOff(x);

/** KL between two Gaussians. */
function divergence(from: Part, to: Pick<Part, 'mean' | 'std'>): number {
  const perCoordinate = from.mean.map((mean, i) => {
    const logRatio = 2 * Math.log(from.std[i] / to.std[i]);
    return ((mean - to.mean[i]) / to.std[i]) ** 2 + (Math.expm1(logRatio) - logRatio);
  });
  return total(perCoordinate) / 2;
}

/** The Bhattacharyya distance between two Gaussians. */
function separation(x: Part, y: Part): number {
  return total(
    x.mean.map((mean, i) => {
      const variance = x.std[i] ** 2 + y.std[i] ** 2;
      return (mean - y.mean[i]) ** 2 / (4 * variance) + Math.log(variance / (2 * x.std[i] * y.std[i])) / 2;
    }),
  );
}

/**
 * KL(mixture || rho_beta) is the parts' mean KL less the information that the action holds about the part.
 * Pairwise distances bracket that information (Kolchinsky and Tracey). Exact for one part.
 */
function klOfMixture(mixture: Mixture, mdp: Mdp): Interval {
  const reference = referenceGaussian(mdp);
  const average = (f: (part: Part) => number): number => total(mixture.map((part) => part.weight * f(part)));
  const less = (distance: (x: Part, y: Part) => number): number =>
    average((x) => divergence(x, reference) + Math.log(average((y) => Math.exp(-distance(x, y)))));
  // In a divergence K, terms as large as K + sqrt(d K) cancel. The logarithm of an average adds terms of size 1.
  const mean = average((x) => divergence(x, reference));
  const size = mean + Math.sqrt(mdp.d * mean) + (mixture.length > 1 ? mdp.d : 0);
  const error = roundOff(size, mdp.d + mixture.length);
  return { lo: Math.max(0, less(divergence) - error), hi: Math.max(0, less(separation)) + error };
}

/**
 * pi* is rho_beta tilted by psi, at a V* that spans osc r/(1 - gamma) at most. Its KL is at most osc psi, its
 * square over 8 (Hoeffding), and |grad psi|^2 tau/(2 beta) (the LSI). By parts, beta E|a|^2 <= tau d + G E|a|.
 */
export function boundsOfOptimal(setting: Regularity): Record<'K_0' | 'M_0', Interval> {
  const { gamma, tau, beta, d } = setting;
  const { O, G } = tiltOf(setting, setting.osc_r / (1 - gamma));
  const kl = above(Math.min(O / tau, (O / tau) ** 2 / 8, G ** 2 / (2 * beta * tau)));
  const byParts = ((G + Math.sqrt(G ** 2 + 4 * beta * tau * d)) / (2 * beta)) ** 2;
  const byTalagrand = (tau / beta) * (Math.sqrt(d) + Math.sqrt(2 * kl)) ** 2;
  const byEntropy = ((4 * tau) / beta) * (kl + (d / 2) * Math.LN2); // (30), which the two bounds must obey too
  return { K_0: { lo: 0, hi: kl }, M_0: { lo: 0, hi: above(Math.min(byParts, byTalagrand, byEntropy)) } };
}

/** Brackets KL(pi_0 || rho_beta) and E|A_0|^2 in one state. */
export function boundsOfMixture(init: Mixture, mdp: Mdp): Record<'K_0' | 'M_0', Interval> {
  const moment = total(
    init.map(({ weight, mean, std }) => weight * total([...mean, ...std].map((x) => x * x))),
  );
  const error = roundOff(moment, mdp.d + init.length);
  return { K_0: klOfMixture(init, mdp), M_0: { lo: moment - error, hi: moment + error } };
}
