/** The best constant in a user's claim: searches at the value that is needed so far, until none finds a larger need. */
import { finish } from '../../base/steps.js';
import type { Report } from '../../base/stoppable.js';
import { rounded } from '../../base/digits.js';
import { toDraft } from '../../generate/draft/draft.js';
import {
  allowedSize,
  GROWTH,
  knobScalings,
  largestSize,
  type Scaling,
} from '../../generate/draft/scaling.js';
import type { Conjecture } from '../files/conjecture.js';
import { searchConjecture } from '../search/conjecture.js';
import { Explorer } from '../search/explorer.js';
import { steadyOrder, type Measured } from '../search/follow.js';
import { climb } from '../search/climb.js';
import { Dice } from '../../generate/dice.js';
import type { FreeConstant, Need } from './constant.js';

/** A direction along which the need has no end in sight, and its log-log slope there. */
export interface Growth {
  readonly need: Need;
  readonly scaling: Scaling;
  readonly order: number;
}

export interface Best {
  readonly need?: Need;
  readonly growth?: Growth;
  readonly cases: number;
}

/** Each search tries to refute a claim this much weaker than the weakest that has been refuted. */
const MARGIN = 1.02;
/** Until some case needs a value. A claim that holds with room at one of them gives the search nothing to climb. */
const FIRST_VALUES = [1, 0.01, 100];
/** A direction is followed while the need grows by at least this factor. */
const LEAST_GAIN = 1.01;
const [CLIMBING_WORK, CASE_WORK] = [400, 300];

/** Follows one direction while the need grows. If it ends where the numerics or the search must, it may be a `Growth`. */
function along(explorer: Explorer, constant: FreeConstant, start: Need, scaling: Scaling): Growth | Need {
  const draft = toDraft(start.drawn);
  let [need, size] = [start, scaling.sizeOf(draft)];
  const points: Measured[] = [[size, constant.weakness(need.value)]];
  while (size > 0 && size < allowedSize(scaling, explorer.ranges)) {
    const larger = Math.min(size * scaling.stride, largestSize(scaling, explorer.ranges));
    const drawn = larger > size ? explorer.caseOf(scaling.resized(draft, larger)) : undefined;
    const next = drawn && constant.needOf(explorer, drawn);
    if (!next?.isSharp) {
      const isBlocked = !drawn || next !== undefined || explorer.check(drawn).outcome.verdict === 'undecided';
      const order = isBlocked ? steadyOrder(points) : undefined;
      return order === undefined ? need : { need, scaling, order: rounded(order, 3) };
    }
    if (!(constant.weakness(next.value) > LEAST_GAIN * constant.weakness(need.value))) break;
    [need, size] = [next, larger];
    points.push([size, constant.weakness(need.value)]);
  }
  return need;
}

export function bestConstant(
  conjecture: Conjecture,
  constant: FreeConstant,
  seed: number,
  work: number,
  report: Report<Best>,
): Best {
  const { limits } = conjecture;
  const explorer = new Explorer(conjecture.claim, { limits, caseWork: CASE_WORK });
  let need: Need | undefined;
  let [spent, cases] = [0, 0];

  for (let round = 0; spent + explorer.meter.work < work && !need?.isEndless; round++) {
    const value = need
      ? need.value * MARGIN ** (constant.bound === 'upper' ? -1 : 1)
      : FIRST_VALUES[round % FIRST_VALUES.length];
    const share = Math.min(work - spent - explorer.meter.work, need ? work / 3 : work / 8);
    const search = searchConjecture(
      { ...conjecture, claim: constant.claimAt(value) },
      { seed: seed + round, work: share, stored: [] },
    );
    finish(search.run());
    const { best } = search;
    const summit =
      best &&
      climb(search.explorer, best, {
        dice: Dice.of(seed, round),
        guide: best.guide,
        work: CLIMBING_WORK,
        until: () => false,
      });
    spent += search.explorer.meter.work;
    cases += search.explorer.cases + search.explorer.screened;

    for (const { drawn } of best && summit ? [best, summit] : []) {
      let found = constant.needOf(explorer, drawn);
      if (!found || (need && constant.weakness(found.value) <= constant.weakness(need.value))) continue;
      const directions = [...GROWTH, ...knobScalings(toDraft(drawn), explorer.ranges)];
      for (const scaling of found.isSharp ? directions : []) {
        const end = along(explorer, constant, found, scaling);
        if ('order' in end) return { need: end.need, growth: end, cases };
        found = end;
      }
      need = found;
    }
    report(Math.min(work, spent + explorer.meter.work), work, () => ({ need, cases }));
  }
  return { need, cases };
}
