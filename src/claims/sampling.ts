// Where along a run or the flow a case is judged. The choice is the same at every resolution.
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import { partitionOf } from '../problem/blocks.js';
import { usedCoordinates } from '../problem/mdp.js';
import type { CompiledAlgorithm } from '../problem/compile-algorithm.js';
import type { Context } from './scene.js';

const ALL_SAMPLED = 6;
/** A dense look keeps a policy for each snapshot: at most this many, with about this many nodes in all. */
const DENSE = { snapshots: 1000, nodes: 4e6, nodesPerAxis: 50 };
/** Past the steps that a dense look takes in one by one, it has up to this many equal parts. */
const PARTS = 32;

function affordable({ mdp }: Context): number {
  const nodes = partitionOf(mdp).blocks.reduce(
    (total, { state }) => total + DENSE.nodesPerAxis ** usedCoordinates(state).length,
    0,
  );
  return Math.max(ALL_SAMPLED, Math.min(DENSE.snapshots, Math.floor(DENSE.nodes / nodes)));
}

const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, k) => k);

/** Equal parts, the first of which is halved again and again. */
function denseShares(context: Context): number[] {
  const parts = Math.min(PARTS, Math.ceil(affordable(context) / 3));
  const halvings = upTo(Math.floor(parts / 2)).toReversed();
  return [
    0,
    ...halvings.map((j) => 2 ** -(j + 1) / parts),
    ...upTo(parts)
      .slice(1)
      .map((part) => part / parts),
  ];
}

/**
 * The first steps, where discrete effects are strongest, and then a ladder up to the last. A dense look also takes
 * the step before each rung, since a run may alternate.
 */
export function sampledSteps(last: Wide, context: Context): readonly Wide[] {
  if (context.samples) return context.samples;
  const all = context.dense ? affordable(context) : ALL_SAMPLED;
  if (wide.compare(last, all) <= 0) return upTo(wide.toNumber(last));
  const rungs = (context.dense ? denseShares(context) : [1 / 64, 1 / 16, 1 / 4, 1 / 2, 1]).map((share) =>
    wide.round(wide.mul(share, last)),
  );
  const ladder = context.dense ? rungs.flatMap((k) => [wide.sub(k, 1), k]) : rungs;
  return ladder.reduce<Wide[]>(
    (steps, k) => (wide.compare(k, steps[steps.length - 1]) > 0 ? [...steps, k] : steps),
    upTo(context.dense ? all : 2),
  );
}

/** The same, with the steps at which an algorithm does something that it does not do at the others. */
export function sampledStepsOf(
  { sizes, every = 1 }: CompiledAlgorithm,
  last: number,
  context: Context,
): number[] {
  const usual = sampledSteps(last, context).map(wide.toNumber);
  if (context.samples) return usual;
  const refreshes = [every, last - (last % every)].flatMap((k) => [k - 1, k]);
  const special = [...sizes.landmarks(last), ...(every > 1 ? refreshes : [])].filter(
    (k) => k >= 0 && k <= last,
  );
  return [...new Set([...usual, ...special])].sort((j, k) => j - k);
}

export function sampledTimes(end: number, context: Context): number[] {
  if (context.samples) return context.samples.map(wide.toNumber);
  return [...new Set((context.dense ? denseShares(context) : [0, 1 / 4, 1]).map((share) => share * end))];
}
