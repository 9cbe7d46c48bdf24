/** Puts the cases of a search under a conjecture's algorithm. */
import * as wide from '../../base/wide.js';
import type { Case } from '../../generate/case.js';
import { short, type Dice } from '../../generate/dice.js';
import { withDrawnAlgorithm } from '../../generate/draft/algorithm.js';
import { toDraft, type Draft } from '../../generate/draft/draft.js';
import type { Ranges } from '../../generate/draft/knobs.js';
import type { Algorithm } from '../../problem/algorithm.js';
import type { Explorer } from './explorer.js';
import type { CaseSource } from './search.js';

/** A schedule or a stale critic shows only after some steps, so most runs take up to this many, or three refreshes. */
const USUAL_STEPS = 40;

/** Mirror descent moves at the rate eta tau, which is at most 1, where (16) moves at eta beta. */
function withMirrorStep(dice: Dice, draft: Draft, ranges: Ranges): Draft {
  const { eta, etaUnit, tau } = draft;
  if (etaUnit || (wide.toNumber(eta) * tau <= 1 && dice.chance(0.2))) return draft;
  const [low, high] = ranges.eta ?? [0, Infinity];
  const size = dice.chance(0.2) ? 1 / tau : short(dice.scale(0.02, 0.9) / tau);
  return { ...draft, eta: Math.min(high, Math.max(low, size)) };
}

function under(explorer: Explorer, algorithm: Algorithm, dice: Dice, drawn: Case): Case | undefined {
  const { ranges } = explorer;
  let draft = withDrawnAlgorithm(dice, toDraft({ ...drawn, algorithm }));
  if (draft.algorithm?.update === 'mirror') draft = withMirrorStep(dice, draft, ranges);
  if (!ranges.k && !ranges.t && dice.chance(0.6)) {
    const most = Math.max(USUAL_STEPS, 3 * (draft.algorithm?.every ?? 1));
    draft = { ...draft, horizon: { steps: Math.round(dice.scale(1, most)) } };
  }
  return explorer.caseOf(draft);
}

/** A source of cases for (16), as one for the claim's algorithm. */
export function forAlgorithm(explorer: Explorer, source: CaseSource): CaseSource {
  const { algorithm } = explorer.claim;
  if (!algorithm) return source;
  return {
    ...source,
    draw(dice) {
      const drawn = source.draw(dice);
      return drawn && under(explorer, algorithm, dice, drawn);
    },
  };
}
