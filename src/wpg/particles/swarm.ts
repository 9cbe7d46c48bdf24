import { addScaled, dot, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { mixedCoordinates, usedCoordinates, type Mdp, type State } from '../../problem/mdp.js';
import { solveResolvent } from '../linear/resolvent.js';
import type { SparseRow } from '../linear/sparse.js';
import type { Table } from '../grid/table.js';
import { type Cloud, meanRow, slopeOfQ, tableAt } from './critic.js';
import { gaussianEntropy, sampleEntropy } from './entropy.js';
import type { Random } from './random.js';

/** What the particles say of the current policy, by state. */
export interface Evaluation {
  readonly rows: readonly SparseRow[];
  /** E r, without the penalty and the entropy. */
  readonly reward: Float64Array;
  /** V^pi. */
  readonly value: Float64Array;
}

/** The coordinates that a formula uses or a mixture's parts differ on. The others stay independent Gaussians. */
export function coupledCoordinates(state: State): number[] {
  return [...new Set([...usedCoordinates(state), ...mixedCoordinates(state.init)])].sort((a, b) => a - b);
}

/** One system of particles under update (16). The states interact through V, which is estimated at every step. */
export class Swarm {
  private tables: readonly Table[] = [];
  evaluation: Evaluation;

  constructor(
    readonly mdp: Mdp,
    /** By state. They move in place. */
    readonly clouds: readonly Cloud[],
    private readonly random: Random,
  ) {
    this.evaluation = this.evaluate();
  }

  noiseVariance(eta: number): number {
    return 2 * this.mdp.tau * eta;
  }

  /** A' = A + eta grad Q(A) + sqrt(2 tau eta) xi. */
  step(eta: number): void {
    this.clouds.forEach((cloud, s) => {
      const slopes = cloud.map((_, c) => slopeOfQ(this.mdp, this.tables[s], cloud, this.evaluation.value, c));
      cloud.forEach((a, c) => {
        addScaled(a, eta, slopes[c]);
        addScaled(a, Math.sqrt(this.noiseVariance(eta)), this.random.normals(a.length));
      });
    });
    this.evaluation = this.evaluate();
  }

  /** Solves (9), with means over particles for the integrals. */
  private evaluate(): Evaluation {
    const { states, gamma, tau, beta } = this.mdp;
    this.tables = states.map((state, s) => tableAt(state, this.clouds[s]));
    const weights = this.tables.map(({ reward: { value } }) =>
      new Float64Array(value.length).fill(1 / value.length),
    );
    const rows = this.tables.map((table, s) => meanRow(table, weights[s]));
    const reward = Float64Array.from(this.tables, (table, s) => dot(weights[s], table.reward.value));
    const regularised = reward.map((r, s) => {
      const meanSquare = this.clouds[s].reduce((total, a) => total + dot(a, a) / a.length, 0);
      return r - (beta / 2) * meanSquare + tau * this.entropy(s);
    });
    const value = solveResolvent(rows, gamma, regularised);
    if (Number.isFinite(supNorm(regularised) + supNorm(value))) return { rows, reward, value };
    throw new UnresolvedError(
      'the values of the particles are not finite. Either the run diverges (try a smaller eta), a formula is undefined at some action, or a start is too narrow to sample.',
    );
  }

  private entropy(s: number): number {
    const cloud = this.clouds[s];
    const coupled = coupledCoordinates(this.mdp.states[s]);
    return cloud.reduce(
      (total, a, c) => (coupled.includes(c) ? total : total + gaussianEntropy(a)),
      sampleEntropy(
        coupled.map((c) => cloud[c]),
        this.random,
      ),
    );
  }
}
