import * as wide from '../../base/wide.js';
import type { Case, Horizon } from '../case.js';
import { short } from '../dice.js';
import { admit } from '../draft/admit.js';
import { cuts } from './cuts.js';
import { allows, simplerValues, type Domain, type Knob } from '../draft/decimals.js';
import { fromDraft, toDraft, type Draft } from '../draft/draft.js';
import { inNaturalUnits, levelled } from '../draft/joint.js';
import { knobsOf, turnKnobs, withValue, type Ranges } from '../draft/knobs.js';
import { sketches } from '../draft/sketches.js';
import { roundFillings, trades } from './enumerate.js';
import { compareStructure, isSimpler, rankOf } from './order.js';
import { reorderedStates } from './states.js';

function roundedTo(draft: Draft, ranges: Ranges, digits: number): Draft {
  return turnKnobs(draft, ranges, (knob: Knob) => {
    const rounded = short(knob.value, digits);
    return knob.value !== knob.simplest && allows(knob, rounded) ? rounded : knob.value;
  });
}

/** Sizes raised to a power below 1. That keeps relations such as height * slope^2 = 1 while it tames the numbers. */
function compressed(draft: Draft, ranges: Ranges, power: number, domains: readonly Domain[]): Draft {
  return turnKnobs(draft, ranges, (knob) => {
    const nearer = short(Math.sign(knob.value) * Math.abs(knob.value) ** power, 1);
    return knob.value !== knob.simplest && domains.includes(knob.domain) && allows(knob, nearer)
      ? nearer
      : knob.value;
  });
}

/** Changes to many numbers at once, then to each in turn. */
function* roundings(draft: Draft, ranges: Ranges): Generator<Draft> {
  if (typeof draft.eta !== 'number') for (const eta of [0.1, 1e-6, 1e-50]) yield { ...draft, eta };
  for (const digits of [1, 2, 3]) {
    yield roundedTo(inNaturalUnits(draft), ranges, digits);
    yield roundedTo(draft, ranges, digits);
  }
  for (const power of [0.25, 0.5, 0.75]) {
    yield compressed(draft, ranges, power, ['real', 'positive']);
    yield compressed(draft, ranges, power, ['real']);
  }
  for (const [index, knob] of knobsOf(draft, ranges).entries())
    for (const value of simplerValues(knob)) {
      const turned = withValue(draft, index, value);
      yield turned;
      if (draft.states.length > 1 && knob.label.startsWith('init'))
        yield roundedTo(levelled(turned), ranges, 2);
    }
  yield* reorderedStates(draft);
}

export function* moves(draft: Draft, ranges: Ranges): Generator<Draft> {
  yield turnKnobs(draft, ranges, (knob) => (allows(knob, knob.simplest) ? knob.simplest : knob.value));
  yield* cuts(draft);
  yield* roundings(draft, ranges);
}

/** Those of some changes to a draft that are admissible, distinct, and simpler than it. */
export function* simplerAmong(changes: Iterable<Draft>, draft: Draft, ranges: Ranges): Generator<Draft> {
  const rank = rankOf(draft);
  const seen = new Set<string>();
  for (const change of changes) {
    const candidate = admit(change, ranges);
    const candidateRank = candidate && rankOf(candidate);
    if (!candidateRank || !isSimpler(candidateRank, rank) || seen.has(candidateRank.text())) continue;
    seen.add(candidateRank.text());
    yield candidate;
  }
}

/** Below this many relaxation times 1/beta, a shorter flow is no simpler. */
const BRIEF = 0.1;

function shorterHorizons({ horizon, eta, problem }: Case, ranges: Ranges): Horizon[] {
  const [first, earliest] = [ranges.k?.[0] ?? 0, ranges.t?.[0] ?? 0];
  if ('steps' in horizon) {
    const counts = [first, wide.round(wide.sub(wide.div(horizon.steps, 2), 0.25))];
    const isFewer = (steps: wide.Wide): boolean =>
      wide.compare(steps, first) >= 0 && wide.compare(steps, horizon.steps) < 0;
    return counts.filter(isFewer).map((steps) => ({ steps }));
  }
  const time = short(horizon.time / 2, 1);
  return [
    ...(eta === 0 || earliest > 0 ? [] : [{ steps: first }]),
    ...(time * problem.beta >= BRIEF && time >= earliest && first === 0 ? [{ time }] : []),
  ];
}

/** `dynamics` link every pair of states, so beyond this many they are too large to spell out. */
const MOST_BINS = 64;

export function canSpellOut({ problem }: Case): boolean {
  return problem.motion?.kind !== 'dynamics' || problem.states.length <= MOST_BINS;
}

/** A problem on evenly spaced states, with fewer of them. */
export function* coarser(drawn: Case): Generator<Case> {
  const { problem, values, policies } = drawn;
  if (problem.motion?.kind !== 'dynamics' || values || policies || problem.terminal) return;
  if ('each' in problem.reward || 'each' in problem.init) return;
  for (let count = 2; count < problem.states.length; count *= 2) {
    const states = problem.states.slice(0, count);
    yield { ...drawn, problem: { ...problem, states, start: undefined, constants: undefined } };
  }
}

/** The small structures to fill with round numbers, simplest first, that are smaller than a draft's own. */
function smallerStructures(draft: Draft, ranges: Ranges): Draft[] {
  return sketches(fromDraft(draft), ranges).filter(
    (sketch) => compareStructure(rankOf(sketch), rankOf(draft)) < 0,
  );
}

/** How many fillings of one structure, and how many trades, are offered to a caller that has no budget of its own. */
const MOST_OFFERS = 150;

/** The moves, and then the ways out of a local minimum: round numbers in a smaller structure or in its own, and trades. */
function* everyChange(draft: Draft, ranges: Ranges): Generator<Draft> {
  yield* moves(draft, ranges);
  const escapes = [
    ...smallerStructures(draft, ranges).map((structure) => roundFillings(structure, ranges, () => Infinity)),
    roundFillings(draft, ranges, () => rankOf(draft).cost),
    trades(draft, ranges),
  ];
  for (const changes of escapes) {
    let offers = 0;
    for (const change of changes) {
      yield change;
      if (++offers === MOST_OFFERS) break;
    }
  }
}

/**
 * Cases simpler than this one, the boldest first, for a fast-check `Arbitrary`. Each meets the paper's
 * assumptions and the ranges, and no chain of them is endless.
 */
export function* shrinkCase(drawn: Case, ranges: Ranges = {}): Generator<Case> {
  for (const horizon of shorterHorizons(drawn, ranges)) yield { ...drawn, horizon };
  yield* coarser(drawn);
  if (!canSpellOut(drawn)) return;
  const draft = toDraft(drawn);
  for (const simpler of simplerAmong(everyChange(draft, ranges), draft, ranges)) yield fromDraft(simpler);
}
