/** Follows the directions in which a claim gets closer to failing: more states, later times, and so on. */
import type { Claim } from '../../claims/claim.js';
import { allowedSize, GROWTH, largestSize, type Scaling } from '../../generate/draft/scaling.js';
import { toDraft } from '../../generate/draft/draft.js';
import { heightOf, isRefuted } from './climb.js';
import type { Explorer, Candidate } from './explorer.js';

export interface Followed {
  readonly best: Candidate;
  /** What the ratio was still growing with, as a power, where the search could go no further. */
  readonly growsWith?: string;
}

/** A step is taken if it covers this share of the way that is left to 0 or to 1, whichever is nearer. */
const LEAST_GAIN = 0.01;
/** Growth has no end in sight if it is at least of this order, and the order has all but stopped falling. */
const [LEAST_ORDER, STEADY] = [0.2, 0.95];

export function isSteady(orders: readonly number[]): boolean {
  const [earlier, last] = orders.slice(-2);
  return last >= Math.max(LEAST_ORDER, STEADY * earlier);
}

function followOne(
  explorer: Explorer,
  start: Candidate,
  scaling: Scaling,
  guide: Claim,
  hasWork: () => boolean,
): Followed {
  // Each step is made from the first draft, so that a chain stays one chain.
  const draft = toDraft(start.drawn);
  const allowed = allowedSize(scaling, explorer.ranges);
  const orders: number[] = [];
  let [best, size] = [start, scaling.sizeOf(draft)];
  while (size > 0 && size < allowed && hasWork() && !isRefuted(best)) {
    const larger = Math.min(size * scaling.stride, largestSize(scaling, explorer.ranges));
    const drawn = larger > size ? explorer.caseOf(scaling.resized(draft, larger)) : undefined;
    const candidate = drawn && explorer.check(drawn, guide);
    if (!candidate || candidate.outcome.verdict === 'undecided') {
      return { best, ...(isSteady(orders) && { growsWith: scaling.about }) };
    }
    const [[tierBefore, before], [tier, score]] = [heightOf(best), heightOf(candidate)];
    const isGain = score - before > LEAST_GAIN * Math.min(Math.abs(before), Math.abs(1 - Math.abs(before)));
    if (tier < tierBefore || (tier === tierBefore && !isGain)) break;
    orders.push(tierBefore === 2 ? Math.log(score / before) / Math.log(larger / size) : NaN);
    [best, size] = [candidate, larger];
  }
  return { best };
}

/** Takes each direction in turn, for as long as it gains. */
export function follow(explorer: Explorer, start: Candidate, guide: Claim, work: number): Followed {
  const hasWork = explorer.allot(work);
  return GROWTH.reduce<Followed>(
    ({ best, growsWith }, scaling) => ({ growsWith, ...followOne(explorer, best, scaling, guide, hasWork) }),
    { best: start },
  );
}
