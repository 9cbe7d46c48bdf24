import { UnresolvedError } from '../../base/errors.js';
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import type { Mdp } from '../../problem/mdp.js';
import { DIVERGED } from '../error-model.js';
import { Tails } from '../tails/tails.js';
import { solverOf } from './run.js';
import { Spreading } from './tails.js';

/** So many steps of one size. */
type Stretch = readonly [size: number, steps: number];

/** Throws an UnresolvedError, before any step is spent on it, for a run that diverges or whose tails have no bound. */
export function assertFollowable(
  mdp: Mdp,
  eta: Wide,
  { k = 0, time }: { k?: Wide; time: Wide },
  algorithm?: CompiledAlgorithm,
): void {
  if (algorithm?.update === 'mirror') return;
  const steps = wide.toNumber(k);
  const sizes = algorithm && Array.from({ length: steps }, (_, j) => algorithm.sizes.at(j));
  assertStable(mdp, sizes?.map((size) => [size, 1]) ?? [[wide.toNumber(eta), steps]]);
  const solver = solverOf(mdp, { level: 0, critic: algorithm });
  const tails =
    algorithm && sizes
      ? sizes
          .reduce((spreading, size) => spreading.after(size), Spreading.start(solver, algorithm.sizes))
          .tails()
      : Tails.after(solver, eta, wide.toNumber(time));
  tails.assertBounded();
}

/** The penalty multiplies the action by 1 - eta beta at each step. */
function assertStable({ beta }: Mdp, stretches: readonly Stretch[]): void {
  let [logGrowth, largest] = [0, 0];
  for (const [size, steps] of stretches) {
    logGrowth = Math.max(0, logGrowth + (steps * Math.log(Math.abs(1 - size * beta)) || 0));
    largest = Math.max(largest, size);
  }
  if (logGrowth <= Math.log(DIVERGED)) return;
  throw new UnresolvedError(
    `the run diverges: at eta * beta = ${wide.format(largest * beta)} a step multiplies the action by about ${wide.format(1 - largest * beta)}. ` +
      `Take eta below 2/beta = ${wide.format(2 / beta)}.`,
  );
}
