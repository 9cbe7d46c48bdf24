/** Puts the cases of a search under a conjecture's algorithm. */
import * as wide from '../../base/wide.js';
import type { Case } from '../../generate/case.js';
import { short, type Dice } from '../../generate/dice.js';
import { withDrawnAlgorithm } from '../../generate/draft/algorithm.js';
import { fromDraft, toDraft, type Draft } from '../../generate/draft/draft.js';
import type { Ranges } from '../../generate/draft/knobs.js';
import { isCovered, type Algorithm } from '../../problem/algorithm.js';
import type { Explorer } from './explorer.js';
import { isGaussian } from './full-run.js';
import type { CaseSource } from './search.js';

/** A schedule or a stale critic shows only after some steps, so most runs take up to this many, or three refreshes. */
const USUAL_STEPS = 40;
/** Small steps and late changes show only in long runs. Those in closed form cost far less. */
const LONG = { closedForm: 10_000, onGrid: 1000, caseWork: 200 };

/** Mirror descent moves at the rate eta tau, which is at most 1, where (16) moves at eta beta. */
function withMirrorStep(dice: Dice, draft: Draft, ranges: Ranges): Draft {
  const { eta, etaUnit, tau } = draft;
  if (etaUnit || (wide.toNumber(eta) * tau <= 1 && dice.chance(0.2))) return draft;
  const [low, high] = ranges.eta ?? [0, Infinity];
  const size = dice.chance(0.2) ? 1 / tau : short(dice.scale(0.02, 0.9) / tau);
  return { ...draft, eta: Math.min(high, Math.max(low, size)) };
}

/** The length of a run, or undefined to keep the one that was drawn. */
type Length = (draft: Draft, dice: Dice) => number | undefined;

const usualLength: Length = ({ algorithm }, dice) =>
  dice.chance(0.6) ? dice.scale(1, Math.max(USUAL_STEPS, 3 * (algorithm?.every ?? 1))) : undefined;

const greatLength: Length = (draft, dice) => {
  const most = isGaussian(draft) ? LONG.closedForm : LONG.onGrid;
  return dice.chance(0.5) ? most : dice.scale(most / 10, most);
};

function under(
  explorer: Explorer,
  algorithm: Algorithm,
  dice: Dice,
  drawn: Case,
  stepsFor: Length,
): Case | undefined {
  const { ranges } = explorer;
  let draft = withDrawnAlgorithm(dice, toDraft({ ...drawn, algorithm }));
  if (draft.algorithm?.update === 'mirror') draft = withMirrorStep(dice, draft, ranges);
  const isStepwise = !isCovered(fromDraft(draft).algorithm);
  const steps =
    isStepwise && [ranges.k, ranges.t].every((range) => !range || range[1] === Infinity)
      ? stepsFor(draft, dice)
      : undefined;
  if (steps !== undefined) draft = { ...draft, horizon: { steps: Math.round(steps) } };
  return explorer.caseOf(draft);
}

/** Sources of cases for (16), as sources for the claim's algorithm. The `small` ones also give long runs. */
export function forAlgorithm(
  explorer: Explorer,
  small: readonly CaseSource[],
  others: readonly CaseSource[],
): CaseSource[] {
  const { algorithm } = explorer.claim;
  if (!algorithm) return [...small, ...others];
  const changed = (source: CaseSource, length: Length): CaseSource => ({
    ...source,
    draw(dice) {
      const drawn = source.draw(dice);
      return drawn && under(explorer, algorithm, dice, drawn, length);
    },
  });
  // The first is the barest, in closed form, and takes half of the draws.
  const anySmall = (dice: Dice): Case | undefined =>
    (dice.chance(0.5) ? small[0] : dice.pick(small)).draw(dice);
  const long = changed({ weight: 3, caseWork: LONG.caseWork, draw: anySmall }, greatLength);
  return [...[...small, ...others].map((source) => changed(source, usualLength)), long];
}
