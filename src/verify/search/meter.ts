import { Budget } from '../../engine/budget.js';
import { fastSolver, type SolverFactory } from '../trial.js';

/** What it costs to set up a case, a solver, each further state, and a state's grids. */
const [CASE_WORK, SOLVER_WORK, STATE_WORK, GRID_WORK] = [0.3, 0.2, 0.1, 0.6];

/** What each further block adds to that, even if it is a copy of another. */
const COPY_WORK = 0.02;

export const DEFAULT_CASE_WORK = 80;

/** Adds up the work of a search's cases, and gives each a `Budget` of its own. */
export class Meter {
  private readonly total = new Budget(Infinity);

  constructor(
    private readonly build: SolverFactory = fastSolver,
    public caseWork = DEFAULT_CASE_WORK,
  ) {}

  get work(): number {
    return this.total.spent;
  }

  add(work: number): void {
    this.total.spend(work);
  }

  /** Solvers for one more case. Each gives up, with an UnresolvedError, once it has done `caseWork`. */
  next(): SolverFactory {
    this.add(CASE_WORK);
    return (mdp, resolution) => {
      const budget = new Budget(this.caseWork * (1 + resolution.level), this.total);
      const solver = this.build(mdp, { ...resolution, budget });
      const grids = solver.sites.filter(({ coordinates }) => coordinates.length > 0).length;
      this.add(SOLVER_WORK + STATE_WORK * (mdp.states.length - 1) * (1 + mdp.d / 100) + GRID_WORK * grids);
      this.add(COPY_WORK * (solver.partition.widest - 1));
      return solver;
    };
  }
}
