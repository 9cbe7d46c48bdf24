import { largest } from '../../base/arrays.js';
import { isBounded } from '../../formula/intervals/interval.js';
import type { StepSizes } from '../../problem/step-sizes.js';
import type { Bellman } from '../bellman.js';
import { modelOf } from '../grid/grid.js';
import { boundsOver, curvatureBound } from '../tails/bounds.js';
import { Tails } from '../tails/tails.js';

/** The most by which the drift grows with the distance, far from the origin. */
function stiffnessOf({ mdp, sites }: Bellman): number {
  const curvatures = sites.map((site) =>
    site.coordinates.length === 0 || boundsOver(site, 0).push.every(isBounded)
      ? 0
      : curvatureBound(modelOf(site)),
  );
  return mdp.beta + largest(curvatures);
}

/**
 * What the Langevin steps of a schedule have done to the tails: as much as that many steps of the largest size would. A
 * schedule may begin with steps that overshoot, h = eta stiffness > 1, which would not stay bounded if they were kept up.
 * Each of those takes a distance x, in units of the spread under smaller steps, to at most (h - 1) x + h.
 */
export class Spreading {
  private constructor(
    private readonly solver: Bellman,
    /** The largest size that does not overshoot. */
    private readonly stable: number,
    private readonly steps = 0,
    private readonly eta = 0,
    readonly distance = 1,
  ) {}

  /** Before any step. Constant steps are kept up, so their tails are followed at their own size. */
  static start(solver: Bellman, { isConstant }: StepSizes): Spreading {
    const stiffness = isConstant ? Infinity : stiffnessOf(solver);
    return new Spreading(solver, stiffness < Infinity ? 1 / stiffness : Infinity);
  }

  after(size: number): Spreading {
    const { solver, stable, steps, eta, distance } = this;
    const h = size / stable;
    const farther = h > 1 ? Math.max(distance, (h - 1) * distance + h) : distance;
    return new Spreading(solver, stable, steps + 1, Math.max(eta, Math.min(size, stable)), farther);
  }

  /** Q grows as the square of the distance. */
  tails(): Tails {
    const tails = new Tails(this.solver, this.eta, undefined, this.distance ** 2);
    tails.advance(this.steps * this.eta);
    return tails;
  }
}
