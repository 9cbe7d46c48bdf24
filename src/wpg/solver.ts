import { UnresolvedError } from '../base/errors.js';
import { Bellman } from './bellman.js';
import type { Grid } from './grid/grid.js';
import { type Gaussians, Law, type Policy, type Values } from './law.js';
import { stepAndRefit } from './grid/refit.js';
import { linearSteps } from './linear-steps.js';
import type { Smooth } from './step/kernel.js';
import { type Move, transport } from './step/transport.js';

const DEFAULT_BUDGET = 2e11;
/** What a node costs in a step, in kernel taps, by the number of axes. */
const NODE_COST = [100, 60, 250, 2000];

/** Update (16), applied to the policy's density. */
export class Solver extends Bellman {
  private spent = 0;

  /** The variance of the noise that one step adds to each coordinate. */
  noiseVariance(eta: number): number {
    return 2 * this.mdp.tau * eta;
  }

  /** pi_{k+1} from pi_k and its value, on grids fitted to the result. */
  step(policy: Policy, V: Values, eta: number): Policy {
    return policy.map((law) => this.stepLaw(law, V, eta));
  }

  stepLaw(law: Law, V: Values, eta: number): Law {
    const stepper = {
      moveOn: (grid: Grid) => this.moveOn(grid, V, eta),
      apply: (source: Law, target: Grid) => this.stepOnto(source, V, eta, target),
    };
    return stepAndRefit(law, stepper, this.accuracy);
  }

  /** One state's step onto a given grid; undefined if the result does not fit there. */
  stepOnto(law: Law, V: Values, eta: number, target: Grid, smooth?: Smooth): Law | undefined {
    this.charge(law.grid);
    const mass = transport(law, this.moveOn(law.grid, V, eta, smooth), target, this.accuracy);
    return mass && new Law(target, mass, this.stepGaussians(law.gaussians, eta, eta));
  }

  moveOn(grid: Grid, V: Values, eta: number, smooth?: Smooth): Move {
    return { drift: this.drift(grid, V), eta, variance: this.noiseVariance(eta), smooth };
  }

  /** The steps that fill `time`, in closed form, for coordinates whose drift is -beta a. At eta = 0, the flow. */
  stepGaussians(gaussians: readonly Gaussians[], eta: number, time: number): readonly Gaussians[] {
    if (gaussians.length === 0 || time === 0) return gaussians;
    const { shrink, noiseTime, step } = linearSteps(this.mdp.beta, eta, time);
    return gaussians.map(({ coordinates, mean, variance }) => ({
      coordinates,
      mean: shrink * mean,
      variance: shrink * shrink * variance + (noiseTime / step) * this.noiseVariance(step),
    }));
  }

  /** Counts the work of one pass over a grid against the budget. */
  charge({ size, axes }: Grid): void {
    this.spent += size * NODE_COST[axes.length];
    this.requireBudget(1);
  }

  /** Gives up unless the budget covers this multiple of the work so far. */
  requireBudget(multiple: number): void {
    if (multiple * this.spent <= (this.resolution.budget ?? DEFAULT_BUDGET)) return;
    throw new UnresolvedError(
      'the run needs more work than the limit allows, and has not settled. Ask for less time, or for the limit as k tends to infinity.',
    );
  }
}
