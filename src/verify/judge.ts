import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import * as estimates from '../claims/estimate.js';
import type { Estimate } from '../claims/estimate.js';
import type { Comparison } from '../formula/tree.js';

/** Sides that agree within their error count as equal if they are known to this share of their size. */
const SHARP = 1e-7;

/**
 * The error is an estimate, and a search picks out the rare case where it is too small. So a violation that
 * exceeds its error is only a suspect, until finer grids put it at this many times their error.
 */
export const SAFETY = { suspect: 1, confirmed: 50 };

export type Sides = readonly [lhs: Estimate, rhs: Estimate];

export interface Judgement {
  /** Silent: an inequality between sides that vanish together, which shows nothing about its direction. */
  readonly verdict: 'held' | 'refuted' | 'undecided' | 'silent';
  /** Whether the margin is within the error. */
  readonly isTie: boolean;
  /** The side claimed larger minus the other; for `==`, minus their distance. */
  readonly margin: Wide;
  readonly error: Wide;
}

export function largestUnit(parts: readonly Estimate[]): Wide {
  return parts.reduce<Wide>((most, { unit }) => estimates.larger(unit, most), 0);
}

/**
 * The one place where a comparison is decided, from its sides at two resolutions. The error is that of the whole
 * margin, because the errors of the sides may cancel.
 */
export function judge(
  op: Comparison,
  coarse: Sides,
  fine: Sides,
  { unit = largestUnit(fine), safety = SAFETY.suspect } = {},
): Judgement {
  const { value, floor } = estimates.sub(...fine);
  const error = wide.add(wide.abs(wide.sub(value, estimates.sub(...coarse).value)), floor);
  const margin = marginOf(op, value);
  const outcome = (verdict: Judgement['verdict'], isTie = false): Judgement => ({
    verdict,
    isTie,
    margin,
    error,
  });
  if (!isFinite(margin) || !isFinite(error)) return outcome('undecided');
  if (wide.compare(margin, error) > 0) return outcome('held');
  if (wide.compare(margin, wide.mul(-safety, error)) < 0) return outcome('refuted');
  if (wide.compare(margin, wide.neg(error)) < 0) return outcome('undecided');
  return outcome(verdictOnTie(op, fine, error, unit), true);
}

/** Neither the size of the sides nor their unit includes a constant in the reward. */
function verdictOnTie(op: Comparison, [lhs, rhs]: Sides, error: Wide, unit: Wide): Judgement['verdict'] {
  if (op !== '<=' && op !== '>=' && op !== '==') return 'undecided';
  const isSharp = (size: Wide): boolean => wide.compare(error, wide.mul(SHARP, wide.abs(size))) <= 0;
  // Values have no natural zero, so their size says nothing: V == V_star is no more than E == 0.
  const areValues = lhs.parts !== undefined && rhs.parts !== undefined;
  const hasDigits = !areValues && [lhs, rhs].some((side) => isSharp(estimates.restOf(side).value));
  if (!hasDigits && !isSharp(unit)) return 'undecided';
  return op === '==' || hasDigits ? 'held' : 'silent';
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
