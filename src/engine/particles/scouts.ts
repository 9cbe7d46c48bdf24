import { addScaled, sum } from '../../base/arrays.js';
import type { Mdp, Mixture, State } from '../../problem/mdp.js';
import { type Cloud, coupledQ, slopeOfQ, tableAt } from './critic.js';
import type { Random } from './random.js';

/** Scouts are particles that track far quantiles. They lie at whole numbers of standard deviations, out to where the density is near the smallest double. */
const REACH = 37;
const RADII = Float64Array.from({ length: 2 * REACH + 1 }, (_, i) => i - REACH);
/** Tails have blown up if those beyond this radius carry more than this share of the mean deviation of Q. */
const FAR = { radius: 5, share: 1e-3 };
const isFar = (i: number): boolean => Math.abs(RADII[i]) > FAR.radius;
/** Scouts are a rough quadrature, so what they find counts this many times. */
const SAFETY = 2;

/** Far out, a harmless formula such as log(1 + exp(20 a)) overflows. That alone is no blow-up. */
const withoutOverflow = (values: Float64Array, standIn: (i: number) => number): Float64Array =>
  values.map((x, i) => (Number.isFinite(x) || !isFar(i) ? x : standIn(i)));

/** The Gaussian with a cloud's mean and spread in each coordinate. */
export function gaussianFit(cloud: Cloud): Mixture[number] {
  const mean = cloud.map((a) => sum(a) / a.length);
  const std = cloud.map((a, c) => Math.sqrt(sum(a.map((x) => (x - mean[c]) ** 2)) / a.length));
  return { weight: 1, mean, std };
}

/**
 * Noiseless particles that follow the far quantiles of one Gaussian part of the start, along a random diagonal.
 * They show what a rare part, or a tail that the steps blow up, adds to the value.
 */
export class Scouts {
  private readonly cloud: Cloud;
  /** The probability that each scout stands for. */
  private readonly masses: Float64Array;

  constructor(
    private readonly mdp: Mdp,
    private readonly state: State,
    { weight, mean, std }: Mixture[number],
    private readonly unseenMass: number,
    random: Random,
  ) {
    this.cloud = mean.map((centre, c) => {
      const stride = random.sign() * std[c];
      return RADII.map((z) => centre + z * stride);
    });
    this.masses = RADII.map((z) => (weight * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI));
  }

  /** The drift moves each scout. The noise widens its distance from the centre, as it would a Gaussian's quantile. */
  step(eta: number, noiseStd: number, V: Float64Array): void {
    const table = tableAt(this.mdp, this.state, this.cloud);
    const slopes = this.cloud.map((_, c) => slopeOfQ(this.mdp, table, this.cloud, V, c));
    this.cloud.forEach((a, c) => {
      const drift = withoutOverflow(slopes[c], () => 0);
      const centre = addScaled(a, eta, drift)[REACH];
      RADII.forEach((z, i) => {
        a[i] = centre + (a[i] < centre ? -1 : 1) * Math.sqrt((a[i] - centre) ** 2 + (z * noiseStd) ** 2);
      });
    });
  }

  /** How far the tails that particles miss can move the mean of Q_V from theirs. Infinite if the tails have blown up. */
  contribution(sampledMean: number, V: Float64Array): number {
    const { mdp, state, cloud } = this;
    const penaltyAt = (i: number): number =>
      cloud.reduce((total, a) => total - (mdp.beta / 2) * a[i] ** 2, 0);
    const Q = withoutOverflow(coupledQ(mdp, tableAt(mdp, state, cloud), cloud, V), penaltyAt);
    const deviations = Q.map((q, i) => this.masses[i] * Math.abs(q - sampledMean));
    const far = sum(deviations.filter((_, i) => isFar(i)));
    if (!Number.isFinite(far) || far > FAR.share * sum(deviations)) return Infinity;
    return SAFETY * sum(deviations.filter((_, i) => this.masses[i] < this.unseenMass));
  }
}
