import type { Claim } from '../../claims/claim.js';
import type { Scene } from '../../claims/scene.js';
import { flowScene, runScene, sharpScene, stepScene, theoremScene } from '../../claims/scenes/index.js';
import { namesIn } from '../../formula/tree.js';
import type { Case, EtaUnit } from '../../generate/case.js';
import { short, type Dice } from '../../generate/dice.js';
import { boundedRanges } from '../../generate/limits.js';
import { GROWTH, largestSize } from '../../generate/draft/scaling.js';
import { withState, type Draft } from '../../generate/draft/draft.js';
import type { Ranges } from '../../generate/draft/knobs.js';
import { roundFillings } from '../../generate/shrink/enumerate.js';
import { barest, inRipples, inWell, scattered, sketches } from '../../generate/draft/sketches.js';
import { forAlgorithm } from './algorithms.js';
import type { Explorer } from './explorer.js';
import { fullRun, isGaussian } from './full-run.js';
import type { CaseSource } from './search.js';
import { isAboutOneStep } from './guides.js';

/** The limit on eta that a claim assumes, which cases then meet by construction. */
function etaUnitOf({ assume }: Claim): EtaUnit | undefined {
  const limits = assume.flatMap(({ op, lhs, rhs }) => {
    const [smaller, larger] = op.startsWith('>') ? [rhs, lhs] : [lhs, rhs];
    return op !== '!=' && smaller.kind === 'name' && smaller.name === 'eta' ? [...namesIn(larger)] : [];
  });
  return (['eta_0', 'eta_0_sharp'] as const).find((unit) => limits.includes(unit));
}

function runOf(claim: Claim): Omit<Case, 'problem'> {
  return { eta: claim.scene === flowScene ? 0 : 1, etaUnit: etaUnitOf(claim), horizon: { steps: 0 } };
}

const barestOf = (claim: Claim, ranges: Ranges): Draft =>
  barest({ ...runOf(claim), algorithm: claim.algorithm }, ranges);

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
function withRun({ ranges }: Explorer, draft: Draft, steps?: number): Draft {
  const { k, t } = boundedRanges(ranges);
  const brief = draft.eta === 0 ? { time: 0.1 / draft.beta } : { steps: steps ?? 0 };
  return { ...draft, horizon: steps !== undefined && !(k ?? t) ? brief : fullRun(draft, ranges) };
}

/** Problems with no action in them and round numbers, simplest first. */
export function* simplestCases(explorer: Explorer): Generator<Case> {
  const { claim, ranges } = explorer;
  for (const draft of roundFillings(barestOf(claim, ranges), ranges, () => Infinity)) {
    const drawn = explorer.caseOf(withRun(explorer, draft));
    if (drawn) yield drawn;
  }
}

/** A shifted start and nothing else, made larger in each direction: halfway on a log scale, and all the way. */
export function* largestCases(explorer: Explorer): Generator<Case> {
  const { claim, ranges } = explorer;
  const [bare] = roundFillings(barestOf(claim, ranges), ranges, () => Infinity);
  const draft = withRun(explorer, withState(bare, 0, { init: [{ weight: 1, mean: 1 }] }));
  for (const scaling of GROWTH) {
    const [size, most] = [scaling.sizeOf(draft), largestSize(scaling, ranges)];
    for (const larger of size > 0 && size < most ? [short(Math.sqrt(size * most), 1), most] : []) {
      const drawn = explorer.caseOf(scaling.resized(draft, larger));
      if (drawn) yield drawn;
    }
  }
}

/** A long run in wells may cost this much at one resolution. */
const WELL_CASE_WORK = 300;

/** Small structures with scattered numbers, the same made large, wells, products, the extremal families, and random MDPs. */
export function sourcesFor(explorer: Explorer): CaseSource[] {
  const { claim, ranges } = explorer;
  const isAboutStep = isAboutOneStep(claim);
  const scenes = scenesFor(claim, isAboutStep);
  const small = sketches(runOf(claim), ranges);
  const filled = (dice: Dice, sketch: Draft): Draft => {
    const isLong = isGaussian(sketch) || dice.chance(isAboutStep ? 0.03 : 0.3);
    return withRun(explorer, scattered(dice, sketch, ranges), isLong ? undefined : dice.pick([0, 0, 1]));
  };
  const fromSketch = (sketch: Draft): CaseSource => ({
    weight: isGaussian(sketch) || sketch.states[0].init === 'optimal' ? 0.7 : 2,
    isScreened: true,
    draw: (dice) => explorer.caseOf(filled(dice, sketch)),
  });
  const fromScene = (weight: number, extremal: boolean): CaseSource => ({
    weight,
    draw: (dice) => ({
      ...dice
        .weighted(scenes)
        .draw(dice, { ...boundedRanges(ranges), extremal, endless: !claim.names.has('terminal') }),
      extras: undefined,
    }),
  });
  const enlarged = (dice: Dice, draft: Draft): Draft => {
    const scaling = dice.pick(GROWTH);
    const [size, most] = [scaling.sizeOf(draft), largestSize(scaling, ranges)];
    if (!(size > 0 && size < most)) return draft;
    return scaling.resized(draft, dice.chance(0.25) ? most : dice.scale(size, most));
  };
  const large: CaseSource = {
    weight: 2.5,
    draw(dice) {
      const sketch = dice.pick(dice.chance(0.7) ? small.filter(isGaussian) : small);
      const once = enlarged(dice, filled(dice, sketch));
      return explorer.caseOf(dice.chance(0.3) ? enlarged(dice, once) : once);
    },
  };
  const wells: CaseSource = {
    weight: 2.5,
    caseWork: WELL_CASE_WORK,
    draw: (dice) => explorer.caseOf(inWell(dice, runOf(claim), ranges)),
  };
  const products: CaseSource = {
    weight: 1,
    draw: (dice) =>
      explorer.caseOf(withRun(explorer, inRipples(dice, runOf(claim), ranges), dice.pick([0, 1]))),
  };
  return forAlgorithm(explorer, small.map(fromSketch), [
    large,
    wells,
    products,
    fromScene(1.5, true),
    fromScene(2, false),
  ]);
}
