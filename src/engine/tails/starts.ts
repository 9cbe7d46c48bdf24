import type { Partition } from '../../problem/blocks.js';
import type { State } from '../../problem/mdp.js';
import { type Accuracy, tailReach } from '../accuracy.js';
import { startsAsPrevious } from '../grid/family.js';
import { boxOf, type Site } from '../grid/grid.js';
import type { Law } from '../law.js';
import { mixtureStart } from '../mixture.js';
import type { Start } from './tail-error.js';

interface Blocks {
  readonly sites: readonly Site[];
  readonly partition: Partition;
  readonly accuracy: Accuracy;
}

/**
 * Some first laws, by block, as mixtures. Like states that start alike have one between them. `optimal` gives pi*;
 * without it, the blocks that start there are left out.
 */
export function startsOf(
  blocks: Blocks,
  inits: readonly State['init'][],
  optimal?: (block: number) => Law,
): Start[] {
  const { sites, partition, accuracy } = blocks;
  const starts: Start[] = [];
  inits.forEach((init, block) => {
    if (init !== 'optimal') {
      if (!startsAsPrevious(sites, partition, inits, block)) starts.push(mixtureStart(sites[block], init));
    } else if (optimal) starts.push(gaussianFilling(sites[block], optimal(block), accuracy));
  });
  return starts;
}

/** The Gaussian whose tails begin where a law's grid ends. */
function gaussianFilling(site: Site, { grid }: Law, { tail }: Accuracy): Start {
  const box = boxOf(grid);
  const mean = box.map(({ lo, hi }) => (lo + hi) / 2);
  const std = box.map(({ lo, hi }) => (hi - lo) / (2 * tailReach(tail)));
  return { site, parts: [{ weight: 1, isOnGrid: true, mean, std }] };
}
