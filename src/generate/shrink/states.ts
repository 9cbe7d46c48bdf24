import { apply } from '../../formula/tree.js';
import { certain, without, withState, type Link, type Draft } from '../draft/draft.js';

/** Beyond this many states, they are only removed in blocks and one by one, not merged in pairs. */
const FEW_STATES = 8;
const MANY_STATES = 32;

/** Probabilities with one target become one link, which stays last if it takes the rest. */
function joinLinks(row: readonly Link[], kind: Draft['kind']): Link[] {
  const joined = new Map<number, Link>();
  for (const { target, value } of row) {
    const earlier = joined.get(target);
    joined.delete(target);
    const sum = earlier && kind === 'transitions' ? apply('+', earlier.value, value) : value;
    joined.set(target, { target, value: sum });
  }
  return [...joined.values()];
}

/** Keeps some states, in the given order. Links to the others lead to `heir`, or vanish if there is none. */
function keep(draft: Draft, kept: readonly number[], heir?: number): Draft {
  const indexOf = new Map(kept.map((s, index) => [s, index]));
  const states = kept.map((s, index) => {
    const links = draft.states[s].row.flatMap(({ target, value }) => {
      const moved = indexOf.get(target) ?? indexOf.get(heir ?? -1);
      return moved === undefined ? [] : [{ target: moved, value }];
    });
    return { ...draft.states[s], row: links.length > 0 ? joinLinks(links, draft.kind) : certain(index) };
  });
  const start = kept.map((s) => draft.start?.[s] ?? 0);
  return { ...draft, states, start: start.some((share) => share > 0) ? start : undefined };
}

/** Single states, then ever smaller blocks removed, then each state merged into each other. */
export function* fewerStates(draft: Draft): Generator<Draft> {
  const all = [...draft.states.keys()];
  if (all.length === 1) return;
  const stride = Math.ceil(all.length / FEW_STATES);
  for (const s of all) if (s % stride === 0) yield keep(draft, [s]);
  if (all.length === 2) return;
  for (let block = all.length >> 1; block >= 1; block >>= 1) {
    // Among many states, a few places are tried for each size of block.
    const jump = all.length > MANY_STATES ? Math.max(block, Math.ceil(all.length / 2)) : block;
    for (let first = 0; first < all.length; first += jump) yield keep(draft, all.toSpliced(first, block));
    if (jump > block) yield keep(draft, all.slice(0, -block));
  }
  if (all.length > FEW_STATES) return;
  for (const s of all) for (const heir of without(all, s)) yield keep(draft, without(all, s), heir);
}

/** The same problem with two neighbouring states exchanged, which lets equal minima meet. */
export function* reorderedStates(draft: Draft): Generator<Draft> {
  const all = [...draft.states.keys()];
  if (all.length > FEW_STATES) return;
  for (const s of all.slice(1)) yield keep(draft, all.with(s, s - 1).with(s - 1, s));
}

/** State s stays, moves for certain, or loses one link. A terminal state becomes merely absorbing. */
export function* plainerRows(draft: Draft, s: number): Generator<Draft> {
  const { row } = draft.states[s];
  const targets = new Set([s, ...row.map((link) => link.target)]);
  for (const target of targets) yield withState(draft, s, { row: certain(target), terminal: false });
  if (row.length > 2) for (const i of row.keys()) yield withState(draft, s, { row: without(row, i) });
}
