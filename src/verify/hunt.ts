import * as wide from '../base/wide.js';
import type { Claim } from '../claims/claim.js';
import type { Scene } from '../claims/scene.js';
import { flowScene, runScene, sharpScene, stepScene, theoremScene } from '../claims/scenes/index.js';
import type { Case, Limits } from '../generate/case.js';
import { Dice } from '../generate/dice.js';
import { admit } from '../generate/shrink/admit.js';
import { fromDraft, toDraft } from '../generate/shrink/draft.js';
import { roundFillings } from '../generate/shrink/enumerate.js';
import { withValue, knobsOf } from '../generate/shrink/knobs.js';
import type { Conjecture } from './conjecture.js';
import { Explorer, type Probe } from './explorer.js';
import { guidesFor } from './guides.js';
import { byPromise, climbFromBest, isRefuted } from './search.js';
import { barest, fullRuns } from './simplest.js';

export interface HuntOptions {
  readonly seed: number;
  /** As `Date.now()` counts. */
  readonly deadline: number;
  /** In the units of `Meter`. */
  readonly work: number;
  /** Earlier failures, which are tried first. */
  readonly stored: readonly Case[];
  readonly onProgress?: (explorer: Explorer) => void;
}

/** How a refutation was come by. */
export type Origin = 'stored' | 'enumerated' | 'random' | 'search';

export interface Hunted {
  readonly explorer: Explorer;
  /** The refutation, or else the case that came closest to one, or to the hypotheses. */
  readonly best: Probe | undefined;
  /** The variant of the claim by whose ratio `best` was measured. */
  readonly guide: Claim;
  readonly origin?: Origin;
}

const ENUMERATION_WORK = 150;
/** The first round's work on random cases, and on climbing; each later round has a little more. */
const [DRAWING_WORK, CLIMBING_WORK, GROWTH] = [250, 500, 1.1];

/** The scenes that share the claim's names, weighted toward those whose steps meet its assumptions. */
function sourcesFor({ scene, assume, statement }: Claim): (readonly [number, Scene])[] {
  if (scene === flowScene) return [[1, scene]];
  const assumes = (pattern: RegExp): boolean => assume.some(({ text }) => pattern.test(text));
  const isAboutStep = statement.some(({ text }) => /_next\b|\bgain\b/.test(text));
  return [
    [isAboutStep ? 2 : 5, runScene],
    [isAboutStep ? 6 : 3, stepScene],
    [assumes(/\beta_0\b/) ? 16 : 0.5, theoremScene],
    [assumes(/\beta_0_sharp\b/) ? 16 : 0, sharpScene],
  ];
}

/** Where a case misses an assumption `parameter <= formula` (or >=, ==), the same case with that parameter at its bound. */
function repaired(
  explorer: Explorer,
  { drawn, outcome: { shortfall } }: Probe,
  dice: Dice,
): Case | undefined {
  const missed = explorer.claim.assume.find(({ text }) => text === shortfall?.relation);
  if (!shortfall || !missed) return undefined;
  const draft = toDraft(drawn);
  const labels = knobsOf(draft).map(({ label }) => label);
  const [left, right] = [missed.lhs, missed.rhs].map((side) =>
    side.kind === 'name' ? labels.indexOf(side.name) : -1,
  );
  if (left < 0 && right < 0) return undefined;
  const bound = wide.toNumber(left >= 0 ? shortfall.rhs : shortfall.lhs);
  const room =
    missed.op === '==' ? 1 : dice.scale(0.2, 0.99) ** (missed.op.startsWith('<') === left >= 0 ? 1 : -1);
  const admitted = admit(withValue(draft, left >= 0 ? left : right, bound * room), explorer.ranges);
  return admitted && fromDraft(admitted);
}

/** Extremal families are cheap and small, so early rounds lean on them, and the first on those of one state. */
function limitsFor(limits: Limits, round: number, dice: Dice): Limits {
  if (dice.chance(round === 0 ? 0 : 0.4)) return limits;
  const fewest = limits.states?.[0] ?? 1;
  return { ...limits, extremal: true, ...(round === 0 && dice.chance(0.7) && { states: [fewest, fewest] }) };
}

/**
 * Looks for a case that refutes a conjecture: stored failures, then the simplest problems in order, then rounds of
 * random cases, each followed by a climb from the closest of them. Only the deadline depends on the machine.
 */
export function hunt({ claim, limits }: Conjecture, options: HuntOptions): Hunted {
  const guides = guidesFor(claim);
  const explorer = new Explorer(guides[0], { limits, deadline: options.deadline });
  const hasWork = explorer.allot(options.work);
  const sources = sourcesFor(claim);
  let best: Probe | undefined;

  /** The refutation, if this is one. Otherwise it may still be the closest case so far. */
  function note(probe: Probe, guide: Claim, origin: Origin): Hunted | undefined {
    options.onProgress?.(explorer);
    if (isRefuted(probe)) return { explorer, best: probe, guide, origin };
    if (guide === guides[0] && (!best || byPromise(probe, best) < 0)) best = probe;
    return undefined;
  }

  function tryAll(cases: Iterable<Case>, origin: Origin, goOn: () => boolean): Hunted | undefined {
    for (const drawn of cases) {
      const found = note(explorer.check(drawn), guides[0], origin);
      if (found || !goOn()) return found;
    }
    return undefined;
  }

  function playRound(round: number): Hunted | undefined {
    const guide = guides[round % guides.length];
    const dice = Dice.of(options.seed, 'falsify', round);
    const mayDraw = explorer.allot(DRAWING_WORK * GROWTH ** round);
    const probes: Probe[] = [];
    do {
      const first = explorer.check(dice.weighted(sources).draw(dice, limitsFor(limits, round, dice)), guide);
      const second = repaired(explorer, first, dice);
      probes.push(second ? explorer.check(second, guide) : first);
      const found = note(probes[probes.length - 1], guide, 'random');
      if (found) return found;
    } while (mayDraw() && hasWork());
    // An identity has no margin to climb, only numerical error.
    const isLevel = claim.statement.every(({ op }) => op === '==') && explorer.decisive > explorer.cases / 4;
    if (isLevel || !hasWork()) return undefined;
    return note(
      climbFromBest(explorer, probes, { dice, guide, work: CLIMBING_WORK * GROWTH ** round }),
      guide,
      'search',
    );
  }

  const bare = barest({ eta: claim.scene === flowScene ? 0 : 1, horizon: { steps: 0 } }, explorer.ranges);
  const simplest = fullRuns(
    roundFillings(bare, explorer.ranges, () => Infinity),
    explorer.ranges,
  );
  let found =
    tryAll(options.stored, 'stored', hasWork) ??
    tryAll(simplest, 'enumerated', explorer.allot(ENUMERATION_WORK));
  for (let round = 0; !found && hasWork(); round++) found = playRound(round);
  return found ?? { explorer, best, guide: guides[0] };
}
