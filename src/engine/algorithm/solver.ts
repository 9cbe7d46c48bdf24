import { addScaled } from '../../base/arrays.js';
import { lazy, memoised } from '../../base/lazy.js';
import { type Samples, tabulate } from '../../formula/tabulate.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Resolution } from '../accuracy.js';
import { assertFinite, type Grid } from '../grid/grid.js';
import type { Policy, Values } from '../law.js';
import { meanSquareOf } from '../moments.js';
import type { Move, Smooth } from '../move.js';
import { Solver } from '../solver.js';

const errorOn = memoised((grid: Grid): Samples | undefined => {
  const { state, coordinates, points } = grid;
  if (!state.criticError) return undefined;
  const [error] = tabulate([state.criticError], coordinates, points);
  assertFinite(grid, "the critic's error", [error.value, ...error.gradient]);
  return error;
});

/** The solver whose steps follow Q^: (8) at a critic V^, plus the critic's error. Its values and Gibbs laws stay true. */
export class CriticSolver extends Solver {
  private readonly firstCritic = lazy(() => {
    const policy = this.initialPolicy();
    return this.refresh(policy, () => this.evaluate(policy), new Float64Array(this.mdp.states.length));
  });

  constructor(mdp: Mdp, resolution: Resolution) {
    super(resolution.critic?.withError?.(mdp) ?? mdp, resolution);
  }

  /** The next V^, from a policy, its value and the last V^. */
  refresh(policy: Policy, value: () => Values, last: Values): Values {
    const { backups } = this.resolution.critic ?? {};
    if (backups === undefined) return value();
    let V = last;
    for (let n = 0; n < backups; n++) {
      for (const { grid } of policy) this.charge(grid, 1 / 4);
      V = this.applyTpi(policy, V);
    }
    return V;
  }

  /** Q^ at the nodes. */
  criticsValue(grid: Grid, V: Values): Float64Array {
    const [Q, error] = [this.actionValue(grid, V), errorOn(grid)];
    return error ? addScaled(Q.slice(), 1, error.value) : Q;
  }

  /** b^ = grad Q^ at the nodes. */
  criticsDrift(grid: Grid, V: Values): readonly Float64Array[] {
    const [drift, error] = [this.drift(grid, V), errorOn(grid)];
    return error ? drift.map((b, axis) => addScaled(b.slice(), 1, error.gradient[axis])) : drift;
  }

  /** A critic that is never refreshed gives one drift for all time, so it serves skips and the flow too. */
  override moveOn(grid: Grid, V: Values, eta: number, smooth?: Smooth): Move {
    const drift = this.criticsDrift(
      grid,
      this.resolution.critic?.every === Infinity ? this.firstCritic() : V,
    );
    return { drift, eta, variance: this.noiseVariance(eta), smooth };
  }

  /** E |b^ - b|^2 in each state. The drift is linear in V, so the difference is taken before any rounding. */
  driftError(policy: Policy, V: Values, critic: Values): Values {
    const miss = addScaled(critic.slice(), -1, V);
    return this.perState(policy, ({ grid, mass }) => {
      const error = errorOn(grid)?.gradient ?? grid.axes.map(() => new Float64Array(grid.size));
      const { transitions } = grid;
      return meanSquareOf(
        mass,
        transitions.steered
          ? error.map((slope, axis) => transitions.slope(miss, this.mdp.gamma, slope, axis))
          : error,
      );
    });
  }
}
