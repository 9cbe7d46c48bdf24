/** Like states (`problem/likeness.ts`) need nearly the same grids, so they share them. */
import { Arena } from '../../base/arena.js';
import { areEqual } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import type { Partition } from '../../problem/blocks.js';
import { likenessesOf } from '../../problem/likeness.js';
import { type Mdp, type State, usedCoordinates } from '../../problem/mdp.js';
import type { Accuracy } from '../accuracy.js';
import {
  type Box,
  boxOf,
  contains,
  coverBox,
  type Family,
  type Grid,
  lentTo,
  type Site,
  siteOn,
  widen,
} from './grid.js';

/** A shared grid is made finer and wider by this share, so that it serves states that ask for a little more. */
const SLACK = 0.02;
/** It serves those for which it has up to this many times the nodes, along each axis, of a grid of their own. */
const TOLERATED_WASTE = 1.1;
const MOST_KEPT = 24;

const likenessesIn = memoised(({ blocks }: Partition) => likenessesOf(blocks.map(({ state }) => state)));

/** The site of each block, with like ones joined in families. Without `closedForms`, idle coordinates are on grids too. */
export function sitesOf(mdp: Mdp, partition: Partition, closedForms: boolean): Site[] {
  const likenesses = likenessesIn(partition);
  const arena = new Arena();
  let family: Family | undefined;
  let used: readonly number[] = [];
  return partition.blocks.map(({ state, coordinates: owned }, block) => {
    const likeness = likenesses[block];
    if (!likeness) {
      family = likenesses[block + 1] && { model: state, grids: [] };
      used = usedCoordinates(state);
    }
    const site = { mdp, state, coordinates: used, family, shift: likeness?.shift ?? 0, arena };
    return siteOn(site, closedForms || state.terminal ? used : owned);
  });
}

/** Whether a block is like the one before it. */
export const followsLike = (sites: readonly Site[], block: number): boolean =>
  sites[block].family !== undefined && sites[block].family === sites[block - 1]?.family;

/** Whether a block is like the one before it, and has the same first law over the same coordinates. */
export function startsAsPrevious(
  sites: readonly Site[],
  { blocks }: Partition,
  inits: readonly State['init'][],
  block: number,
): boolean {
  return (
    followsLike(sites, block) &&
    inits[block] === inits[block - 1] &&
    areEqual(blocks[block].coordinates, blocks[block - 1].coordinates)
  );
}

/** The most by which a site's `shift` is rounded. */
export const shiftRoundingIn = (partition: Partition): number =>
  likenessesIn(partition).reduce(
    (most, own) => (own ? Math.max(most, own.shiftRange.hi - own.shiftRange.lo) : most),
    0,
  );

/** A grid that covers a box, at no more than these spacings. */
export function fittedGrid(site: Site, box: Box, spacings: readonly number[], accuracy: Accuracy): Grid {
  if (!site.family) return coverBox(site, box, spacings, accuracy);
  const { grids } = site.family;
  const known = grids.find((grid) => serves(grid, site, box, spacings));
  if (known) return lentTo(site, known);
  const finer = spacings.map((spacing) => spacing / (1 + SLACK));
  const grid = coverBox(site, widen(box, SLACK / 2), finer, accuracy);
  if (grids.unshift(grid) > MOST_KEPT) grids.pop();
  return grid;
}

function serves(grid: Grid, { coordinates }: Site, box: Box, spacings: readonly number[]): boolean {
  if (!areEqual(grid.coordinates, coordinates)) return false;
  for (let axis = 0; axis < box.length; axis++) {
    const { spacing, count } = grid.axes[axis];
    const needed = (box[axis].hi - box[axis].lo) / spacings[axis] + 2;
    if (spacing > spacings[axis] || count > TOLERATED_WASTE * needed) return false;
  }
  return contains(boxOf(grid), box);
}
