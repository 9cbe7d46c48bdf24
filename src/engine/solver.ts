import { Bellman } from './bellman.js';
import type { Grid } from './grid/grid.js';
import { type Gaussians, Law, type Policy, type Values } from './law.js';
import { stepAndRefit } from './step/refit.js';
import { linearSteps } from './linear-steps.js';
import type { Move, Smooth } from './move.js';
import { Transport } from './step/transport.js';
import { Workspace } from './workspace.js';

/**
 * Update (16), applied to the density of the action in each state:
 *
 *     A' = A + eta grad_a Q_V(s, A) + sqrt(2 tau eta) xi,    with xi standard normal.
 *
 * `moveOn` states its two terms. `stepOnto` applies them: the mass at each node a becomes a Gaussian around
 * a + eta drift(a). The rest of the step only chooses grids, and sums those Gaussians quickly.
 */
export class Solver extends Bellman {
  readonly transport = new Transport(this.accuracy);
  private readonly drifts = new Workspace();

  /** Update (16) at the nodes of a grid. */
  moveOn(grid: Grid, V: Values, eta: number, smooth?: Smooth, into?: Workspace): Move {
    return { drift: this.drift(grid, V, into), eta, variance: this.noiseVariance(eta), smooth };
  }

  /** The variance of the noise that one step adds to each coordinate. */
  noiseVariance(eta: number): number {
    return 2 * this.mdp.tau * eta;
  }

  /** pi_{k+1} from pi_k and its value, on grids fitted to the result. */
  step(policy: Policy, V: Values, eta: number): Policy {
    return policy.map((law) => this.stepLaw(law, V, eta));
  }

  /** One state's step, onto a grid fitted to the result. */
  stepLaw(law: Law, V: Values, eta: number): Law {
    const stepper = {
      moveOn: (grid: Grid) => this.moveOn(grid, V, eta),
      apply: (source: Law, target: Grid) => this.stepOnto(source, V, eta, target),
    };
    return stepAndRefit(law, stepper, this.transport);
  }

  /** One state's step onto a given grid; undefined if the result does not fit there. */
  stepOnto(law: Law, V: Values, eta: number, target: Grid, smooth?: Smooth): Law | undefined {
    this.charge(law.grid);
    const mass = this.transport.apply(law, this.moveOn(law.grid, V, eta, smooth, this.drifts), target);
    return mass && new Law(target, mass, this.stepGaussians(law.gaussians, eta, eta));
  }

  /** The steps that fill `time`, in closed form, for coordinates whose drift is -beta a. At eta = 0, the flow. */
  stepGaussians(gaussians: readonly Gaussians[], eta: number, time: number): readonly Gaussians[] {
    if (gaussians.length === 0 || time === 0 || gaussians[0].isFrozen) return gaussians;
    const { shrink, noiseTime, step } = linearSteps(this.mdp.beta, eta, time);
    return gaussians.map(({ coordinates, mean, variance }) => ({
      coordinates,
      mean: shrink * mean,
      variance: shrink * shrink * variance + (noiseTime / step) * this.noiseVariance(step),
    }));
  }
}
