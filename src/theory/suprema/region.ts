import { lazy } from '../../base/lazy.js';
import { evaluateWithGrowth } from '../../formula/intervals/growth.js';
import { add, isBounded, mul, point, REALS, scale, type Interval } from '../../formula/intervals/interval.js';
import { phasesOf, type Phase } from '../../formula/intervals/phases.js';
import type { Domain, Slot, Tape } from '../../formula/intervals/tape.js';
import type { Evaluate, Enclosure } from './enclosure.js';

/**
 * A set of actions: an interval (a side) for each coordinate of an enclosure, then one for each phase. A phase is a
 * linear function of the action inside a sine or cosine, taken modulo 2 pi.
 */
export type Region = readonly Interval[];

const TURN = 2 * Math.PI;
const FULL_TURN: Interval = { lo: 0, hi: TURN * (1 + 1e-15) };
/** Subdivision stops at sides this far out, or this narrow. */
const FARTHEST = 1e15;
const NARROWEST = 1e-20;

/** Where a side is cut: a half-line at four times its end. */
export function centre({ lo, hi }: Interval): number {
  if (hi === Infinity) return lo === -Infinity ? 0 : Math.max(1, 4 * lo);
  return lo === -Infinity ? Math.min(-1, 4 * hi) : (lo + hi) / 2;
}

export function canSplit(side: Interval): boolean {
  const size = Math.abs(centre(side));
  return size < FARTHEST && side.hi - side.lo > Math.max(NARROWEST, 1e-14 * size);
}

/** Evaluates an enclosure over regions and at actions, and counts the work. */
export class RegionEvaluator<Quantity extends string> {
  work = 0;
  private readonly phases: () => Phase[];

  constructor(readonly enclosure: Enclosure<Quantity>) {
    this.phases = lazy(() => phasesOf(enclosure.terms, enclosure.coordinates));
  }

  everywhere(side = REALS): Region {
    return [...this.enclosure.coordinates.map(() => side), ...this.phases().map(() => FULL_TURN)];
  }

  /** The sides worth cutting: every coordinate, and each phase that varies by more than 2 pi over the box. */
  activeSides(region: Region): number[] {
    const count = this.enclosure.coordinates.length;
    const spansTurn = ({ frequency }: Phase): boolean =>
      frequency.reduce(
        (span, { value: w }, i) => span + (w && Math.abs(w) * (region[i].hi - region[i].lo)),
        0,
      ) > TURN;
    return [...region.keys()].filter((side) => side < count || spansTurn(this.phases()[side - count]));
  }

  /** An action near the middle of a region, moved along its first active phase to have that angle. */
  sample(region: Region): number[] {
    const count = this.enclosure.coordinates.length;
    const action = region.slice(0, count).map(centre);
    const side = this.activeSides(region).at(count);
    if (side === undefined) return action;
    const frequency = this.phases()[side - count].frequency.map(({ value }) => value);
    const miss = centre(region[side]) - frequency.reduce((angle, w, i) => angle + w * action[i], 0);
    const shift = (miss - TURN * Math.round(miss / TURN)) / Math.hypot(...frequency) ** 2;
    return action.map((a, i) => a + shift * frequency[i]);
  }

  at(action: readonly number[]): Record<Quantity, Interval> {
    const evaluate = this.naturalExtension(action.map(point), []);
    this.work += this.enclosure.overhead;
    return this.enclosure.read(evaluate, evaluate);
  }

  /** An upper bound on a quantity over a region. */
  upper(quantity: Quantity, region: Region, active = this.activeSides(region)): number {
    const locate = this.naturalExtension(region.map(centre).map(point), []);
    const read = (evaluate: Evaluate): number => {
      this.work += this.enclosure.overhead;
      return this.enclosure.read(evaluate, locate)[quantity].hi;
    };
    // With one coordinate, orders of growth are cheap and make the two tails tight.
    const isTail = this.enclosure.coordinates.length === 1 && !isBounded(region[0]);
    const plain = isTail ? Infinity : read(this.naturalExtension(region, active));
    if (plain < Infinity) return plain;
    return read((tape) => {
      const { ranges, work } = evaluateWithGrowth(tape, this.domain(tape, region, active));
      this.work += work;
      return ranges;
    });
  }

  private naturalExtension(region: Region, active: readonly number[]): Evaluate {
    return (tape) => {
      this.work += tape.instructions.length;
      return tape.evaluate(this.domain(tape, region, active));
    };
  }

  private domain(tape: Tape, region: Region, active: readonly number[]): Domain {
    const { coordinates } = this.enclosure;
    const box: Interval[] = [];
    coordinates.forEach((c, i) => (box[c] = region[i]));
    const angles = new Map<Slot, (ranges: readonly Interval[]) => Interval>();
    for (const side of active.slice(coordinates.length)) {
      for (const { arg, multiple, offset, rest } of this.phases()[side - coordinates.length].waves) {
        const turned = add(scale(multiple, region[side]), offset);
        angles.set(tape.record(arg), (ranges) =>
          rest.reduce(
            (angle, { weight, term }) => add(angle, mul(weight, ranges[tape.record(term)])),
            turned,
          ),
        );
      }
    }
    return { box, angles };
  }
}
