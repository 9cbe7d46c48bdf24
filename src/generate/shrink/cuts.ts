import { mapValues } from '../../base/records.js';
import { name, namesIn, substitute, type Formula } from '../../formula/tree.js';
import { REFERENCE_INIT, type Init, type InitPart } from '../../problem/problem.js';
import { plainerAlgorithms } from '../draft/algorithm.js';
import { smallerFormulas } from '../draft/formulas.js';
import {
  certain,
  mapFormulas,
  normalised,
  without,
  withState,
  ZERO,
  type Draft,
  type DraftState,
} from '../draft/draft.js';
import { fewerStates, plainerRows } from './states.js';

export const frozen = (formula: Formula): Formula => substitute(formula, () => ZERO);

export function everyState(
  draft: Draft,
  change: (state: DraftState, s: number) => Partial<DraftState>,
): Draft {
  return { ...draft, states: draft.states.map((state, s) => ({ ...state, ...change(state, s) })) };
}

export function mapInits(draft: Draft, change: (init: Init) => Init): Draft {
  return everyState(draft, ({ init, policies }) => ({
    init: change(init),
    policies: mapValues(policies, change),
  }));
}

/** Keeps some action coordinates. The others become the coordinate `heir`, or 0 if there is none. */
function keepActions(draft: Draft, kept: readonly number[], heir?: number): Draft {
  const numbered = draft.actions.every((action) => /^a\d*$/.test(action));
  const actions = kept.map((c, i) => (!numbered ? draft.actions[c] : kept.length > 1 ? `a${i + 1}` : 'a'));
  const rename = (action: string): Formula => {
    const c = draft.actions.indexOf(action);
    const index = kept.indexOf(kept.includes(c) ? c : (heir ?? -1));
    return index < 0 ? ZERO : name(actions[index]);
  };
  const select = (given: InitPart['mean']): InitPart['mean'] =>
    typeof given === 'number' ? given : kept.map((c) => given[c]);
  const narrow = ({ weight, mean, std }: InitPart): InitPart => ({
    weight,
    mean: select(mean),
    ...(std !== undefined && { std: select(std) }),
  });
  const renamed = mapFormulas({ ...draft, actions }, (formula) => substitute(formula, rename));
  return mapInits(renamed, (init) => (init === 'optimal' ? init : init.map(narrow)));
}

/** More used coordinates than this are mostly copies, and are dropped only in groups. */
const FEW = 8;

function* fewerActions(draft: Draft): Generator<Draft> {
  const all = [...draft.actions.keys()];
  if (all.length === 1) return;
  const names = new Set<string>();
  for (const { reward, row } of draft.states)
    for (const formula of [reward, ...row.map((link) => link.value)]) namesIn(formula, names);
  const used = all.filter((c) => names.has(draft.actions[c]));
  const idle = all.filter((c) => !used.includes(c));
  for (const c of [...used.slice(0, 3), ...idle.slice(0, 2)]) yield keepActions(draft, [c]);
  if (used.length > 1) yield keepActions(draft, [used[0]], used[0]);
  for (let count = idle.length; count >= 1 && all.length > 2; count >>= 1) {
    const dropped = new Set(idle.slice(-count));
    const kept = all.filter((c) => !dropped.has(c));
    if (kept.length > 0) yield keepActions(draft, kept);
  }
  for (let count = used.length >> 1; count > 1 && count >= used.length >> 3; count >>= 1)
    yield keepActions(
      draft,
      all.filter((c) => !used.slice(-count).includes(c)),
    );
  if (all.length > 2 && used.length <= FEW) for (const c of used) yield keepActions(draft, without(all, c));
}

function* plainerInits(init: Init): Generator<Init> {
  yield REFERENCE_INIT;
  if (init === 'optimal') return;
  if (init.length > 1) for (const part of init) yield [{ ...part, weight: 1 }];
  for (const [i, part] of init.entries()) {
    if (init.length > 2) {
      const weights = normalised(without(init, i).map(({ weight }) => weight));
      yield without(init, i).map((other, j) => ({ ...other, weight: weights[j] }));
    }
    for (const key of ['mean', 'std'] as const)
      for (const value of Array.isArray(part[key]) ? new Set(part[key]) : [])
        yield init.with(i, { ...part, [key]: value });
  }
}

function* plainerState(draft: Draft, s: number): Generator<Draft> {
  const { reward, row, init, policies } = draft.states[s];
  for (const plainer of [ZERO, frozen(reward)]) yield withState(draft, s, { reward: plainer });
  yield* plainerRows(draft, s);
  for (const plainer of plainerInits(init)) yield withState(draft, s, { init: plainer });
  for (const [key, policy] of Object.entries(policies))
    for (const plainer of plainerInits(policy))
      yield withState(draft, s, { policies: { ...policies, [key]: plainer } });
  for (const smaller of smallerFormulas(reward)) yield withState(draft, s, { reward: smaller });
  for (const [i, { target, value }] of row.entries())
    for (const smaller of [frozen(value), ...smallerFormulas(value)])
      yield withState(draft, s, { row: row.with(i, { target, value: smaller }) });
}

/** Cases with less in them, the boldest cuts first. Some break the assumptions, or change nothing. */
export function* cuts(draft: Draft): Generator<Draft> {
  yield mapFormulas(draft, frozen); // first, since every later trial is then in closed form
  yield* plainerAlgorithms(draft);
  yield* fewerStates(draft);
  yield* fewerActions(draft);
  yield everyState(draft, () => ({ reward: ZERO }));
  yield everyState(draft, (_, s) => ({ row: certain(s) }));
  yield everyState(draft, () => ({ init: REFERENCE_INIT }));
  yield { ...draft, start: undefined };
  for (const s of draft.states.keys()) yield* plainerState(draft, s);
}
