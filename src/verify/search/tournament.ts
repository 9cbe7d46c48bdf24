import type { Claim } from '../../claims/claim.js';
import type { Limits } from '../../generate/case.js';
import { Dice } from '../../generate/dice.js';
import { FAMILY_NAMES } from '../../generate/extremal.js';
import { Explorer, type Probe } from './explorer.js';
import { byPromise, climb, isRefuted } from './climb.js';

export interface TournamentOptions {
  readonly seed: number;
  /** In the units of `Meter`: about a millisecond each. */
  readonly work: number;
  /** A ratio that is close enough. A refutation always ends the search. */
  readonly enough?: number;
}

/** Each extremal family, and small random MDPs. */
const SOURCES: readonly Limits[] = [
  ...FAMILY_NAMES.map((extremal): Limits => ({ extremal })),
  { states: [1, 3], d: [1, 2] },
];

/** Every other draw is one step long: many bounds are tightest at the start, and it costs far less. */
const BRIEF: Limits = { k: [1, 1] };

/** Scales beyond these bring no bound any closer, and make a witness hard to read. */
const LIMITS: Limits = { gamma: [1e-6, 0.999], tau: [1e-3, 1e3], beta: [1e-3, 1e3] };

/** The first tournament's work; each later one has more, and lets one case cost more. */
const [FIRST_WORK, GROWTH, CASE_SHARE] = [400, 1.5, 0.03];
const DRAWING_SHARE = 0.4;

/**
 * Pushes a claim's ratio as high as it will go, in tournaments. Each source of cases sends its best draw; all
 * climb, and the better half climb on with twice the work. The best draw of all would be a poor guide: it is often
 * one where nothing is at stake. The draws depend on the seed and the scene, and not on the claim.
 */
export function maximiseRatio(claim: Claim, options: TournamentOptions): { best: Probe; explorer: Explorer } {
  const { seed, enough = Infinity } = options;
  const explorer = new Explorer(claim, { limits: LIMITS });
  const { meter } = explorer;
  const until = (probe: Probe): boolean =>
    isRefuted(probe) || (probe.outcome.verdict === 'held' && (probe.outcome.closest?.ratio ?? 0) >= enough);

  function bestDraw(limits: Limits, dice: Dice, work: number): Probe {
    const hasWork = explorer.allot(work);
    const seen: Probe[] = [];
    do {
      const drawn = claim.scene.draw(dice, seen.length % 2 === 0 ? { ...limits, ...BRIEF } : limits);
      seen.push(explorer.glance(drawn));
    } while (hasWork() && !until(seen[seen.length - 1]));
    return explorer.check(seen.sort(byPromise)[0].drawn);
  }

  function tournament(index: number, work: number, champion: Probe[]): Probe {
    let field: Probe[] = [];
    for (const [source, limits] of SOURCES.entries()) {
      const dice = Dice.of(seed, claim.scene.id, index, source);
      field.push(bestDraw(limits, dice, (DRAWING_SHARE * work) / SOURCES.length));
      if (until(field[source])) return field[source];
    }
    const dice = Dice.of(seed, 'climb', index);
    const heats = Math.ceil(Math.log2(field.length)) + 1;
    for (let heat = 1; heat <= heats; heat++) {
      // The last champion joins only for the final, so that newcomers have had their chance to grow.
      const entrants = [...field.sort(byPromise), ...(heat === heats ? champion : [])];
      const share = ((1 - DRAWING_SHARE) * work) / heats / entrants.length;
      const summits: Probe[] = [];
      for (const start of entrants) {
        summits.unshift(climb(explorer, start, { dice, work: share, until }));
        if (until(summits[0])) return summits[0];
      }
      field = summits.sort(byPromise).slice(0, Math.ceil(summits.length / 2));
    }
    return field[0];
  }

  let champion: Probe[] = [];
  for (let index = 0; meter.work < options.work && !champion.some(until); index++) {
    const work = FIRST_WORK * GROWTH ** index;
    meter.caseWork = CASE_SHARE * work;
    // What is left may be too little for a tournament, unless that is all there was.
    const left = Math.max(options.work - meter.work, Math.min(FIRST_WORK, options.work));
    champion = [tournament(index, Math.min(work, left), champion)];
  }
  return { best: champion[0], explorer };
}
