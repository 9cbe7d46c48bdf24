import TinyQueue from 'tinyqueue';
import { type Interval, point } from '../../formula/intervals/interval.js';
import { canSplit, centre, type Region, type Surveyor } from './region.js';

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

/** A state, by index, and values for the coordinates that its gauge uses. */
export interface Place {
  readonly state: number;
  readonly action: readonly number[];
}

export interface Supremum {
  /** A true upper bound, wherever the search stopped. */
  readonly upper: number;
  /** Where `upper` comes from. */
  readonly around: Place;
  /** The quantity is at least `value` there. */
  readonly witness?: Place & { readonly value: number };
}

interface Candidate {
  readonly state: number;
  readonly region: Region;
  readonly upper: number;
  /** How often each side has been cut. */
  readonly cuts: readonly number[];
  readonly serial: number;
}

/** With more sides than this, trying each costs more than it saves. */
const MAX_LOOKAHEAD = 8;

/**
 * The side that is most to blame for the bound's lead over `attained`: shrunk to a point, it lowers the bound most.
 * If none accounts for its share of that lead, the side that has been cut least.
 */
function sideToCut<Quantity extends string>(
  surveyor: Surveyor<Quantity>,
  quantity: Quantity,
  { region, cuts, upper }: Candidate,
  attained: number,
): number | undefined {
  const active = surveyor.activeSides(region);
  const sides = active.filter((side) => canSplit(region[side])).sort((x, y) => cuts[x] - cuts[y]);
  if (upper === Infinity && sides.length < active.length) return undefined;
  if (sides.length < 2 || sides.length > MAX_LOOKAHEAD) return sides.at(0);
  const bounds = sides.map((side) =>
    surveyor.upper(quantity, region.with(side, point(centre(region[side]))), active),
  );
  if (upper === Infinity) return sides.find((_, i) => bounds[i] < Infinity) ?? sides[0];
  const lowest = Math.min(...bounds);
  return upper - lowest > (upper - attained) / (2 * sides.length) ? sides[bounds.indexOf(lowest)] : sides[0];
}

/** Branch and bound over all states and all of R^d. `start` holds a first upper bound for each state. */
export function maximise<Quantity extends string>(
  surveyors: readonly Surveyor<Quantity>[],
  quantity: Quantity,
  start: readonly number[],
  { threshold, tolerance, budget, within }: Effort,
): Supremum {
  // Among equal bounds the newest goes first, so that an unbounded spot is reached in a few dozen cuts.
  const queue = new TinyQueue<Candidate>([], (x, y) =>
    x.upper === y.upper ? y.serial - x.serial : y.upper - x.upper,
  );
  const seen = new Set<string>();
  let [serial, spent, attained] = [0, 0, -Infinity];
  let witness: Supremum['witness'];
  start.forEach((upper, state) => queue.push({ state, region: [], upper, cuts: [], serial: -state }));

  const visit = (state: number, region: Region, cuts: number[], limit: number): void => {
    const surveyor = surveyors[state];
    const active = surveyor.activeSides(region);
    if (active.length < region.length) {
      // Regions that differed only in a phase meet again when it stops mattering.
      const key = JSON.stringify([state, active.map((side) => [side, region[side]])]);
      if (seen.has(key)) return;
      seen.add(key);
      limit = start[state];
    }
    queue.push({
      state,
      region,
      upper: Math.min(limit, surveyor.upper(quantity, region)),
      cuts,
      serial: ++serial,
    });
  };

  for (;;) {
    const top = queue.pop() as Candidate; // a region leaves only to be replaced by its halves
    const { state, upper } = top;
    const surveyor = surveyors[state];
    const isNew = top.serial <= 0;
    const region = isNew ? surveyor.everywhere(within) : top.region;
    const action = surveyor.sample(region);
    const result = (): Supremum => ({ upper, around: { state, action }, witness });
    if (spent > budget || (threshold !== undefined && upper <= threshold)) return result();

    const before = surveyor.work;
    const { lo, hi } = surveyor.at(action)[quantity];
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
      const side = sideToCut(surveyor, quantity, top, attained);
      if (side === undefined) return result();
      const cut = centre(region[side]);
      const halves = [
        { ...region[side], lo: cut },
        { ...region[side], hi: cut },
      ];
      for (const half of cut < 0 ? halves.reverse() : halves)
        visit(state, region.with(side, half), top.cuts.with(side, top.cuts[side] + 1), upper);
    }
    spent += surveyor.work - before;
  }
}
