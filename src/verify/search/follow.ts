/** Follows the directions in which a claim gets closer to failing: more states, later times, and so on. */
import type { Claim } from '../../claims/claim.js';
import { toDraft } from '../../generate/draft/draft.js';
import { allowedSize, GROWTH, largestSize, type Scaling } from '../../generate/draft/scaling.js';
import { heightOf, isRefuted } from './climb.js';
import type { Candidate, Explorer } from './explorer.js';

/** A step is taken if it covers this share of the way that is left to 0 or to 1, whichever is nearer. */
const LEAST_GAIN = 0.01;
/** Growth has no end in sight if it is at least of this order, and the gain for each doubling has all but stopped falling. */
const [LEAST_ORDER, STEADY] = [0.03, 0.95];

/** A value that was measured at some size. */
export type Measured = readonly [size: number, value: number];

/** The log-log slope between the last two of some measurements, if the last three grow like a logarithm or faster. */
export function steadyOrder(points: readonly Measured[]): number | undefined {
  if (points.length < 3) return undefined;
  const [[x0, y0], [x1, y1], [x2, y2]] = points.slice(-3);
  const [earlier, last] = [(y1 - y0) / Math.log(x1 / x0), (y2 - y1) / Math.log(x2 / x1)];
  const order = Math.log(y2 / y1) / Math.log(x2 / x1);
  return order >= LEAST_ORDER && earlier > 0 && last >= STEADY * earlier ? order : undefined;
}

/** Where one direction ends. It is blocked if the limits of the search or of the numerics ended it. */
function followOne(
  explorer: Explorer,
  start: Candidate,
  scaling: Scaling,
  guide: Claim,
  hasWork: () => boolean,
): { best: Candidate; isBlocked: boolean } {
  // Each step is made from the first draft, so that a chain stays one chain.
  const draft = toDraft(start.drawn);
  let [best, size] = [start, scaling.sizeOf(draft)];
  while (size > 0 && size < allowedSize(scaling, explorer.ranges) && hasWork() && !isRefuted(best)) {
    const larger = Math.min(size * scaling.stride, largestSize(scaling, explorer.ranges));
    const drawn = larger > size ? explorer.caseOf(scaling.resized(draft, larger)) : undefined;
    const candidate = drawn && explorer.check(drawn, guide);
    if (!candidate || candidate.outcome.verdict === 'undecided') return { best, isBlocked: true };
    const [[tierBefore, before], [tier, score]] = [heightOf(best), heightOf(candidate)];
    const isGain = score - before > LEAST_GAIN * Math.min(Math.abs(before), Math.abs(1 - Math.abs(before)));
    if (tier < tierBefore || (tier === tierBefore && !isGain)) break;
    [best, size] = [candidate, larger];
  }
  return { best, isBlocked: false };
}

/** Takes each direction in turn, for as long as it gains. */
export function follow(explorer: Explorer, start: Candidate, guide: Claim, work: number): Candidate {
  const hasWork = explorer.allot(work);
  return GROWTH.reduce((best, scaling) => followOne(explorer, best, scaling, guide, hasWork).best, start);
}

/** Whether the ratio has grown steadily over the last two strides up to a case. */
function isClosingIn(explorer: Explorer, { drawn, outcome }: Candidate, scaling: Scaling): boolean {
  const draft = toDraft(drawn);
  const points = [2, 1].flatMap((strides): Measured[] => {
    const smaller = scaling.resized(draft, scaling.sizeOf(draft) / scaling.stride ** strides);
    const earlier = explorer.caseOf(smaller);
    const closest = earlier && explorer.check(earlier).outcome.closest;
    return closest ? [[scaling.sizeOf(smaller), closest.ratio]] : [];
  });
  return steadyOrder([...points, [scaling.sizeOf(draft), outcome.closest?.ratio ?? NaN]]) !== undefined;
}

/** Follows each direction from a case to its end, and names the first at whose end the claim is still closing in. */
export function followToTheEnd(
  explorer: Explorer,
  start: Candidate,
): { best: Candidate; growsWith?: string } {
  let best = start;
  for (const scaling of GROWTH) {
    const end = followOne(explorer, best, scaling, explorer.claim, () => true);
    best = end.best;
    if (end.isBlocked && isClosingIn(explorer, best, scaling)) return { best, growsWith: scaling.about };
  }
  return { best };
}
