/** Wrong versions of update (16). */
import { addScaled, scale, sum } from '../../base/arrays.js';
import { CriticSolver } from '../../engine/algorithm/solver.js';
import { boxOf, coverBox, widen, type Grid } from '../../engine/grid/grid.js';
import { Law, type Values } from '../../engine/law.js';
import { Solver } from '../../engine/solver.js';
import type { Move, Smooth } from '../../engine/move.js';
import { reachOf } from '../../engine/step/transport.js';
import type { WrongSolver } from './wrong-solver.js';
import { withDiagonalNoise } from './diagonal.js';

function withVariance(variance: (tau: number, eta: number) => number): typeof Solver {
  return class extends Solver {
    override noiseVariance(eta: number): number {
      return variance(this.mdp.tau, eta);
    }
  };
}

/** The step follows a changed drift. What the claims measure of Q stays right. */
function withDrift(change: (b: Float64Array, a: Float64Array, beta: number) => Float64Array): typeof Solver {
  return class extends Solver {
    override moveOn(grid: Grid, V: Values, eta: number, smooth?: Smooth): Move {
      const move = super.moveOn(grid, V, eta, smooth);
      return { ...move, drift: move.drift.map((b, c) => change(b.slice(), grid.points[c], this.mdp.beta)) };
    }
  };
}

class RewardGradientOnly extends Solver {
  override drift({ penalised }: Grid): readonly Float64Array[] {
    return penalised.gradient;
  }
}

class DriftAfterNoise extends Solver {
  override stepOnto(law: Law, V: Values, eta: number, target: Grid, smooth?: Smooth): Law | undefined {
    const { accuracy } = this;
    const noise = { ...this.moveOn(law.grid, V, eta, smooth), eta: 0 };
    const spacings = law.grid.axes.map(({ spacing }) => spacing);
    const box = smooth ? boxOf(target) : widen(reachOf(law, noise, accuracy), 0.1);
    const between = smooth ? target : coverBox(law.grid, box, spacings, accuracy);
    this.charge(between);
    const noised = this.transport.apply(law, noise, between);
    const push = { ...this.moveOn(between, V, eta, smooth), variance: 0 };
    const mass = noised && this.transport.apply(new Law(between, noised, []), push, target);
    return mass && new Law(target, mass, []);
  }
}

class SharedNoise extends Solver {
  override stepOnto(law: Law, V: Values, eta: number, target: Grid, smooth?: Smooth): Law | undefined {
    if (target.axes.length < 2) return super.stepOnto(law, V, eta, target, smooth);
    const move = this.moveOn(law.grid, V, eta, smooth);
    this.charge(target);
    const pushed = this.transport.apply(law, { ...move, variance: 0 }, target);
    const mass = pushed && withDiagonalNoise(pushed, target.axes, move.variance);
    return mass && 1 - sum(mass) < this.accuracy.tail ? new Law(target, mass, []) : undefined;
  }
}

export const STEP_MUTANTS: readonly WrongSolver[] = [
  {
    id: 'noise-variance-as-std',
    title: 'The variance 2 tau eta is used as the standard deviation',
    Solver: withVariance((tau, eta) => (2 * tau * eta) ** 2),
  },
  {
    id: 'noise-linear-in-eta',
    title: 'The noise is proportional to eta, not to its root',
    Solver: withVariance((tau, eta) => 2 * tau * eta ** 2),
  },
  {
    id: 'noise-lost-factor',
    title: 'The factor 2 is lost from the noise',
    Solver: withVariance((tau, eta) => tau * eta),
  },
  {
    id: 'noise-no-temperature',
    title: 'The temperature is missing from the noise',
    Solver: withVariance((_, eta) => 2 * eta),
  },
  { id: 'noise-shared', title: 'One draw serves all coordinates', Solver: SharedNoise, pointwise: true },
  {
    id: 'drift-after-noise',
    title: 'The drift is taken after the noise is added',
    Solver: DriftAfterNoise,
    pointwise: true,
  },
  { id: 'drift-flipped', title: 'The drift has the wrong sign', Solver: withDrift((b) => scale(b, -1)) },
  {
    id: 'drift-no-penalty',
    title: 'The penalty is missing from the drift',
    Solver: withDrift((b, a, beta) => addScaled(b, beta, a)),
  },
  {
    id: 'drift-clipped',
    title: 'Gradients are clipped to [-1, 1]',
    Solver: withDrift((b) => b.map((slope) => Math.max(-1, Math.min(1, slope)))),
  },
  {
    id: 'drift-no-transitions',
    title: 'The transition term is missing from the drift',
    Solver: RewardGradientOnly,
  },
  {
    id: 'stale-critic',
    title: 'The critic keeps the value of pi_0',
    Solver: CriticSolver,
    critic: { every: Infinity },
  },
];
