import { finish } from '../../base/steps.js';
import type { Claim } from '../../claims/claim.js';
import type { Limits } from '../../generate/case.js';
import { Dice } from '../../generate/dice.js';
import { FAMILY_NAMES } from '../../generate/extremal.js';
import { Explorer, type Candidate } from './explorer.js';
import { Search, type CaseSource } from './search.js';

export interface MaximiseOptions {
  readonly seed: number;
  /** In the units of `Budget`: about a millisecond each. */
  readonly work: number;
  /** A ratio that is close enough. A refutation always ends the search. */
  readonly enough?: number;
}

/** Each extremal family, and small random MDPs. */
const KINDS: readonly Limits[] = [
  ...FAMILY_NAMES.map((extremal): Limits => ({ extremal })),
  { states: [1, 3], d: [1, 2] },
];
/** Half of the draws are one step long: many bounds are tightest at the start, and it costs far less. */
const BRIEF: Limits = { k: [1, 1] };
/** Scales beyond these bring no bound any closer, and make a witness hard to read. */
const LIMITS: Limits = { gamma: [1e-6, 0.999], tau: [1e-3, 1e3], beta: [1e-3, 1e3] };

/** The first round's work. Each later one has more, and lets one case cost more. */
const [FIRST_WORK, GROWTH] = [400, 1.5];
const SHARES = { drawing: 0.4, climbing: 0.6, case: 0.03 };

/** Pushes the ratio of one of the paper's claims as high as it will go, on the cases of its own scene. */
export function maximiseRatio(
  claim: Claim,
  { seed, work, enough = Infinity }: MaximiseOptions,
): { best: Candidate; explorer: Explorer } {
  const explorer = new Explorer(claim, { limits: LIMITS });
  const sources = KINDS.map((limits): CaseSource => ({
    weight: 1 / KINDS.length,
    isScreened: true,
    draw: (dice) => claim.scene.draw(dice, dice.chance(0.5) ? { ...limits, ...BRIEF } : limits),
  }));
  const search = new Search(explorer, {
    seed,
    work,
    sources,
    guides: [claim],
    rivals: sources.length,
    isEnough: ({ outcome }) => outcome.verdict === 'held' && (outcome.closest?.ratio ?? 0) >= enough,
    round(index) {
      const planned = FIRST_WORK * GROWTH ** index;
      const afforded = Math.min(planned, work - explorer.meter.work);
      return {
        drawing: SHARES.drawing * afforded,
        climbing: SHARES.climbing * afforded,
        caseWork: SHARES.case * planned,
      };
    },
  });
  finish(search.run());
  return { best: search.best ?? explorer.check(claim.scene.draw(Dice.of(seed), BRIEF)), explorer };
}
