import { addScaled, dot, sum, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import type { Mdp } from '../../problem/mdp.js';
import { Resolvent } from '../linear/resolvent.js';
import type { SparseRow } from '../linear/sparse.js';
import {
  type Cloud,
  type CloudTable,
  coupledCoordinates,
  coupledQ,
  meanRow,
  slopeOfQ,
  tableAt,
} from './critic.js';
import { contrastiveEntropy, contrastiveLimit, leastEntropyGain } from './entropy-below.js';
import { gaussianEntropy, entropyAbove } from './entropy.js';
import type { Random } from './random.js';
import { gaussianFit, Scouts } from './scouts.js';
import type { Start } from './start.js';
import { type Unseen, unseenContribution } from './unseen.js';

/** What the particles say of the current policy, by state. */
export interface Evaluation {
  readonly rows: readonly SparseRow[];
  /** E r, without the penalty and the entropy. It is 0 in a terminal state. */
  readonly reward: Float64Array;
  /** V^pi, with each entropy midway between its bounds. */
  readonly value: Float64Array;
  /** In expectation, V^pi is within this of `value`. */
  readonly bias: Float64Array;
  /** The V that drives the next step. */
  readonly critic: Float64Array;
}

/** The contrastive bound is tried with groups of these sizes, until the entropy's bounds are close. */
const GROUP_SIZES = [32, 256];

const NOT_FINITE =
  'the values of the particles are not finite. Either the run diverges (try a smaller eta), a formula is undefined at some action, or a start is too narrow to sample.';
const UNBOUNDED_TAILS =
  'actions too rare for any particle could change V without bound. Either the run diverges in its tails (try a smaller eta, or bound the reward with tanh), or a formula is undefined at some action.';

/** One system of particles under update (16). The states interact through V, which is estimated at every step. */
export class Swarm {
  /** By state. They move in place. */
  readonly clouds: readonly Cloud[];
  private readonly tables: CloudTable[];
  /** Bounds on the entropy of each state's coupled coordinates. */
  private readonly entropies: { below: number; above: number }[];
  private readonly scouts: readonly Scouts[][];
  /**
   * For each state, the end of its bias that the critic takes. Replicas differ in this, so that what a bias does to
   * the drift shows in their scatter.
   */
  private readonly sides: readonly number[];
  evaluation: Evaluation;

  constructor(
    readonly mdp: Mdp,
    starts: readonly Start[],
    private readonly unseen: Unseen,
    private readonly random: Random,
  ) {
    this.clouds = starts.map(({ cloud }) => cloud);
    this.tables = mdp.states.map((state, s) => tableAt(mdp, state, this.clouds[s]));
    this.entropies = starts.map(({ entropy }) => ({ below: entropy, above: entropy }));
    this.scouts = mdp.states.map((state, s) =>
      (state.init === 'optimal' ? [gaussianFit(this.clouds[s])] : state.init).map(
        (part) => new Scouts(mdp, state, part, unseen.mass, random),
      ),
    );
    this.sides = starts.map(() => random.sign());
    this.evaluation = this.evaluate(0);
  }

  noiseVariance(eta: number): number {
    return 2 * this.mdp.tau * eta;
  }

  step(eta: number): void {
    const noiseStd = Math.sqrt(this.noiseVariance(eta));
    this.scouts.forEach((parts, s) => {
      if (this.mdp.states[s].terminal) return;
      this.move(s, eta, noiseStd);
      for (const scouts of parts) scouts.step(eta, noiseStd, this.evaluation.critic);
    });
    this.evaluation = this.evaluate(eta);
  }

  /** A' = A + eta grad Q(A) + sqrt(2 tau eta) xi, and the bounds on its entropy. */
  private move(s: number, eta: number, noiseStd: number): void {
    const [state, cloud] = [this.mdp.states[s], this.clouds[s]];
    const coupled = coupledCoordinates(state);
    const slopeAlong = (c: number): Float64Array =>
      slopeOfQ(this.mdp, this.tables[s], cloud, this.evaluation.critic, c);
    const slopes = cloud.map((_, c) => slopeAlong(c));
    const noises = cloud.map((a) => this.random.normals(a.length));
    const before = coupled.flatMap((c) => [cloud[c].slice(), slopes[c]]);
    cloud.forEach((a, c) => addScaled(a, eta, slopes[c]));
    const centres = coupled.map((c) => cloud[c].slice());
    cloud.forEach((a, c) => addScaled(a, noiseStd, noises[c]));
    this.tables[s] = tableAt(this.mdp, state, cloud);
    if (coupled.length === 0) return;

    const draws = coupled.map((c) => cloud[c]);
    const displacement = coupled.map((c) => addScaled(noises[c], eta && eta / noiseStd, slopes[c]));
    const after = coupled.flatMap((c) => [cloud[c], slopeAlong(c)]);
    const above = entropyAbove(draws, this.random);
    let below = this.entropies[s].below + leastEntropyGain(displacement, before, after);
    for (const size of GROUP_SIZES) {
      const isClose = above - below < Math.sqrt(coupled.length / cloud[0].length);
      if (isClose || contrastiveLimit(coupled.length, noiseStd, size) < below) continue;
      below = Math.max(below, contrastiveEntropy(draws, centres, noiseStd, size));
    }
    this.entropies[s] = { below, above };
  }

  /** Solves (9), with means over particles for the integrals. */
  private evaluate(eta: number): Evaluation {
    const { states, gamma, tau, beta } = this.mdp;
    const weights = this.tables.map(({ reward: { value } }) =>
      new Float64Array(value.length).fill(1 / value.length),
    );
    const rows = this.tables.map((table, s) => meanRow(table, weights[s]));
    const resolvent = new Resolvent(gamma);
    const solve = (rhs: Float64Array, failure: string): Float64Array => {
      if (Number.isFinite(supNorm(rhs)))
        return resolvent.solve(rows, rhs).map((x, s) => (states[s].terminal ? 0 : x));
      throw new UnresolvedError(failure);
    };
    const reward = Float64Array.from(this.tables, (table, s) =>
      states[s].terminal ? 0 : dot(weights[s], table.reward.value),
    );
    const regularised = reward.map((r, s) => {
      if (states[s].terminal) return 0;
      const meanSquare = this.clouds[s].reduce((total, a) => total + dot(a, a) / a.length, 0);
      return r - (beta / 2) * meanSquare + tau * this.entropy(s);
    });
    const value = solve(regularised, NOT_FINITE);
    const margins = Float64Array.from(states, ({ terminal }, s) =>
      terminal ? 0 : this.margin(s, value, eta),
    );
    const bias = solve(margins, UNBOUNDED_TAILS);
    const shift = margins.map((margin, s) => this.sides[s] * margin);
    return { rows, reward, value, bias, critic: addScaled(resolvent.solve(rows, shift), 1, value) };
  }

  private entropy(s: number): number {
    const { below, above } = this.entropies[s];
    const coupled = coupledCoordinates(this.mdp.states[s]);
    return this.clouds[s].reduce(
      (total, a, c) => (coupled.includes(c) ? total : total + gaussianEntropy(a)),
      (below + above) / 2,
    );
  }

  /** The most by which one backup of V can be off in a state, beyond its sampling error. */
  private margin(s: number, V: Float64Array, eta: number): number {
    const { mdp, clouds, tables } = this;
    const { below, above } = this.entropies[s];
    const Q = coupledQ(mdp, tables[s], clouds[s], V);
    return this.scouts[s].reduce(
      (total, scouts) => total + scouts.contribution(sum(Q) / Q.length, V),
      (mdp.tau * (above - below)) / 2 +
        unseenContribution(this.unseen, mdp, mdp.states[s], clouds[s], V, eta),
    );
  }
}
