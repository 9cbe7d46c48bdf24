/** The parts of an algorithm that a conjecture leaves free: how they are drawn, and how they shrink toward (16). */
import { apply, name, namesIn, num, type Formula } from '../../formula/tree.js';
import type { Algorithm } from '../../problem/algorithm.js';
import { referenceStd } from '../../problem/problem.js';
import type { Range } from '../case.js';
import type { Dice } from '../dice.js';
import { drawFeature, scaled } from '../features.js';
import { withState, type Draft, type DraftState } from './draft.js';
import { sizeOf, smallerFormulas } from './formulas.js';

/** How far a draw goes where a count has no upper end. */
const OPEN_COUNT = 30;

/** The nearest to the paper's algorithm that the freedom allows. */
export function plainest(algorithm: Algorithm): Algorithm {
  const { update, every, backups, error } = algorithm.free ?? {};
  return {
    ...algorithm,
    ...(update && { update: undefined }),
    ...(every && { every: every[0] }),
    ...(backups && { backups: backups[1] === Infinity ? undefined : backups[0] }),
    ...(error && { error: { all: num(0) } }),
  };
}

/** A free critic's error, set in each state. */
export function withErrors(draft: Draft, errorIn: (state: DraftState) => Formula): Draft {
  if (!draft.algorithm?.free?.error) return draft;
  return { ...draft, states: draft.states.map((state) => ({ ...state, criticError: errorIn(state) })) };
}

function drawCount(dice: Dice, [low, high]: Range): number {
  return Math.min(high, Math.floor(dice.scale(low, (high < Infinity ? high : OPEN_COUNT) + 1)));
}

/** A constant push, a change of curvature, or a smooth feature. Each state has it on a coordinate that it uses. */
function drawError(dice: Dice, draft: Draft): (state: DraftState) => Formula {
  const sigma = referenceStd(draft);
  const height = dice.sign() * draft.tau * dice.scale(0.01, 10);
  const curvature = dice.sign() * draft.beta * dice.scale(0.01, 0.4);
  const shapes = new Map<string, Formula>();
  const shapeOf = dice.weighted<(action: string) => Formula>([
    [4, (action) => scaled(height / sigma, name(action))],
    [1, (action) => scaled(curvature, apply('^', name(action), num(2)))],
    [4, (action) => scaled(height, drawFeature(dice, action, sigma, [0.5, 3]))],
    [1, () => num(0)],
  ]);
  return ({ reward, row }) => {
    const [action = draft.actions[0]] = [reward, ...row.map(({ value }) => value)].flatMap((formula) => [
      ...namesIn(formula),
    ]);
    if (!shapes.has(action)) shapes.set(action, shapeOf(action));
    return shapes.get(action) as Formula;
  };
}

/** The draft with each free part drawn anew, with some chance. */
export function withDrawnAlgorithm(dice: Dice, draft: Draft, chance = 1): Draft {
  const { algorithm } = draft;
  if (!algorithm?.free) return draft;
  const { update, every, backups, error } = algorithm.free;
  const isExact = backups?.[1] === Infinity && dice.chance(0.3);
  const drawn: Algorithm = {
    ...algorithm,
    ...(update && dice.chance(chance) && { update: dice.chance(0.5) ? 'mirror' : undefined }),
    ...(every && dice.chance(chance) && { every: drawCount(dice, every) }),
    ...(backups && dice.chance(chance) && { backups: isExact ? undefined : drawCount(dice, backups) }),
  };
  if (!error || !dice.chance(chance)) return { ...draft, algorithm: drawn };
  const shared = dice.chance(0.5) && drawError(dice, draft);
  return withErrors({ ...draft, algorithm: drawn }, (state) => (shared || drawError(dice, draft))(state));
}

/** Drafts whose algorithm is nearer to the paper's, the boldest first. */
export function* plainerAlgorithms(draft: Draft): Generator<Draft> {
  const { algorithm } = draft;
  if (!algorithm?.free) return;
  const paper = plainest(algorithm);
  const changed = (change: Algorithm): Draft => ({ ...draft, algorithm: { ...algorithm, ...change } });
  yield withErrors(changed(paper), () => num(0));
  yield withErrors(draft, () => num(0));
  for (const part of ['update', 'every', 'backups'] as const) yield changed({ [part]: paper[part] });
  for (const part of ['every', 'backups'] as const) {
    const [count, least] = [algorithm[part], algorithm.free[part]?.[0]];
    if (count === undefined || least === undefined) continue;
    for (const fewer of [least, least + 1, Math.floor(count / 2), count - 1])
      if (fewer >= least && fewer < count) yield changed({ [part]: fewer });
  }
  for (const [s, { criticError }] of draft.states.entries())
    for (const smaller of criticError ? smallerFormulas(criticError) : [])
      yield withState(draft, s, { criticError: smaller });
}

/** How far the free parts are from the paper's algorithm: in structure, and in what their counts cost to read. */
export function departureOf({ algorithm = {}, states }: Draft): { size: number; cost: number } {
  if (!algorithm.free) return { size: 0, cost: 0 };
  const { update, every = 1, backups = 0 } = algorithm;
  const parts = Number(update === 'mirror') + Number(every > 1) + Number(backups > 0);
  const errors = states.reduce((sum, { criticError }) => sum + (criticError ? sizeOf(criticError) : 0), 0);
  return { size: parts + errors, cost: 5 * (every + backups) };
}
