/**
 * Most states of a long chain are alike: they have the same formulas and the same start, and differ only in their
 * targets and by a constant in the reward. What is found out about the first of them serves the rest.
 */
import { areEqual } from '../base/arrays.js';
import { isSame } from '../formula/fold.js';
import type { Interval } from '../formula/intervals/interval.js';
import { constantDifference, splitConstant } from '../formula/intervals/summands.js';
import { rangeOf } from '../formula/real.js';
import { type Row, type State, termsOf } from './mdp.js';

export interface Likeness {
  /** The index of the first of the like states. */
  readonly model: number;
  /** This state's reward less the model's, and an enclosure of that. */
  readonly shift: number;
  readonly shiftRange: Interval;
}

const MOST_CANCELLED = 1000;

/** For each state, how it is like the states just before it, if it is. */
export function likenessesOf(states: readonly State[]): (Likeness | undefined)[] {
  let model = 0;
  return states.map((state, s) => {
    const shift =
      s > 0 &&
      isLikeBesideReward(state, states[model]) &&
      constantDifference(state.reward, states[model].reward);
    if (shift && keepsDigits(shift.value, state))
      return { model, shift: shift.value, shiftRange: rangeOf(shift) };
    model = s;
    return undefined;
  });
}

/** A reward is computed as the model's plus the shift. So a huge constant in the model's would cost a small one its digits. */
const keepsDigits = (shift: number, { reward }: State): boolean =>
  Math.abs(shift) <= MOST_CANCELLED * Math.abs(splitConstant(reward).number.value);

function isLikeBesideReward(x: State, y: State): boolean {
  const hasSameError =
    x.criticError && y.criticError ? isSame(x.criticError, y.criticError) : x.criticError === y.criticError;
  return x.init === y.init && x.terminal === y.terminal && hasSameError && isLikeRow(x.row, y.row);
}

/** Whether two rows are the same but for the states that their entries lead to. */
export function isLikeRow(x: Row, y: Row): boolean {
  if (!areEqual(termsOf(x), termsOf(y), isSame)) return false;
  if (x.kind === 'binned') return y.kind === 'binned' && x.std === y.std && x.edges === y.edges;
  if (x.kind === 'probabilities')
    return y.kind === 'probabilities' && (x.rest === undefined) === (y.rest === undefined);
  return (
    y.kind === 'logits' && x.targets.every((_, j) => firstPlace(x.targets, j) === firstPlace(y.targets, j))
  );
}

/** A softmax may name a target twice. */
const firstPlace = (targets: readonly number[], j: number): number => targets.indexOf(targets[j]);
