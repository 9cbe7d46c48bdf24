/**
 * Wrong versions of the primitives that the solver and the claims share. The fault is then on both sides of an
 * identity, unless its sides are computed by different routes.
 */
import type { Grid } from '../../engine/grid/grid.js';
import type { Law } from '../../engine/law.js';
import { Solver } from '../../engine/solver.js';
import type { WrongSolver } from './wrong-solver.js';

class WrongEntropy extends Solver {
  override entropy(law: Law): number {
    return 0.7 + 0.5 * super.entropy(law);
  }
}

class WrongSecondMoment extends Solver {
  override secondMoment(law: Law): number {
    return 1.1 * super.secondMoment(law);
  }
}

class WrongCellVolume extends Solver {
  override logCell(grid: Grid): number {
    return super.logCell(grid) + Math.log(1.1);
  }
}

export const PRIMITIVE_MUTANTS: readonly WrongSolver[] = [
  { id: 'entropy-primitive', title: 'Every entropy H is computed as 0.7 + 0.5 H', Solver: WrongEntropy },
  { id: 'moment-primitive', title: 'Every second moment is 10% too large', Solver: WrongSecondMoment },
  { id: 'cell-volume-primitive', title: "A grid cell's volume is 10% too large", Solver: WrongCellVolume },
];
