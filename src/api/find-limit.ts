import { supDistance, supNorm } from '../base/arrays.js';
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Mdp } from '../problem/mdp.js';
import { AGREEMENT, limitTolerance, ROUND_OFF } from '../engine/error-model.js';
import { limitOf } from '../engine/limit/limit.js';
import { refineUntilAgreed } from '../engine/refine.js';
import { Solver } from '../engine/solver.js';
import { summarise } from '../engine/summary.js';
import { limitTails, Tails } from '../engine/tails/tails.js';
import { type Agreed, toleranceFor } from './findings.js';

/** The limit as k tends to infinity, on grids that are refined until two of them agree. */
export function findLimit(mdp: Mdp, eta: Wide): Agreed {
  if (wide.toNumber(eta) * mdp.beta < 2)
    Tails.after(new Solver(mdp, { level: 0 }), eta, Infinity).assertBounded();
  const limitAt = (level: number): ReturnType<typeof limitOf> & { solver: Solver; gap: Wide } => {
    const solver = new Solver(mdp, { level });
    const limit = limitOf(solver, eta);
    return { ...limit, solver, gap: wide.max(...limit.gaps) };
  };
  type Found = ReturnType<typeof limitAt>;
  const relative = (coarse: Found, { gaps, gap }: Found): number =>
    supNorm(gaps.map((W, s) => wide.toNumber(wide.div(wide.sub(W, coarse.gaps[s]), gap))));
  const optimumDistance = (coarse: Found, fine: Found): number =>
    supDistance(coarse.solver.optimalValue(), fine.solver.optimalValue());
  // The round-off in V* tilts pi* by its ratio to tau. No finer level removes that.
  const tilt = ({ solver }: Found): number => (ROUND_OFF * supNorm(solver.optimalValue())) / mdp.tau;
  const { coarse, fine } = refineUntilAgreed(limitAt, (coarse, fine) =>
    Math.max(
      relative(coarse, fine) / (AGREEMENT.limit + tilt(fine)),
      optimumDistance(coarse, fine) / toleranceFor(fine.solver, fine.solver.optimalValue()),
    ),
  );
  const { solver, gaps, gap, blend } = fine;
  const optimum = solver.optimalValue();
  const tails = limitTails(solver, eta);
  const gapError = wide.add(
    wide.mul(gap, relative(coarse, fine) + limitTolerance(solver.accuracy) + tilt(fine)),
    tails.overshoot,
  );
  return {
    levels: [coarse, fine].map((run) => run.solver.resolution.level),
    optimalValue: [...optimum],
    value: gaps.map((W, s) => optimum[s] - wide.toNumber(W)),
    gap: wide.toJson(gap),
    E_limit: wide.toJson(gap),
    error:
      optimumDistance(coarse, fine) +
      solver.errorFloorWith(optimum) +
      tails.error() +
      wide.toNumber(gapError),
    gapError: wide.toJson(gapError),
    ...summarise(solver, blend),
    trace: [],
    densities: [],
  };
}
