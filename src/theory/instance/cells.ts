/** Cuts each block's actions into boxes, the outer ones unbounded, and encloses its formulas over each. */
import { UnresolvedError } from '../../base/errors.js';
import * as interval from '../../formula/intervals/interval.js';
import { isBounded, mul, point, sub, sum, type Interval } from '../../formula/intervals/interval.js';
import { Tape } from '../../formula/intervals/tape.js';
import { mostCoupled } from '../../problem/blocks.js';
import { termsOf, usedCoordinates, type Mdp } from '../../problem/mdp.js';
import { blockwise } from '../suprema/by-block.js';
import { rowEnclosure } from '../suprema/row-enclosures.js';
import { recordTilt, type TiltOverBox, type Tilt } from './tilt.js';

/** Where to look. A poor guess makes the enclosures wide, not wrong. */
export interface Guess {
  /** V*. */
  readonly value: ArrayLike<number>;
  /** In each block, how far from 0 the coordinates of pi_0 and pi* extend. */
  readonly reach: readonly number[];
}

export interface Cell extends TiltOverBox {
  /** For each coordinate, its position along the axis, and its range. */
  readonly position: readonly number[];
  readonly sides: readonly Interval[];
  /** Absent if the cell is unbounded. */
  readonly centre?: ReturnType<Tilt['at']> & { readonly action: readonly number[] };
}

export interface Table extends Pick<Tilt, 'coordinates' | 'targets'> {
  /** The sides along each coordinate, from -infinity to infinity. */
  readonly axis: readonly Interval[];
  readonly cells: readonly Cell[];
  /** The largest total variation distance between the rows of two actions. */
  readonly k_P: number;
}

const MOST_STATES = 200;
/** The derivatives of a softmax have a term for each pair of its logits. */
const MOST_PAIRS = 5000;
const FEWEST_SIDES = 12;

/** By the number of coordinates: the most sides, how many reaches they span, and the later work on each cell. */
const LAYOUTS = [
  { sides: 2, extent: 1, overhead: 0 },
  { sides: 1500, extent: 8, overhead: 1200 },
  { sides: 110, extent: 1.25, overhead: 300 },
  { sides: 28, extent: 1, overhead: 300 },
];

const TOO_LARGE = 'the problem is too large to enclose in the work allowed.';

/** Sides that are narrowest at 0 and widen as sinh does. The cuts have few digits, so that midpoints are exact. */
function axisOf(count: number, reach: number, extent: number): Interval[] {
  const cuts = Array.from({ length: count - 1 }, (_, i) =>
    Math.fround((reach / 3) * Math.sinh(Math.asinh(3 * extent) * ((2 * i) / (count - 2) - 1))),
  );
  return [-Infinity, ...cuts].map((lo, i) => ({ lo, hi: cuts[i] ?? Infinity }));
}

function cellAt(tilt: Tilt, axis: readonly Interval[], position: readonly number[]): Cell & { work: number } {
  const sides = position.map((i) => axis[i]);
  const cell = { ...tilt.over(sides), position, sides };
  if (!sides.every(isBounded)) return cell;
  const action = sides.map(({ lo, hi }) => (lo + hi) / 2);
  const centre = { ...tilt.at(action), action };
  const changes = cell.gradient.map((slope, i) => mul(slope, sub(sides[i], point(action[i]))));
  return { ...cell, centre, value: interval.intersect(cell.value, sum([centre.value, ...changes])) };
}

/** A table for each block. Throws an UnresolvedError that says why, if the problem is too large or a formula has no enclosure. */
export function tablesOf(mdp: Mdp, guess: Guess, effort: number): Table[] {
  const blocks = blockwise(mdp);
  const { states } = blocks;
  // The row of a block that does not steer leads to state 0. With that state's value, it adds nothing to the tilt.
  const value = states.map((_, s) => guess.value[s < mdp.states.length ? s : 0]);
  const share = effort / Math.max(1, states.filter((state) => usedCoordinates(state).length > 0).length);
  const everywhere = (tape: Tape): Interval[] => tape.evaluate({ box: Array(mdp.d).fill(interval.REALS) });
  let work = 0;
  return states.map(({ name, row }, s) => {
    const tilt = recordTilt(blocks, s, value);
    const { coordinates, targets } = tilt;
    const { sides, extent, overhead } = LAYOUTS[coordinates.length];
    const count = Math.min(sides, Math.floor((share / (tilt.cost + overhead)) ** (1 / coordinates.length)));
    if (coordinates.length > 0 && count < FEWEST_SIDES) throw new UnresolvedError(TOO_LARGE);
    const axis = coordinates.length > 0 ? axisOf(count, guess.reach[s], extent) : [];
    const positions = coordinates.reduce<number[][]>(
      (partial) => partial.flatMap((position) => axis.map((_, i) => [...position, i])),
      [[]],
    );
    const cells = positions.map((position) => {
      const cell = cellAt(tilt, axis, position);
      if ((work += cell.work) > 3 * effort) throw new UnresolvedError(TOO_LARGE);
      const sizes = [interval.magnitude(cell.value), ...cell.norms.slice(0, 2), ...cell.rowNorms.slice(0, 2)];
      if (sizes.every(Number.isFinite)) return cell;
      throw new UnresolvedError(
        `interval arithmetic found no bound for the formulas of state ${name} and their first two derivatives.`,
      );
    });
    return { coordinates, targets, axis, cells, k_P: Math.min(1, rowEnclosure(row).read(everywhere).k_P.hi) };
  });
}

/** Refuses, before any work, a problem that cannot be tabulated. */
export function requireSmall(mdp: Mdp): void {
  const { states } = mdp;
  if (mostCoupled(mdp) >= LAYOUTS.length)
    throw new UnresolvedError('a state couples more than three action coordinates.');
  if (states.length > MOST_STATES) throw new UnresolvedError(`there are more than ${MOST_STATES} states.`);
  const pairs = states.map(({ row }) => (row.kind === 'logits' ? termsOf(row).length ** 2 : 0));
  if (pairs.reduce((x, y) => x + y) > MOST_PAIRS) throw new UnresolvedError(TOO_LARGE);
}
