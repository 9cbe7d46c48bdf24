import * as wide from '../../base/wide.js';
import { apply } from '../../formula/tree.js';
import { referenceStd } from '../../problem/problem.js';
import type { Horizon } from '../case.js';
import { short, type Dice } from '../dice.js';
import { drawFeature, scaled } from '../features.js';
import { cuts } from '../shrink/cuts.js';
import { withDrawnAlgorithm } from './algorithm.js';
import { allows, exact, type Knob } from './decimals.js';
import { certain, withState, ZERO, type Draft } from './draft.js';
import { knobsOf, withValues, type Ranges } from './knobs.js';
import { levelled, stretched } from './joint.js';

/** A change to each knob, on scales on which 1 is a large change: logarithmic, or log-odds for shares. */
export type Direction = readonly number[];

const DIGITS = 3;
const [TINY, HUGE] = [1e-9, 1e7];
/** A shift moves linearly below this size, and can change its sign there. */
const SHIFT_UNIT = 0.3;

const isShift = (knob: Knob): boolean => knob.domain === 'real' && knob.simplest === 0;

function positionOf(knob: Knob): number {
  if (isShift(knob)) return Math.asinh(knob.value / SHIFT_UNIT);
  return Math.log(knob.domain === 'share' ? knob.value / (1 - knob.value) : Math.abs(knob.value));
}

function moved(knob: Knob, step: number): number {
  if (step === 0) return knob.value;
  const position = positionOf(knob) + step;
  const size = Math.min(HUGE, Math.max(TINY, Math.exp(position)));
  let value = short(isShift(knob) ? SHIFT_UNIT * Math.sinh(position) : Math.sign(knob.value) * size, DIGITS);
  if (knob.domain === 'share')
    value = size < 1 ? short(size / (1 + size), DIGITS) : exact(1 - short(1 / (1 + size), DIGITS));
  const [low, high] = knob.range ?? [-HUGE, HUGE];
  value = Math.min(high, Math.max(low, value));
  return allows(knob, value) ? value : knob.value;
}

/** A horizon in time keeps its length in relaxation times 1/beta. */
function withNumbers(draft: Draft, values: readonly number[]): Draft {
  const turned = withValues(draft, values);
  if (!('time' in draft.horizon) || turned.beta === draft.beta) return turned;
  return { ...turned, horizon: { time: short((draft.horizon.time * draft.beta) / turned.beta, DIGITS) } };
}

export function along(draft: Draft, ranges: Ranges, direction: Direction): Draft {
  const values = knobsOf(draft, ranges).map((knob, i) => moved(knob, direction[i] ?? 0));
  return withNumbers(draft, values);
}

/** The direction from one draft to another with the same knobs. */
export function between(from: Draft, to: Draft): Direction | undefined {
  const [before, after] = [knobsOf(from), knobsOf(to)];
  if (before.length !== after.length || before.some(({ label }, i) => label !== after[i].label))
    return undefined;
  return after.map((knob, i) => positionOf(knob) - positionOf(before[i]));
}

/**
 * Mostly one knob, or a few by the same amount: extremal cases lie along ridges where a product such as
 * eta * beta, or height times slope, stays fixed.
 */
export function drawDirection(dice: Dice, count: number): Direction {
  const length = dice.scale(0.03, 3);
  if (dice.chance(0.1)) return dice.list(count, () => length * (dice.uniform() - 0.5));
  const chosen = dice.list(dice.pick([1, 1, 1, 2, 2, 3]), () => dice.integer(0, count - 1));
  return dice.list(count, (i) => (chosen.includes(i) ? dice.sign() * length : 0));
}

function resetKnob(dice: Dice, draft: Draft): Draft {
  const knobs = knobsOf(draft);
  const index = dice.integer(0, knobs.length - 1);
  const { domain, value, simplest } = knobs[index];
  const values = knobs.map((knob) => knob.value);
  return withNumbers(draft, values.with(index, domain === 'real' && dice.chance(0.4) ? -value : simplest));
}

function stretchHorizon(dice: Dice, { horizon }: Draft): Horizon {
  const factor = dice.scale(0.2, 5);
  if ('time' in horizon) return { time: short(horizon.time * factor, DIGITS) };
  return { steps: wide.round(wide.mul(wide.add(horizon.steps, 0.3), factor)) };
}

const CUTS_IN_REACH = 40;

function cut(dice: Dice, draft: Draft): Draft {
  const found: Draft[] = [];
  for (const smaller of cuts(draft)) if (found.push(smaller) === CUTS_IN_REACH * draft.states.length) break;
  return dice.pick(found);
}

const MOST_STATES = 8;

/** One more reward feature, choice, state or mixture part, or another kind of start. */
function grow(dice: Dice, draft: Draft): Draft {
  const { states, tau, actions, kind } = draft;
  const s = dice.integer(0, states.length - 1);
  const { reward, init } = states[s];
  const sigma = referenceStd(draft);
  const feature = drawFeature(dice, actions[0], sigma, [0.5, 3]);
  const [other, another] = dice.list(2, () => dice.integer(0, states.length - 1));
  const choice = [
    { target: other, value: kind === 'logits' ? feature : apply('sigmoid', feature) },
    ...certain(another),
  ];
  const copy = { ...states[s], name: String(states.length), reward: dice.chance(0.5) ? reward : ZERO };
  const part = { weight: 0.5, mean: short(sigma * dice.between(-3, 3)) };
  return dice.pick([
    withState(draft, s, {
      reward: apply('+', reward, scaled(dice.sign() * tau * dice.scale(0.03, 3), feature)),
    }),
    withState(draft, s, { reward: scaled(dice.sign() * tau * dice.scale(0.1, 10), feature) }),
    withState(draft, s, { row: other === another ? certain(other) : choice }),
    withState(draft, s, { init: init === 'optimal' ? [{ ...part, weight: 1 }] : 'optimal' }),
    withState(draft, s, { init: init === 'optimal' ? init : [{ ...init[0], weight: 0.5 }, part] }),
    states.length < MOST_STATES ? { ...draft, states: [...states, copy], start: undefined } : draft,
  ]);
}

/** A change other than a move along a direction. The result may break the assumptions: callers `admit` it. */
export function drawLeap(dice: Dice, draft: Draft): Draft {
  const width = dice.scale(0.3, 3);
  return dice.weighted<() => Draft>([
    [3, () => resetKnob(dice, draft)],
    [2, () => ({ ...draft, horizon: stretchHorizon(dice, draft) })],
    [3, () => cut(dice, draft)],
    [2, () => grow(dice, draft)],
    [1, () => stretched(draft, width, width ** dice.integer(1, 2))],
    [draft.states.length > 1 ? 1 : 0, () => levelled(draft)],
    [draft.algorithm?.free ? 3 : 0, () => withDrawnAlgorithm(dice, draft, 0.5)],
  ])();
}
