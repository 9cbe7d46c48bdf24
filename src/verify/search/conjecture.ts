import type { Case } from '../../generate/case.js';
import type { Statement } from '../files/conjecture.js';
import { isTight } from './climb.js';
import { Explorer, type ExploreOptions } from './explorer.js';
import { guidesFor } from './guides.js';
import { Search, type Round } from './search.js';
import { largestCases, simplestCases, sourcesFor } from './sources.js';
import { ENOUGH } from '../verdict.js';

export interface ConjectureSearchOptions extends Pick<ExploreOptions, 'deadline' | 'signal'> {
  readonly seed: number;
  /** In the units of `Budget`. */
  readonly work: number;
  /** Earlier failures, which are tried first. */
  readonly stored: readonly Case[];
}

const [ENUMERATION_WORK, FOLLOWING_WORK] = [150, 500];

/** Cheap cases come first: the most work on one grows from round to round. */
const round = (index: number): Round => ({
  drawing: 100,
  climbing: 600,
  caseWork: Math.min(200, 8 * 1.4 ** index),
});

/**
 * The search for a case that refutes a conjecture, ready to run. Stored failures and the simplest problems, small and large, have been
 * tried. Only the deadline depends on the machine.
 */
export function searchConjecture(
  { claim, limits }: Statement,
  { seed, work, stored, ...stop }: ConjectureSearchOptions,
): Search {
  const guides = guidesFor(claim);
  const explorer = new Explorer(guides[0], { limits, ...stop });
  const search = new Search(explorer, {
    seed,
    work,
    guides,
    round,
    sources: sourcesFor(explorer),
    rivals: 1,
    decisive: 2 * ENOUGH,
    following: FOLLOWING_WORK,
    avoid: isTight,
  });
  search.tryAll(stored, 'stored');
  search.tryAll(simplestCases(explorer), 'enumerated', ENUMERATION_WORK);
  if (search.best) search.followFrom(search.best, guides[0]);
  search.tryAll(largestCases(explorer), 'enumerated');
  return search;
}
