import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import * as estimates from '../claims/estimate.js';
import type { Estimate } from '../claims/estimate.js';
import type { Comparison } from '../formula/tree.js';

/** Sides that agree within their error count as equal if that error is this small a share of the largest term. */
const SHARP = 1e-7;

export type Sides = readonly [lhs: Estimate, rhs: Estimate];

export interface Judgement {
  readonly verdict: 'held' | 'refuted' | 'undecided';
  /** The side claimed larger minus the other; for `==`, minus their distance. */
  readonly margin: Wide;
  readonly error: Wide;
}

export function largestTerm(parts: readonly Estimate[]): Wide {
  return parts.reduce<Wide>((most, { term }) => estimates.larger(term, most), 0);
}

/**
 * The one place where a comparison is decided, from its sides at two resolutions. The error is that of the whole
 * margin, because the errors of the sides may cancel. `<`, `>` and `!=` hold only by more than the error.
 */
export function judge(op: Comparison, coarse: Sides, fine: Sides, term = largestTerm(fine)): Judgement {
  const { value, floor } = estimates.sub(fine[0], fine[1]);
  const drift = wide.sub(value, wide.sub(coarse[0].value, coarse[1].value));
  const error = wide.add(wide.abs(drift), floor);
  const margin = marginOf(op, value);
  if (!isFinite(margin) || !isFinite(error)) return { verdict: 'undecided', margin, error };
  if (wide.compare(margin, wide.neg(error)) < 0) return { verdict: 'refuted', margin, error };
  const admitsEquality = op === '<=' || op === '>=' || op === '==';
  const held =
    wide.compare(margin, error) > 0 || (admitsEquality && wide.compare(error, wide.mul(SHARP, term)) <= 0);
  return { verdict: held ? 'held' : 'undecided', margin, error };
}

function marginOf(op: Comparison, difference: Wide): Wide {
  if (op === '==') return wide.neg(wide.abs(difference));
  if (op === '!=') return wide.abs(difference);
  return op === '>=' || op === '>' ? difference : wide.neg(difference);
}

export function isFinite(x: Wide): boolean {
  return typeof x !== 'number' || Number.isFinite(x);
}

/** An allowance must be this many times the error for its share to be more than noise. */
const LEGIBLE = 1000;

/**
 * The share of its allowance that a relation uses: 1 is tight, more is a violation. An identity is allowed its
 * numerical error. By default an inequality is allowed its larger side, once negative sides have crossed over.
 */
export function ratioOf(
  op: Comparison,
  [lhs, rhs]: Sides,
  { margin, error, verdict }: Judgement,
  allowance?: Wide,
): number | undefined {
  if (!isFinite(margin) || !isFinite(error)) return undefined;
  if (op === '==') return margin === 0 ? 0 : share(wide.neg(margin), error);
  if (op === '!=') return share(error, margin);
  const [small, large] = op === '<=' || op === '<' ? [lhs.value, rhs.value] : [rhs.value, lhs.value];
  const positive = (x: Wide): Wide => (wide.sign(x) > 0 ? x : 0);
  const room = allowance ?? wide.add(positive(large), positive(wide.neg(small)));
  if (verdict !== 'refuted' && !(wide.compare(room, wide.mul(LEGIBLE, error)) > 0)) return undefined;
  const used = wide.add(positive(small), positive(wide.neg(large)));
  return share(allowance === undefined ? used : wide.sub(room, margin), room);
}

function share(used: Wide, room: Wide): number {
  const ratio = wide.sign(room) > 0 ? wide.toNumber(wide.div(used, room)) : Infinity;
  return Math.max(-Number.MAX_VALUE, Math.min(ratio, Number.MAX_VALUE));
}
