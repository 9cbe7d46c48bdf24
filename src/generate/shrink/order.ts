import { lazy, memoised } from '../../base/lazy.js';
import type { Init } from '../../problem/problem.js';
import { departureOf } from '../draft/algorithm.js';
import { totalCost } from '../draft/decimals.js';
import { fromDraft, type Draft, type DraftState } from '../draft/draft.js';
import { sizeOf } from '../draft/formulas.js';
import { knobsOf } from '../draft/knobs.js';

/** A case's place in the order of simplicity. */
export interface Rank {
  /** States, action coordinates, and the size of formulas, rows and mixtures. */
  readonly structure: readonly number[];
  /** What its numbers cost to read. */
  readonly cost: number;
  /** Breaks ties, so that the order is total. */
  text(): string;
}

const OPTIMAL_SIZE = 5;
const PART_SIZE = 10;
/** The cost of a step size that no double holds, and that is therefore not a knob. */
const BEYOND_DOUBLES = 4000;

function initSize(init: Init): number {
  if (init === 'optimal') return OPTIMAL_SIZE;
  const lists = init.flatMap(({ mean, std }) => [mean, std]).filter(Array.isArray).length;
  return PART_SIZE * (init.length - 1) + lists;
}

function stateSize({ reward, row, init, policies, terminal }: DraftState, s: number): number {
  const links = row.length === 1 ? Number(terminal || row[0].target !== s) : 2 * row.length;
  const formulas = [reward, ...(row.length > 1 ? row.map((link) => link.value) : [])];
  const sizes = [...formulas.map(sizeOf), ...[init, ...Object.values(policies)].map(initSize)];
  return sizes.reduce((sum, size) => sum + size, links);
}

export const rankOf = memoised((draft: Draft): Rank => {
  const size = draft.states.reduce((sum, state, s) => sum + stateSize(state, s), draft.start ? 1 : 0);
  const departure = departureOf(draft);
  return {
    structure: [draft.states.length, draft.actions.length, size + departure.size],
    cost: totalCost(knobsOf(draft)) + departure.cost + (typeof draft.eta === 'number' ? 0 : BEYOND_DOUBLES),
    text: lazy(() => JSON.stringify({ ...fromDraft(draft), horizon: undefined })),
  };
});

/** Negative if the structure of `a` is the smaller. */
export function compareStructure(a: Rank, b: Rank): number {
  return a.structure.map((count, i) => count - b.structure[i]).find((lead) => lead !== 0) ?? 0;
}

/** A total order with no endless descent, since only finitely many cases share a structure and a cost. */
export function isSimpler(a: Rank, b: Rank): boolean {
  const lead = compareStructure(a, b) || a.cost - b.cost;
  return lead === 0 ? a.text() < b.text() : lead < 0;
}
