import TinyQueue from 'tinyqueue';
import { type Interval, point } from '../../formula/intervals/interval.js';
import { canSplit, centre, type Region, type RegionEvaluator } from './region.js';

export interface Effort {
  /** Stop once the supremum is known to lie on one side of this. */
  readonly threshold?: number;
  /** Stop once the bound is within this share of a value that is attained. */
  readonly tolerance: number;
  /** Interval operations, roughly. */
  readonly budget: number;
  /** Confines each coordinate, so that only the witness holds for all of R^d. */
  readonly within?: Interval;
}

/** A state, by index, and values for the coordinates that its enclosure uses. */
export interface StateAction {
  readonly state: number;
  readonly action: readonly number[];
}

export interface Supremum {
  /** A true upper bound, wherever the search stopped. */
  readonly upper: number;
  /** Where `upper` comes from. */
  readonly around: StateAction;
  /** The quantity is at least `value` there. */
  readonly witness?: StateAction & { readonly value: number };
}

interface Subproblem {
  readonly state: number;
  readonly region: Region;
  readonly upper: number;
  /** How often each side has been cut. */
  readonly cuts: readonly number[];
  readonly serial: number;
}

/** With more sides than this, trying each one before a cut costs more than it saves. */
const MAX_LOOKAHEAD = 8;

/**
 * The side that lowers the upper bound most when it is shrunk to a point. If none closes a fair share of the
 * distance from the bound to `attained`, the side that has been cut least.
 */
function sideToCut<Quantity extends string>(
  evaluator: RegionEvaluator<Quantity>,
  quantity: Quantity,
  { region, cuts, upper }: Subproblem,
  attained: number,
): number | undefined {
  const active = evaluator.activeSides(region);
  const sides = active.filter((side) => canSplit(region[side])).sort((x, y) => cuts[x] - cuts[y]);
  if (upper === Infinity && sides.length < active.length) return undefined;
  if (sides.length < 2 || sides.length > MAX_LOOKAHEAD) return sides.at(0);
  const bounds = sides.map((side) =>
    evaluator.upper(quantity, region.with(side, point(centre(region[side]))), active),
  );
  if (upper === Infinity) return sides.find((_, i) => bounds[i] < Infinity) ?? sides[0];
  const lowest = Math.min(...bounds);
  return upper - lowest > (upper - attained) / (2 * sides.length) ? sides[bounds.indexOf(lowest)] : sides[0];
}

/** Branch and bound over all states and all of R^d. `start` holds a first upper bound for each state. */
export function maximise<Quantity extends string>(
  evaluatorOf: (state: number) => RegionEvaluator<Quantity>,
  quantity: Quantity,
  start: readonly number[],
  { threshold, tolerance, budget, within }: Effort,
): Supremum {
  // Among equal bounds the newest goes first, so that an unbounded spot is reached in a few dozen cuts.
  const queue = new TinyQueue<Subproblem>([], (x, y) =>
    x.upper === y.upper ? y.serial - x.serial : y.upper - x.upper,
  );
  const seen = new Set<string>();
  let [serial, spent, attained] = [0, 0, -Infinity];
  let witness: Supremum['witness'];
  start.forEach((upper, state) => queue.push({ state, region: [], upper, cuts: [], serial: -state }));

  const visit = (state: number, region: Region, cuts: number[], limit: number): void => {
    const evaluator = evaluatorOf(state);
    const active = evaluator.activeSides(region);
    if (active.length < region.length) {
      // Regions that differ only in a phase that is no longer active are the same region.
      const key = JSON.stringify([state, active.map((side) => [side, region[side]])]);
      if (seen.has(key)) return;
      seen.add(key);
      limit = start[state];
    }
    queue.push({
      state,
      region,
      upper: Math.min(limit, evaluator.upper(quantity, region)),
      cuts,
      serial: ++serial,
    });
  };

  for (;;) {
    const top = queue.pop() as Subproblem; // a region leaves only to be replaced by its halves
    const { state, upper } = top;
    const evaluator = evaluatorOf(state);
    const isNew = top.serial <= 0;
    const region = isNew ? evaluator.everywhere(within) : top.region;
    const action = evaluator.sample(region);
    const result = (): Supremum => ({ upper, around: { state, action }, witness });
    if (spent > budget || (threshold !== undefined && upper <= threshold)) return result();

    const before = evaluator.work;
    const { lo, hi } = evaluator.at(action)[quantity];
    if (lo > (witness?.value ?? -Infinity)) witness = { state, action, value: lo };
    if (hi < Infinity) attained = Math.max(attained, Math.min(hi, lo + 2 * Math.abs(lo)));
    if (
      (threshold !== undefined && lo > threshold) ||
      upper - attained <= tolerance * Math.abs(attained) + 1e-200
    )
      return result();

    if (isNew)
      visit(
        state,
        region,
        region.map(() => 0),
        upper,
      );
    else {
      const side = sideToCut(evaluator, quantity, top, attained);
      if (side === undefined) return result();
      const cut = centre(region[side]);
      const halves = [
        { ...region[side], lo: cut },
        { ...region[side], hi: cut },
      ];
      for (const half of cut < 0 ? halves.reverse() : halves)
        visit(state, region.with(side, half), top.cuts.with(side, top.cuts[side] + 1), upper);
    }
    spent += evaluator.work - before;
  }
}
