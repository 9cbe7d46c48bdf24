import { largest, smallest } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import { groupByState, type Partition, totalByState } from '../../problem/blocks.js';
import { usedCoordinates, type Mdp } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { accuracyOf } from '../../engine/accuracy.js';
import { longest, pushOf, steepest } from '../../engine/grid/field.js';
import { coverBox, type Grid } from '../../engine/grid/grid.js';
import { measured } from '../evaluate.js';
import type { Quantities } from '../scene.js';
import type { PolicyView } from '../views.js';

/** The probes reach this many spreads sqrt(tau/beta) from the origin. */
const REACH = 6;
/** Probes in one spread, by the number of coordinates that a block uses. */
const DENSITY = [1, 6, 1, 0.5];

/** For each block, the same actions at every resolution, so that a largest value over them has no quadrature error. */
const probesOf = memoised((mdp: Mdp) =>
  memoised(({ blocks }: Partition): Grid[] =>
    blocks.map(({ state }) => {
      const used = usedCoordinates(state);
      const coordinates = used.length > 0 ? used : [0];
      const box = coordinates.map(() => ({ lo: -REACH * referenceStd(mdp), hi: REACH * referenceStd(mdp) }));
      const spacings = coordinates.map(() => referenceStd(mdp) / (DENSITY[used.length] ?? 1));
      return coverBox({ mdp, state, coordinates }, box, spacings, { ...accuracyOf({ level: 2 }), offset: 0 });
    }),
  ),
);

const summed = ({ solver }: PolicyView, byBlock: readonly number[]): Float64Array =>
  totalByState(solver().partition, Float64Array.from(byBlock));

/** The drift's Jacobian is block diagonal, so its extremes in a state are those over its blocks. */
export const overBlocks = (
  { solver }: PolicyView,
  extreme: (values: ArrayLike<number>) => number,
  byBlock: readonly ArrayLike<number>[],
): number[] => groupByState(solver().partition, byBlock.map(extreme)).map(extreme);

/** Q + beta |a|^2/2 at the probes, by block. */
const envelopes = memoised(({ mdp, solver, now }: PolicyView) =>
  probesOf(solver().mdp)(solver().partition).map((grid) => {
    const Q = solver().actionValue(grid, now().value).slice();
    for (const a of grid.points) for (let i = 0; i < a.length; i++) Q[i] += (mdp.beta / 2) * a[i] ** 2;
    return Q;
  }),
);

/** The drift b and the push b + beta a at the probes, by block. */
export const fields = memoised(({ solver, now }: PolicyView) =>
  probesOf(solver().mdp)(solver().partition).map((grid) => {
    const drift = solver().drift(grid, now().value);
    return { grid, drift, push: pushOf(drift, grid) };
  }),
);

/** For Q's derivative of some order: V's floor, and the round-off of adding and removing the penalty. */
export function floorOf({ mdp, solver, now }: PolicyView, order: number): number {
  const floor =
    solver().errorFloor(now().value) + 8 * Number.EPSILON * solver().partition.widest * mdp.tau * REACH ** 2;
  return floor * (DENSITY[1] / referenceStd(mdp)) ** order;
}

export const PROBED = `on a fixed grid of actions out to ${REACH} sqrt(tau/beta)`;

/** Extremes over actions. Each is a sample, so it can refute a bound and never exceeds a true one. */
export const EXTREME_NAMES: Quantities<PolicyView> = {
  Q_low: {
    meaning: `the least Q + beta |a|^2/2, ${PROBED}`,
    read: (view) => measured(summed(view, envelopes(view).map(smallest)), floorOf(view, 0)),
  },
  Q_high: {
    meaning: `the largest Q + beta |a|^2/2, ${PROBED}`,
    read: (view) => measured(summed(view, envelopes(view).map(largest)), floorOf(view, 0)),
  },
  push: {
    meaning: `the largest |b + beta a|, ${PROBED}`,
    read: (view) =>
      measured(
        summed(
          view,
          fields(view).map(({ push }) => longest(push) ** 2),
        ).map(Math.sqrt),
        floorOf(view, 1),
      ),
  },
  push_slope: {
    meaning: `the largest difference quotient of b + beta a, ${PROBED}`,
    read: (view) =>
      measured(
        overBlocks(
          view,
          largest,
          fields(view).map(({ push, grid }) => steepest(push, grid)),
        ),
        floorOf(view, 2),
      ),
  },
  drift_slope: {
    meaning: `the largest difference quotient of the drift, ${PROBED}`,
    read: (view) =>
      measured(
        overBlocks(
          view,
          largest,
          fields(view).map(({ drift, grid }) => steepest(drift, grid)),
        ),
        floorOf(view, 2),
      ),
  },
};
