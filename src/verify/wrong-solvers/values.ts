/** Wrong versions of policy evaluation and of the soft Bellman operators. */
import { scale } from '../../base/arrays.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Grid } from '../../engine/grid/grid.js';
import { logSumExp, type Law, type Policy, type Values } from '../../engine/law.js';
import { Solver } from '../../engine/solver.js';
import type { WrongSolver } from './wrong-solver.js';

function withEntropyWeight(weight: (mdp: Mdp) => number): typeof Solver {
  return class extends Solver {
    override regularisedReward(law: Law): number {
      return super.regularisedReward(law) + (weight(this.mdp) - this.mdp.tau) * this.entropy(law);
    }
  };
}

/** Q, and so its gradient, gives the next state's value another weight than gamma. */
function withDiscountInQ(discount: (gamma: number) => number): typeof Solver {
  const reweighted = ({ gamma }: Mdp, V: Values): Values => scale(V.slice(), discount(gamma) / gamma);
  return class extends Solver {
    override actionValue(grid: Grid, V: Values): Float64Array {
      return super.actionValue(grid, reweighted(this.mdp, V));
    }

    override drift(grid: Grid, V: Values): readonly Float64Array[] {
      return super.drift(grid, reweighted(this.mdp, V));
    }
  };
}

class NoPenalty extends Solver {
  override regularisedReward(law: Law): number {
    return super.regularisedReward(law) + (this.mdp.beta / 2) * this.secondMoment(law);
  }
}

function withOffset(offset: number): typeof Solver {
  return class extends Solver {
    override evaluate(policy: Policy, guess?: Values): Values {
      return super.evaluate(policy, guess).map((value) => value + offset);
    }
  };
}

class UndiscountedBackup extends Solver {
  override applyTpi(policy: Policy, V: Values): Values {
    return super.applyTpi(policy, scale(V.slice(), 1 / this.mdp.gamma));
  }
}

class SoftMaximumAtUnitTemperature extends Solver {
  override softMaximum(Q: Float64Array, grid: Grid): number {
    return logSumExp(Q) + this.logCell(grid);
  }
}

class GibbsAtUnitTemperature extends Solver {
  override gibbsLogDensity(grid: Grid, V: Values): Float64Array {
    return this.actionValue(grid, V);
  }
}

export const VALUE_MUTANTS: readonly WrongSolver[] = [
  {
    id: 'entropy-omitted',
    title: 'The entropy is left out of evaluation',
    Solver: withEntropyWeight(() => 0),
  },
  {
    id: 'entropy-unweighted',
    title: 'The entropy has weight 1, not tau',
    Solver: withEntropyWeight(() => 1),
  },
  {
    id: 'entropy-averaged',
    title: 'The entropy is averaged over the coordinates, not summed',
    Solver: withEntropyWeight(({ tau, d }) => tau / d),
  },
  { id: 'value-no-penalty', title: 'The penalty is left out of evaluation', Solver: NoPenalty },
  { id: 'value-too-high', title: 'V is off by +0.1', Solver: withOffset(0.1) },
  { id: 'value-too-low', title: 'V is off by -0.1', Solver: withOffset(-0.1) },
  { id: 'backup-no-gamma', title: 'gamma is missing from T^pi', Solver: UndiscountedBackup },
  { id: 'q-no-gamma', title: 'gamma is missing from Q', Solver: withDiscountInQ(() => 1) },
  {
    id: 'q-value-as-cost',
    title: "Q subtracts the next state's value, as if it were a cost",
    Solver: withDiscountInQ((gamma) => -gamma),
  },
  {
    id: 'soft-maximum-no-temperature',
    title: 'The temperature is missing from the soft maximum',
    Solver: SoftMaximumAtUnitTemperature,
  },
  {
    id: 'gibbs-no-temperature',
    title: 'The temperature is missing from the Gibbs law',
    Solver: GibbsAtUnitTemperature,
  },
];
