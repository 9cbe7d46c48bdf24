import type { Claim } from '../../claims/claim.js';
import type { Dice } from '../../generate/dice.js';
import { along, between, drawDirection, drawLeap, type Direction } from '../../generate/draft/perturb.js';
import { fromDraft, toDraft, type Draft } from '../../generate/draft/draft.js';
import { knobsOf } from '../../generate/draft/knobs.js';
import type { Explorer, Candidate } from './explorer.js';

/** Refuted cases stand highest, then those that meet the hypotheses, then those that nearly do. */
export function heightOf({
  outcome: { verdict, closest, shortfall },
}: Candidate): [tier: number, score: number] {
  if (closest && verdict !== 'undecided') return [verdict === 'refuted' ? 3 : 2, closest.ratio];
  return shortfall ? [1, -shortfall.ratio] : [0, 0];
}

/** Sorts the most promising candidates first. */
export function byPromise(a: Candidate, b: Candidate): number {
  const [[tierA, scoreA], [tierB, scoreB]] = [heightOf(a), heightOf(b)];
  return tierB - tierA || Math.sign(scoreB - scoreA);
}

export const isRefuted = (candidate: Candidate): boolean => candidate.outcome.verdict === 'refuted';

const TIGHT = 1e-4;

/** Whether a claim holds with next to no room. A search that is after a refutation finds no way on from there. */
export function isTight({ outcome: { verdict, closest } }: Candidate): boolean {
  return verdict === 'held' && closest !== undefined && closest.ratio > 1 - TIGHT;
}

export interface Climb {
  readonly dice: Dice;
  /** In the units of `Budget`: about a millisecond each. */
  readonly work: number;
  /** Stop after this many moves for each knob, if the work lasts that long. */
  readonly trials?: number;
  /** The claim whose ratio is climbed, if it is not the explorer's own: the same with another allowance. */
  readonly guide?: Claim;
  /** Default: a refutation. */
  readonly until?: (candidate: Candidate) => boolean;
  /** Cases not to move to. */
  readonly avoid?: (candidate: Candidate) => boolean;
  /** Change numbers only. */
  readonly keepStructure?: boolean;
}

const LEAP_CHANCE = 0.25;
const TREND_CHANCE = 0.15;
const TRAIL_LENGTH = 12;
const LONGEST_STEP = 2;
/** A climb ends after this many fruitless trials for each knob. */
const PATIENCE = 25;
/** Gains in the ratio below this are taken, but renew neither patience nor momentum. */
const NEGLIGIBLE = 1e-5;

/**
 * Hill climbing on the share of its allowance that a claim uses or, until its hypotheses are met, toward those.
 * A move that gains is repeated at twice the length, and the trend of the last few gains is itself a move, which
 * follows curved ridges. Every case meets the paper's assumptions, and every gain is judged in full.
 */
export function climb(explorer: Explorer, start: Candidate, plan: Climb): Candidate {
  const { dice, guide, until = isRefuted } = plan;
  const hasWork = explorer.allot(plan.work);
  let best = start;
  const trail = [toDraft(start.drawn)];
  let momentum: Direction | undefined;

  function nextDirection(draft: Draft): Direction | undefined {
    if (momentum) return momentum;
    if (!plan.keepStructure && dice.chance(LEAP_CHANCE)) return undefined;
    const trend = trail.length > 2 && dice.chance(TREND_CHANCE) && between(dice.pick(trail.slice(2)), draft);
    return trend || drawDirection(dice, knobsOf(draft).length);
  }

  /** An equal height counts after a leap, so that what plays no part is cut away. */
  function gainAt(draft: Draft, least: number): Candidate | undefined {
    const drawn = fromDraft(draft);
    const coarse = explorer.screen(drawn, guide);
    if (-byPromise(coarse, best) < least || plan.avoid?.(coarse)) return undefined;
    const candidate = explorer.check(drawn, guide);
    return -byPromise(candidate, best) < least ? undefined : candidate;
  }

  const knobs = knobsOf(trail[0]).length;
  let movesLeft = (plan.trials ?? Infinity) * knobs;
  for (let idle = 0; idle < PATIENCE * knobs && movesLeft-- > 0 && hasWork() && !until(best); idle++) {
    const [draft] = trail;
    const direction = nextDirection(draft);
    const changed = direction ? along(draft, explorer.ranges, direction) : drawLeap(dice, draft);
    const admitted = explorer.admit(changed);
    const gain = admitted && gainAt(admitted, direction ? 1 : 0);
    momentum = undefined;
    if (!gain) continue;
    const [[tierBefore, before], [tier, score]] = [heightOf(best), heightOf(gain)];
    if (tier > tierBefore || score - before > NEGLIGIBLE * Math.abs(score)) {
      idle = 0;
      momentum = direction?.map((step) => Math.max(-LONGEST_STEP, Math.min(2 * step, LONGEST_STEP)));
    }
    best = gain;
    trail.unshift(admitted);
    trail.splice(TRAIL_LENGTH);
  }
  return best;
}

/** A leg of a pursuit, in moves for each knob, and the share of the remaining distance that it must cover. */
const [LEG_TRIALS, LEG_GAIN] = [6, 0.07];

/** Climbs for as long as that brings a refutation markedly nearer. */
export function pursue(explorer: Explorer, start: Candidate, plan: Climb): Candidate {
  const end = explorer.meter.work + plan.work;
  for (let best = start; ;) {
    const [tierBefore, before] = heightOf(best);
    best = climb(explorer, best, {
      ...plan,
      trials: LEG_TRIALS,
      work: end - explorer.meter.work,
    });
    const [tier, score] = heightOf(best);
    const distance = tier === 1 ? -score - 1 : Math.min(1 - score, Math.abs(score));
    const isPromising = tier > tierBefore || score - before > LEG_GAIN * Math.max(distance, 10 * TIGHT);
    if ((plan.until ?? isRefuted)(best) || !isPromising) return best;
  }
}
