import { UnresolvedError } from '../../base/errors.js';
import type { Grid } from '../../wpg/grid/grid.js';
import { referenceSolver, type SolverFactory } from '../trial.js';

/** What it costs to set up a case, a solver and a state's grids, and then to pass over a state and a node. */
const [CASE_WORK, SOLVER_WORK, GRID_WORK] = [0.3, 0.2, 0.6];
const SETUP_WORK = 0.1;
const STATE_WORK = 0.003;
const NODE_WORK = [0, 1.5e-4, 4e-4, 2e-3];
export const DEFAULT_CASE_WORK = 80;

/**
 * Counts the solver's work, in units of about a millisecond. Budgets in these units end a search at the same
 * case on every machine, which a clock would not.
 */
export class Meter {
  work = 0;

  constructor(
    private readonly build: SolverFactory = referenceSolver,
    public caseWork = DEFAULT_CASE_WORK,
  ) {}

  /** Solvers for one more case. Each gives up, with an UnresolvedError, once it has done `caseWork`. */
  next(): SolverFactory {
    this.work += CASE_WORK;
    return (mdp, resolution) => {
      const solver = this.build(mdp, resolution);
      this.work +=
        SOLVER_WORK +
        SETUP_WORK * (mdp.states.length - 1) * (1 + mdp.d / 100) +
        GRID_WORK * solver.sites.filter(({ coordinates }) => coordinates.length > 0).length;
      const allowed = this.caseWork * (1 + resolution.level);
      let spent = 0;
      const count = ({ size, axes }: Grid): void => {
        const work = STATE_WORK + size * NODE_WORK[axes.length];
        this.work += Math.min(work, allowed);
        if ((spent += work) > allowed)
          throw new UnresolvedError('the case needs more work than a search gives one.');
      };
      const [charge, actionValue] = [solver.charge.bind(solver), solver.actionValue.bind(solver)];
      solver.charge = (grid) => {
        count(grid);
        charge(grid);
      };
      solver.actionValue = (grid, V) => {
        count(grid);
        return actionValue(grid, V);
      };
      return solver;
    };
  }
}
