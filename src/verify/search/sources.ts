import * as wide from '../../base/wide.js';
import type { Claim } from '../../claims/claim.js';
import type { Scene } from '../../claims/scene.js';
import { flowScene, runScene, sharpScene, stepScene, theoremScene } from '../../claims/scenes/index.js';
import type { Case, EtaUnit, Limits } from '../../generate/case.js';
import type { Dice } from '../../generate/dice.js';
import { admit } from '../../generate/shrink/admit.js';
import { allows } from '../../generate/shrink/decimals.js';
import { fromDraft, toDraft, type Draft } from '../../generate/shrink/draft.js';
import { roundFillings } from '../../generate/shrink/enumerate.js';
import { knobsOf, withValue } from '../../generate/shrink/knobs.js';
import { barest, scattered, sketches } from '../../generate/sketches.js';
import type { Explorer, Probe } from './explorer.js';
import { fullRun, isGaussian } from './full-run.js';

/** A way to draw cases for a conjecture. A draw that would break the paper's assumptions is undefined. */
export interface Source {
  /** Its share of the work. */
  readonly weight: number;
  /** Whether its cases are only glanced at, unless they seem to refute the claim. */
  readonly isScreened: boolean;
  draw(dice: Dice): Case | undefined;
}

/** The limit on eta that a claim assumes, which cases then meet by construction. */
function etaUnitOf({ assume }: Claim): EtaUnit | undefined {
  const limits = assume.flatMap(({ op, lhs, rhs, text }) => {
    const smaller = op.startsWith('>') ? rhs : lhs;
    return op !== '!=' && smaller.kind === 'name' && smaller.name === 'eta' ? text.split(/\W+/) : [];
  });
  return (['eta_0', 'eta_0_sharp'] as const).find((unit) => limits.includes(unit));
}

function runOf(claim: Claim): Omit<Case, 'problem'> {
  return { eta: claim.scene === flowScene ? 0 : 1, etaUnit: etaUnitOf(claim), horizon: { steps: 0 } };
}

/** The scenes that share the claim's names, weighted toward those whose steps suit it. */
function scenesFor(claim: Claim, isAboutStep: boolean): (readonly [number, Scene])[] {
  if (claim.scene === flowScene) return [[1, flowScene]];
  const unit = etaUnitOf(claim);
  if (unit) return [[1, unit === 'eta_0' ? theoremScene : sharpScene]];
  return [
    [isAboutStep ? 1 : 2, runScene],
    [isAboutStep ? 3 : 1, stepScene],
  ];
}

/** The draft with a full run, or with a few steps where no limit asks for more. */
function caseOf({ ranges }: Explorer, draft: Draft, steps?: number): Case | undefined {
  const isBounded = ranges.k ?? ranges.t;
  const brief = draft.eta === 0 ? { time: 0.1 / draft.beta } : { steps: steps ?? 0 };
  const admitted = admit(
    { ...draft, horizon: steps !== undefined && !isBounded ? brief : fullRun(draft, ranges) },
    ranges,
  );
  return admitted && fromDraft(admitted);
}

/** Problems with no action in them and round numbers, simplest first. */
export function* simplestCases(explorer: Explorer): Generator<Case> {
  const { claim, ranges } = explorer;
  for (const draft of roundFillings(barest(runOf(claim), ranges), ranges, () => Infinity)) {
    const drawn = caseOf(explorer, draft);
    if (drawn) yield drawn;
  }
}

/** Small structures with scattered numbers, then the extremal families, then random MDPs of every kind. */
export function sourcesFor(explorer: Explorer): Source[] {
  const { claim, ranges, options } = explorer;
  const isAboutStep = [...claim.names].some((name) => /_next$|^gain$/.test(name));
  const scenes = scenesFor(claim, isAboutStep);
  const fromScene = (weight: number, limits: Limits): Source => ({
    weight,
    isScreened: false,
    draw: (dice) => ({ ...dice.weighted(scenes).draw(dice, limits), extras: undefined }),
  });
  const fromSketch = (sketch: Draft): Source => ({
    weight: isGaussian(sketch) || sketch.states[0].init === 'optimal' ? 0.7 : 2,
    isScreened: true,
    draw(dice) {
      const isLong = isGaussian(sketch) || dice.chance(isAboutStep ? 0.03 : 0.3);
      return caseOf(explorer, scattered(dice, sketch, ranges), isLong ? undefined : dice.pick([0, 0, 1]));
    },
  });
  return [
    ...sketches(runOf(claim), ranges).map(fromSketch),
    fromScene(1.5, { ...options.limits, extremal: true }),
    fromScene(2, { ...options.limits }),
  ];
}

/** Where a case misses an assumption `parameter <= formula` (or >=, ==), the case with that parameter moved to meet it. */
export function repaired(
  explorer: Explorer,
  { drawn, outcome: { shortfall } }: Probe,
  dice: Dice,
): Case | undefined {
  const missed = explorer.claim.assume.find(({ text }) => text === shortfall?.relation);
  if (!shortfall || !missed) return undefined;
  const draft = toDraft(drawn);
  const knobs = knobsOf(draft, explorer.ranges);
  const [left, right] = [missed.lhs, missed.rhs].map((side) =>
    knobs.findIndex(({ label }) => side.kind === 'name' && label.split('/')[0] === side.name),
  );
  if (left < 0 && right < 0) return undefined;
  const [index, now, bound] =
    left >= 0 ? [left, shortfall.lhs, shortfall.rhs] : [right, shortfall.rhs, shortfall.lhs];
  const factor = wide.toNumber(wide.div(bound, now));
  const room = missed.op === '==' ? 1 : dice.scale(0.2, 0.99) ** (factor < 1 ? 1 : -1);
  const value = knobs[index].value * factor * room;
  const admitted = allows(knobs[index], value)
    ? admit(withValue(draft, index, value), explorer.ranges)
    : undefined;
  return admitted && fromDraft(admitted);
}
