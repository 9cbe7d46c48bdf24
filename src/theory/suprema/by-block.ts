/** A reward that is a sum over independent blocks has its suprema where each block has its own. */
import { memoised } from '../../base/lazy.js';
import { max, point, sum, type Interval } from '../../formula/intervals/interval.js';
import { partitionOf } from '../../problem/blocks.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Input } from '../setting.js';
import type { RewardQuantity } from './enclosure.js';
import { norm } from './norms.js';
import { type Quantity, Suprema } from './suprema.js';

/** The MDP with a state for each block. One of its quantities is unbounded just if the original's is. */
export function blockwise(mdp: Mdp): Mdp {
  return { ...mdp, states: partitionOf(mdp).blocks.map(({ state }) => state) };
}

/** Its suprema. The screen and the inputs both ask for them. */
export const blockwiseSuprema = memoised((mdp: Mdp): Suprema => new Suprema(blockwise(mdp)));

/** A state's bound from those of its blocks. The Hessian is block diagonal. */
const COMBINED: Record<RewardQuantity, (bounds: Interval[]) => Interval> = {
  r: sum,
  minus_r: sum,
  G_r: norm,
  L_r: (bounds) => bounds.reduce(max),
};

const eachBlock = memoised((mdp: Mdp): Suprema[] =>
  blockwise(mdp).states.map((state) => new Suprema({ ...mdp, states: [state] })),
);

/**
 * The suprema of a problem. `bound` finds one over some blocks, with a `share` of the effort for the whole.
 * The result is as well founded as the weakest of them.
 */
export function supremaOf(
  mdp: Mdp,
  bound: (suprema: Suprema, quantity: Quantity, share: number) => Input,
): (quantity: Quantity) => Input {
  const { byState, widest } = partitionOf(mdp);
  return (quantity) => {
    if (widest === 1 || !(quantity in COMBINED)) return bound(blockwiseSuprema(mdp), quantity, 1);
    const parts = eachBlock(mdp).map((suprema, _, all) => bound(suprema, quantity, 1 / all.length));
    const totals = byState.map((own) =>
      COMBINED[quantity as RewardQuantity](
        own.flatMap(({ index, copies }) => copies.map(() => point(parts[index].value))),
      ),
    );
    return {
      value: parts.some(({ value }) => value === Infinity) ? Infinity : totals.reduce(max).hi,
      source: parts.every(({ source }) => source === 'proved') ? 'proved' : 'estimated',
    };
  };
}
